"""How many players a rulebook seats, and how they fall into sides."""

from collections import Counter

from engine.rulebook.deal import count_at
from engine.rulebook.format import Rulebook
from engine.rulebook.keys import REST, Count
from engine.rules import AnyRules

USUAL_SEATS = 10
MOST_SEATS = 200
SAMPLE_DEALS = 20


def fixed_places(book: Rulebook, seats: int) -> int:
    """At a table of this size, the places that are not left to "all the rest"."""
    return sum(count_at(count, seats) for count in _counts(book))


def is_elastic(book: Rulebook) -> bool:
    """Can it seat tables of more than one size?"""
    return any(count == REST or isinstance(count, tuple) for count in _counts(book))


def nearest_size(book: Rulebook, seats: int) -> int:
    """The size of table nearest to `seats` that the counts fit, or `seats` itself if they fit none."""
    seats, has_rest = min(max(seats, 1), MOST_SEATS), REST in _counts(book)
    for size in sorted(range(1, MOST_SEATS + 1), key=lambda size: abs(size - seats)):
        if (places := fixed_places(book, size)) == size or (has_rest and places < size):
            return size
    return seats


def side_sizes(rules: AnyRules, seats: int) -> dict[str, tuple[int, int]]:
    """The fewest and the most players that each side got in some sample deals. Raises SetupError."""
    names = [str(seat) for seat in range(seats)]
    deals = [
        Counter(it.side for it in rules.deal(names, seed).cards.values()) for seed in range(SAMPLE_DEALS)
    ]
    return {side: (min(it[side] for it in deals), max(it[side] for it in deals)) for side in rules.sides}


def _counts(book: Rulebook) -> list[Count]:
    return [*(role.count for role in book.roles.values()), *(pool.draw for pool in book.pools)]
