"""Names on one roster that a reader could take for each other."""

from collections.abc import Mapping, Sequence
from itertools import combinations

from rapidfuzz.distance import OSA

from parsers.names import given
from parsers.names.roster import Roster
from parsers.russian.inflection import decline_name
from parsers.tokens import tokenize, words_of


def confusable(players: Sequence[str], aliases: Mapping[str, Sequence[str]]) -> list[tuple[str, str]]:
    """Pairs that share a form («Яну»), a short name («Саша») or a word, or differ by one letter."""
    names = {seat: (seat, *aliases.get(seat, ())) for seat in players}
    alone = {seat: Roster([seat], aliases) for seat in players}
    forms = {seat: _forms(names[seat]) for seat in players}

    def taken_for(seat: str, other: str) -> bool:
        spellings = (tokenize(name) for name in names[seat])
        return any(alone[other].find(tokens, 0) for tokens in spellings if tokens)

    def alike(one: str, two: str) -> bool:
        close = OSA.distance(" ".join(words_of(one)), " ".join(words_of(two))) <= 1
        return close or bool(forms[one] & forms[two]) or taken_for(one, two) or taken_for(two, one)

    return [pair for pair in combinations(players, 2) if alike(*pair)]


def _forms(names: Sequence[str]) -> set[str]:
    words = [word for name in names for word in words_of(name) if len(word) > 1 and word.isalpha()]
    short = {relative for word in words for relative in given.relatives(word)}
    return short.union(*map(decline_name, words))
