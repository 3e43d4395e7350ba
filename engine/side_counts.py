"""How many seats each side gets, and the checks on a roster that every deal makes."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from engine.rules import SetupError
from engine.settings import mapping, whole_number
from engine.state import Card


def read_table(written: Any, sides: Sequence[str]) -> dict[str, int] | None:
    """None where the master leaves the counts to the size of the roster."""
    given = mapping(written, ("table",), sides)
    return {side: whole_number(given.get(side), ("table", side)) for side in sides} if given else None


def check_roster(seats: Sequence[str], fixed: Mapping[str, Card], least: int) -> None:
    for seat, count in Counter(seats).items():
        if count > 1:
            raise SetupError("repeated_seat", seat=seat)
    if len(seats) < least:
        raise SetupError("too_few_seats", count=len(seats), least=least)
    for seat in fixed:
        if seat not in seats:
            raise SetupError("unknown_seat", seat=seat)


def fit_table(
    asked: Mapping[str, int] | None, usual: Mapping[str, int], fixed: Mapping[str, Card]
) -> dict[str, int]:
    """The counts to deal. The usual table gives way to cards dealt by hand; the master's own does not."""
    taken = Counter(card.side for card in fixed.values())
    seats = sum(usual.values())
    if asked is None:
        table = {side: max(count, taken[side]) for side, count in usual.items()}
        while sum(table.values()) > seats:
            table[max(table, key=lambda side: table[side] - taken[side])] -= 1
        return table
    if sum(asked.values()) != seats:
        raise SetupError("table_size", ("table",), places=sum(asked.values()), seats=seats)
    for side, count in asked.items():
        if taken[side] > count:
            raise SetupError("side_overfull", ("table", side), places=count, dealt=taken[side])
    return dict(asked)
