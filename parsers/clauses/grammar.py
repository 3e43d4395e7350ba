"""The grammar of a stretch of words between two commas or stops.

It reads one letter a mention, so «не иду к Олегу» is `-vpn`. Many sentences share a string of symbols,
and each string is parsed once. Players drop commas, so it is the grammar that finds where a clause ends.
"""

from functools import lru_cache
from threading import Lock
from typing import NamedTuple

import pyparsing as pp

from parsers.mentions.mention import Symbol

LONGEST_STRETCH = 40  # Symbols. The look-aheads below see no further, which keeps the time linear.


class ArgumentShape(NamedTuple):
    """Each field is a position in the string of symbols."""

    person: int
    preposition: int | None = None
    owned: int | None = None  # «покои» in «в покои Ибрагима»
    label: int | None = None  # «результат» in «результат — Олегу»
    refusal: int | None = None  # «не» in «не за Олега»
    link: int | None = None  # «и» or «или», after another argument


class ClauseShape(NamedTuple):
    end: int
    verb: int | None
    arguments: tuple[ArgumentShape, ...]


def _one_of(*symbols: Symbol) -> pp.ParserElement:
    """Matches any of the symbols, and yields its position."""
    return pp.Char("".join(symbols)).set_parse_action(lambda _, position, __: position)


def _ahead(pattern: str) -> pp.ParserElement:
    return pp.Regex(f"(?={pattern})").suppress()


def _grammar() -> pp.ParserElement:
    S = Symbol
    person = _one_of(S.PERSON, S.SUBJECT)
    adjectives = pp.Regex(f"{S.MODIFIER}?").suppress()
    conjunction = _one_of(S.AND, S.OR)
    verb = _one_of(S.VERB, S.THIRD_PERSON)
    colon = _one_of(S.COLON)
    aside = _one_of(S.WORD, S.NOT, S.MODIFIER, S.THING, S.PREPOSITION, S.INFINITIVE, S.NOUN)

    # «цель: Олег», «за нашего Олега», «в покои Ибрагима», «за казнь Олега», «не Олега», «Олег — цель»
    label = _one_of(S.NOUN)("label")
    governed = _one_of(S.PREPOSITION)("preposition") + adjectives + pp.Opt(_one_of(S.THING, S.NOUN)("owned"))
    argument = (
        pp.Opt(label + adjectives + pp.Opt(colon))
        + pp.Opt(_one_of(S.NOT)("refusal"))
        + pp.Opt(governed | _one_of(S.THING)("owned"))
        + adjectives
        + person("person")
        + pp.Opt(_ahead(":m?a$") + colon + adjectives + label)
    )

    # «Дима» in «иду к Олегу Дима стреляет в Лену»
    new_subject = _ahead("s[-w]*t")
    # «за Юлю и за Игоря», «Олега или Диму», but not «смотрю Егора и Хюррем убивает Вову»
    another = pp.Group(conjunction("link") + ~_ahead("s[-w]*t|sv|nt|a") + argument)
    arguments = _ahead("(?:am?:?)?-?p?m?[ga]?m?[ns]") + pp.Group(argument) + pp.ZeroOrMore(another)

    # «Блок на Олега» ends where a new thought starts.
    verbless = (
        _ahead("[wm]*a")
        + pp.ZeroOrMore(_one_of(S.WORD, S.MODIFIER))
        + pp.OneOrMore(~_ahead("a?s[-w]*t") + arguments)
        + pp.FollowedBy(new_subject | conjunction | _ahead("mas"))
    )
    # «Чтобы не словить автогол голосую за Олега»
    purpose = _ahead("d-?i") + _one_of(S.DEPENDENT) + pp.OneOrMore(arguments | aside) + _ahead("v")

    # «Его и забираю»: before the verb, «и» only stresses it. So it does in «умрёт и Мария».
    before_verb = pp.ZeroOrMore(arguments | aside | conjunction)
    stress = _ahead("&[ns]$") + conjunction
    # In «мечу Олега далеко не уйдёт» the denial is the next verb's.
    after_verb = pp.Opt(stress) + pp.ZeroOrMore(~(new_subject | _ahead("-[vt]")) + (arguments | aside))
    sentence = before_verb + pp.Opt(verb("verb") + after_verb)
    # «Голосую: Олег», «выстрел мафии — в Олега»
    heading = _ahead("[^ns:]*[avi][^ns:]*:[-pmg]*[ns][^vt]*$") + sentence + colon + before_verb

    opening = pp.Opt(colon) + pp.Opt(_one_of(S.OPENER, S.DEPENDENT) | conjunction)
    clause = purpose | opening + (heading | verbless | sentence)
    return pp.OneOrMore(pp.Group(~pp.StringEnd() + clause)).leave_whitespace()


_CLAUSES = _grammar()
# pyparsing learns how to call a parse action on its first use, and not safely across threads.
_PARSING = Lock()


@lru_cache(maxsize=20_000)
def parse(symbols: str) -> tuple[ClauseShape, ...]:
    """Every string of symbols parses: the grammar groups words, and leaves judging them to others."""
    with _PARSING:
        clauses = _CLAUSES.parse_string(symbols, parse_all=True)
    shapes = []
    for clause in clauses:
        last = clause[-1][-1] if isinstance(clause[-1], pp.ParseResults) else clause[-1]
        groups = (part for part in clause if isinstance(part, pp.ParseResults))
        arguments = tuple(ArgumentShape(*map(group.get, ArgumentShape._fields)) for group in groups)
        shapes.append(ClauseShape(last + 1, clause.get("verb"), arguments))
    return tuple(shapes)
