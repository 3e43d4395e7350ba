"""The deal: so many of each role, more from pools by lot, and a side for each role that has none."""

from collections import Counter
from collections.abc import Mapping, Sequence
from random import Random

from engine.rulebook.format import Rulebook
from engine.rulebook.keys import REST, Count
from engine.rules import SetupError
from engine.settings import Path, choice
from engine.side_counts import check_roster, fit_table
from engine.state import Card

FEWEST_SEATS = 3


def count_at(count: Count | None, seats: int) -> int:
    """Nothing for "rest", which depends on the other counts."""
    if isinstance(count, tuple):
        return next((many for size, many in reversed(count) if size <= seats), 0)
    return count if isinstance(count, int) else 0


def line_up(book: Rulebook, seats: int) -> tuple[dict[str, int], list[int]]:
    """How many of each role a table of this size gets, and how many from each pool. Raises SetupError."""
    roles = {key: count_at(role.count, seats) for key, role in book.roles.items()}
    draws = [count_at(pool.draw, seats) for pool in book.pools]
    places = sum(roles.values()) + sum(draws)
    counts = [*(role.count for role in book.roles.values()), *(pool.draw for pool in book.pools)]
    if places > seats or (places < seats and REST not in counts):
        raise SetupError("counts_do_not_fit", ("rules", "roles"), places=places, seats=seats)
    rest = seats - places
    return (
        {key: rest if role.count == REST else roles[key] for key, role in book.roles.items()},
        [rest if pool.draw == REST else draw for pool, draw in zip(book.pools, draws, strict=True)],
    )


def checked_card(book: Rulebook, side: object, role: object, path: Path) -> Card:
    """The side may be left out where the role has one."""
    key = (
        None
        if role is None
        else choice(role if isinstance(role, str) else str(role), (*path, "role"), book.roles)
    )
    own = key and book.roles[key].side
    if own and not side:
        return Card(own, key)
    return Card(choice(str(side) if side else None, (*path, "side"), (own,) if own else book.sides), key)


def check_table(book: Rulebook, table: Mapping[str, int]) -> None:
    """Where every side is drawn by lot, a secret team must be a minority, and must exist."""
    if all(role.side is None for role in book.roles.values()) and len(table) == 2:
        for side, count in table.items():
            others = sum(table.values()) - count
            if book.sides[side].knows_team and not 0 < count < others:
                raise SetupError("mafia_count", ("table", side), mafia=count, town=others)


def deal(
    book: Rulebook,
    seats: Sequence[str],
    seed: int,
    fixed: Mapping[str, Card],
    table: Mapping[str, int] | None,
) -> dict[str, Card]:
    """`table` is the master's own count of the sides that are drawn by lot."""
    check_roster(seats, fixed, FEWEST_SEATS)
    for seat, card in fixed.items():
        if card.professions:
            raise SetupError("profession_not_held", (seat, "profession"))
    fixed = {seat: checked_card(book, card.side, card.role, (seat,)) for seat, card in fixed.items()}
    deck, lot = _Deck(book, len(seats)), Random(seed)
    by_lot = {seat: card for seat, card in fixed.items() if deck.take(card)}
    drawn = deck.draw(lot)
    sides = _sides(book, len(by_lot) + sum(side is None for side, _ in drawn), by_lot, table)
    lot.shuffle(sides)
    lot.shuffle(drawn)
    cards = (Card(side or sides.pop(), role) for side, role in drawn)
    return {seat: fixed.get(seat) or next(cards) for seat in seats}


class _Deck:
    def __init__(self, book: Rulebook, seats: int) -> None:
        self._book, self._seats = book, seats
        self._roles, self._draws = line_up(book, seats)
        self._pools = [Counter(dict.fromkeys(pool.roles, pool.copies)) for pool in book.pools]

    def take(self, card: Card) -> bool:
        """Take out a card that is dealt by hand. Does its side count among those drawn by lot?"""
        book, key = self._book, card.role
        sideless = key is None or book.roles[key].side is None
        if key and self._roles[key]:
            self._roles[key] -= 1
            return sideless
        for index, (pool, copies) in enumerate(zip(book.pools, self._pools, strict=True)):
            if (
                key
                and copies[key]
                and self._draws[index]
                and not (sideless and pool.side not in (None, card.side))
            ):
                copies[key] -= 1
                self._draws[index] -= 1
                return sideless and pool.side is None
        # A count that the master wrote as a number is a limit. The usual ones give way to his hand.
        count = book.roles[key].count if key else 0
        most = sum(pool.copies for pool in book.pools if key in pool.roles) + (
            count if isinstance(count, int) else 0
        )
        if most or not self._give_way():
            raise SetupError(
                "role_overdealt", role=key, most=most or line_up(book, self._seats)[0].get(key or "", 0)
            )
        return sideless

    def draw(self, lot: Random) -> list[tuple[str | None, str]]:
        roles = self._book.roles
        cards = [(roles[key].side, key) for key, count in self._roles.items() for _ in range(count)]
        for index, (pool, copies, draw) in enumerate(
            zip(self._book.pools, self._pools, self._draws, strict=True)
        ):
            if draw > copies.total() and pool.draw == REST:
                raise SetupError(
                    "too_many_seats", count=self._seats, most=self._seats - draw + copies.total()
                )
            if draw > copies.total():
                raise SetupError("pool_too_small", ("rules", "pools", index), draw=draw, cards=copies.total())
            cards += [
                (roles[key].side or pool.side, key) for key in lot.sample(list(copies.elements()), draw)
            ]
        return cards

    def _give_way(self) -> bool:
        """Give up one place: of the rest if there is any, or else of a count by the table's size."""
        roles, pools = self._book.roles, self._book.pools
        for kind in (str, tuple):
            for key, left in self._roles.items():
                if left and isinstance(roles[key].count, kind):
                    self._roles[key] -= 1
                    return True
            for index, left in enumerate(self._draws):
                if left and isinstance(pools[index].draw, kind):
                    self._draws[index] -= 1
                    return True
        return False


def _sides(
    book: Rulebook, seats: int, fixed: Mapping[str, Card], asked: Mapping[str, int] | None
) -> list[str]:
    """For the `seats` players whose roles have no side, less those among them who are dealt by hand."""
    if seats == len(fixed) and not any(side.count for side in book.sides.values()):
        return []
    usual = {key: count_at(side.count, seats) for key, side in book.sides.items()}
    places = sum(usual.values())
    for key, side in book.sides.items():
        if side.count == REST:
            usual[key] = max(0, seats - places)
    if sum(usual.values()) != seats:
        raise SetupError("sides_do_not_fit", ("rules", "sides"), places=places, seats=seats)
    table = fit_table(asked, usual, fixed)
    check_table(book, table)
    return list((Counter(table) - Counter(card.side for card in fixed.values())).elements())
