"""The ways to point at a player: a name, a seat number or a pronoun."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

from parsers.names.given import is_given_name
from parsers.names.roster import Likeness, NameMatch, Roster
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
    likeness: Likeness = Likeness.EXACT

    @property
    def stranger(self) -> bool:
        return not self.seats and not self.pronoun


@cache
def pronouns() -> Mapping[tuple[str, ...], Person]:
    found = {}
    for word, described in load(WORDS / "common.yaml")["pronouns"].items():
        whom, *cases = described.split()
        found[words_of(word)] = Person(frozenset(cases), pronoun=whom, sure=whom in ("self", "both"))
    return found


@cache
def pronoun_openers() -> frozenset[str]:
    return frozenset(phrase[0] for phrase in pronouns() if len(phrase) > 1)


@cache
def numerals() -> Mapping[str, tuple[int, Cases]]:
    """Each form of «третий» and «третья» with its number and cases; «три» has no cases."""
    found = {
        word: (n, frozenset[str]())
        for n, word in enumerate(entries(load(WORDS / "common.yaml")["cardinals"]), 1)
    }
    for number, ordinal in enumerate(entries(load(WORDS / "common.yaml")["ordinals"]), 1):
        for word in (ordinal, ordinal[:-2] + ("ья" if ordinal.endswith("ий") else "ая")):
            for form, cases in decline_noun(word).items():
                found[form] = number, cases | found.get(form, (0, cases))[1]
    for number, noun in enumerate(entries(load(WORDS / "common.yaml")["numbers"]), 2):  # «Смотрю девятку»
        found |= {form: (number, cases) for form, cases in decline_noun(noun).items() if "gen" not in cases}
    return found


def named(match: NameMatch, first: Token, opens_phrase: bool, capitalises: bool) -> Person:
    """A capital proves nothing if the word `opens_phrase`; its lack counts if the writer `capitalises`."""
    ordinary = (
        match.length == 1
        and facts(first.text).ordinary
        and ((capitalises and not first.capital) or not is_given_name(first.text))
    )
    sure = not ordinary or (first.capital and (not opens_phrase or match.likeness is Likeness.EXACT))
    seats = match.seats
    if match.length == 1 and first.text.endswith(("ый", "ий")) and facts(first.text).part == "ADJF":
        seats = dict.fromkeys(seats, NOMINATIVE)  # A player is alive, so «Хмурый» is no accusative.
    return Person(frozenset[str]().union(*seats.values()), seats, sure=sure, likeness=match.likeness)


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
        return Person(
            cases, dict.fromkeys([players[number - 1], *namesakes], cases), sure=announced, numbered=True
        )
    return Person(cases) if announced else None


def stranger(token: Token, opens_sentence: bool) -> Person | None:
    """A word that looks like a name, though nobody at the table has it."""
    known = facts(token.text)
    capital = token.capital and not opens_sentence
    if is_given_name(token.text) and (capital or not known.ordinary):
        return Person(known.cases or ANY_CASE, sure=False)
    if known.given_name and (capital or (not known.ordinary and len(token.text) > 3)):
        return Person(known.cases or ANY_CASE, sure=False)
    if capital and not token.shouted:
        return Person(known.cases or ANY_CASE, sure=False)
    return None


def same_player(one: Person, other: Person) -> bool:
    """«№1 (Снежок)» or «Роксолану Хюррем»."""
    return len(one.seats) == 1 and one.seats.keys() == other.seats.keys() and bool(one.cases & other.cases)


def is_named(roster: Roster, word: str) -> bool:
    return roster.find([Token("word", word, 0, len(word))], 0) is not None
