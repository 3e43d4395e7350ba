"""Groups the names that could be taken for each other, so that twelve «Маска N» are one warning."""

from collections.abc import Mapping, Sequence

from parsers.names import confusable


def families(players: Sequence[str], aliases: Mapping[str, Sequence[str]]) -> list[list[str]]:
    """In the roster's order."""
    family_of = {name: {name} for name in players}
    for one, other in confusable(players, aliases):
        joined = family_of[one] | family_of[other]
        family_of |= dict.fromkeys(joined, joined)
    ordered = (tuple(name for name in players if name in family) for family in family_of.values())
    return [list(family) for family in dict.fromkeys(ordered) if len(family) > 1]
