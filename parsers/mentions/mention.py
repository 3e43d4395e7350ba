"""A word or a set phrase, with the symbol that the grammar knows it by."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache

from parsers.lexicon.cues import Cue
from parsers.lexicon.scope import NO_MEANING, Meaning
from parsers.mentions.people import Person
from parsers.russian.morphology import Facts, VerbForm
from parsers.tokens import Token

Span = tuple[int, int]
NO_FACTS = Facts()


class Symbol(StrEnum):
    PERSON = "n"  # Олега, себя, №3
    SUBJECT = "s"  # A person who can only be in the nominative: Олег, я
    VERB = "v"  # иду, проверь
    THIRD_PERSON = "t"  # стреляет, стрелял
    INFINITIVE = "i"
    NOUN = "a"  # Of an action or its argument: проверка, результат
    THING = "g"  # Any other noun.
    MODIFIER = "m"  # An adjective.
    PREPOSITION = "p"
    NOT = "-"  # не, вместо
    AND = "&"
    OR = "|"
    OPENER = "o"  # но, поэтому
    DEPENDENT = "d"  # если, чтобы
    COLON = ":"  # Or a dash.
    WORD = "w"
    # The grammar sees none of these.
    CUE = "c"  # завтра, пусть, сегодня
    PAUSE = ","
    STOP = "."
    QUOTE = "'"


VERBS = frozenset({Symbol.VERB, Symbol.THIRD_PERSON, Symbol.INFINITIVE})


@dataclass(slots=True, eq=False)
class Mention:
    symbol: Symbol
    token: Token  # Of a phrase, all of it.
    meaning: Meaning = NO_MEANING
    facts: Facts = NO_FACTS
    person: Person | None = None
    cues: frozenset[Cue] = field(init=False)
    verb: VerbForm | None = field(init=False)

    def __post_init__(self) -> None:
        self.cues = self.meaning.cues
        self.verb = (self.meaning.verb or self.facts.verb) if self.symbol in VERBS else None

    @property
    def span(self) -> Span:
        return self.token.start, self.token.end


_JOINERS = {
    Symbol.DEPENDENT: {Cue.THAT, Cue.IF},
    Symbol.OPENER: {Cue.BUT, Cue.BECAUSE, Cue.ELSE},
    Symbol.AND: {Cue.AND},
    Symbol.OR: {Cue.OR},
    Symbol.NOT: {Cue.NOT, Cue.INSTEAD},
}
_OF_THINGS = frozenset({Cue.VEHICLE, Cue.RELATION, Cue.SEAT, Cue.ONESELF, Cue.MESSAGE, Cue.TEAM})


@lru_cache(maxsize=50_000)
def symbol_for(meaning: Meaning, known: Facts) -> Symbol:
    cues, acts = meaning.cues, meaning.acts
    if joiner := next((symbol for symbol, joining in _JOINERS.items() if cues & joining), None):
        return joiner
    if Cue.PREPOSITION in cues and not meaning.names:
        return Symbol.PREPOSITION
    if acts and meaning.cases and known.verb is None:
        return Symbol.MODIFIER if known.part == "ADJF" and meaning.holder else Symbol.NOUN
    # A set word such as «передумал» has stopped being a verb, but «поддерживаю» still takes its object.
    verb = meaning.verb if acts or cues - {Cue.SAME, Cue.PROMISE} else known.verb
    particle = Cue.LET in cues and Cue.WISH not in cues  # «Пускай» lets nothing go.
    if verb and not cues & {Cue.FILLER, Cue.MAYBE} and not particle:
        third = verb in (VerbForm.THEIRS, VerbForm.PAST)
        personal = Symbol.THIRD_PERSON if third else Symbol.VERB
        return Symbol.INFINITIVE if verb is VerbForm.INFINITIVE else personal
    if acts:
        return Symbol.NOUN
    if (known.part == "NOUN" or Cue.VEHICLE in cues) and cues <= _OF_THINGS:
        return Symbol.THING
    if known.part in ("ADJF", "PRTF") and not cues & {Cue.ASKS, Cue.NOBODY, Cue.FILLER}:
        return Symbol.MODIFIER
    return Symbol.CUE if cues else Symbol.WORD
