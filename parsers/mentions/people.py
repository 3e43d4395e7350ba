"""The ways to point at a player: a name, a seat number or a pronoun."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

from parsers.names.given import is_given_name
from parsers.names.roster import Likeness, NameMatch
from parsers.names.sound import ENDING_CASES
from parsers.russian.inflection import decline_noun
from parsers.russian.morphology import ANY_CASE, NOMINATIVE, Cases, facts
from parsers.tokens import Token, words_of
from parsers.wordlists import WORDS, entries, load


@dataclass(frozen=True, slots=True)
class Person:
    cases: Cases
    seats: Mapping[str, Cases] = field(default_factory=dict)  # Empty for a pronoun or a stranger.
    pronoun: str = ""  # speaker, self, me, masc, femn, both or you.
    # False for a word that may be no name at all: «тихий», «пятый», «мне». It counts only where it fits.
    sure: bool = True
    numbered: bool = False

    @property
    def stranger(self) -> bool:
        return not self.seats and not self.pronoun


_COMMON = load(WORDS / "common.yaml")
PRONOUNS = {
    words_of(word): Person(frozenset(cases), pronoun=whom, sure=whom in ("self", "both"))
    for word, described in _COMMON["pronouns"].items()
    for whom, *cases in [described.split()]
}
PRONOUN_OPENERS = frozenset(phrase[0] for phrase in PRONOUNS if len(phrase) > 1)


@cache
def numerals() -> Mapping[str, tuple[int, Cases]]:
    """Each form of «третий» and «третья» with its number and cases; «три» has no cases."""
    found = {word: (n, frozenset[str]()) for n, word in enumerate(entries(_COMMON["cardinals"]), 1)}
    for number, ordinal in enumerate(entries(_COMMON["ordinals"]), 1):
        for word in (ordinal, ordinal[:-2] + ("ья" if ordinal.endswith("ий") else "ая")):
            for form, cases in decline_noun(word).items():
                found[form] = number, cases | found.get(form, (0, cases))[1]
    for number, noun in enumerate(entries(_COMMON["numbers"]), 2):  # «Смотрю девятку»
        found |= {form: (number, cases) for form, cases in decline_noun(noun).items() if "gen" not in cases}
    return found


def named(match: NameMatch, first: Token, opens_phrase: bool, capitalises: bool) -> Person:
    """A capital proves nothing if the word `opens_phrase`; its lack counts if the writer `capitalises`."""
    lowered = capitalises and not first.capital
    ordinary = match.length == 1 and facts(first.text).ordinary and (lowered or not is_given_name(first.text))
    sure = not ordinary or (first.capital and (not opens_phrase or match.likeness is Likeness.EXACT))
    return Person(frozenset[str]().union(*match.seats.values()), match.seats, sure=sure)


def numbered(token: Token, players: Sequence[str], announced: bool) -> Person | None:
    """The player in the seat with this number. `announced` is true after «№» or «игрок»."""
    if token.kind == "number" and len(token.text) <= 2:
        number, cases = int(token.text), ENDING_CASES[token.ending]
    elif token.text in numerals() and (announced or numerals()[token.text][1]):
        number, cases = numerals()[token.text]
    else:
        return None
    cases = ANY_CASE if announced else cases
    if 1 <= number <= len(players):
        # «№2» may be seat 2, or the player called «Маска 2».
        namesakes = [name for name in players if str(number) in words_of(name)]
        seats = dict.fromkeys([players[number - 1], *namesakes], cases)
        return Person(cases, seats, sure=announced, numbered=True)
    return Person(cases) if announced else None


def may_be_nick(word: str) -> bool:
    """Players coin names that the roster lacks: «хрюндика», «молчуна»."""
    known = facts(word)
    return not known.verb and (not known.known or (known.animate and known.cases != NOMINATIVE))


def stranger(token: Token, opens_sentence: bool, aimed: bool) -> Person | None:
    """A word that looks like a name, or is `aimed` at as one, though nobody at the table has it."""
    known = facts(token.text)
    capital = token.capital and not opens_sentence
    given = is_given_name(token.text) or (known.given_name and len(token.text) > 3)
    looks_so = (given and (capital or not known.ordinary)) or (capital and not token.shouted)
    return Person(known.cases or ANY_CASE, sure=False) if looks_so or aimed else None


def same_player(one: Person, other: Person) -> bool:
    """«№1 (Снежок)» or «Роксолану Хюррем»."""
    return len(one.seats) == 1 and one.seats.keys() == other.seats.keys() and bool(one.cases & other.cases)
