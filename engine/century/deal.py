"""Sides and special roles are drawn independently of each other."""

from collections import Counter
from collections.abc import Mapping, Sequence
from random import Random

from engine.century.state import MAFIA, TOWN
from engine.rules import SetupError
from engine.settings import choice
from engine.side_counts import check_roster, fit_table
from engine.state import Card

COPIES_OF_A_ROLE = 3
FEWEST_SEATS = 3


def usual_table(seats: int) -> dict[str, int]:
    """The source's 3 in 11, scaled."""
    mafia = max(1, round(seats * 3 / 11))
    return {TOWN: seats - mafia, MAFIA: mafia}


def check_table(table: Mapping[str, int]) -> None:
    if not 0 < table[MAFIA] < table[TOWN]:
        raise SetupError("mafia_count", ("table", MAFIA), mafia=table[MAFIA], town=table[TOWN])


def deal(
    seats: Sequence[str],
    seed: int,
    fixed: Mapping[str, Card],
    asked: Mapping[str, int] | None,
    roles: Sequence[str],
) -> dict[str, Card]:
    check_roster(seats, fixed, FEWEST_SEATS)
    fixed = {seat: _checked(seat, card, roles) for seat, card in fixed.items()}
    table = fit_table(asked, usual_table(len(seats)), fixed)
    check_table(table)

    deck = Counter(dict.fromkeys(roles, COPIES_OF_A_ROLE))
    deck.subtract(card.role for card in fixed.values() if card.role)
    for role, copies in deck.items():
        if copies < 0:
            raise SetupError("role_overdealt", role=role, most=COPIES_OF_A_ROLE)
    free = [seat for seat in seats if seat not in fixed]
    if len(free) > deck.total():
        raise SetupError("too_many_seats", count=len(seats), most=len(fixed) + deck.total())

    lot = Random(seed)
    sides = list((Counter(table) - Counter(card.side for card in fixed.values())).elements())
    lot.shuffle(sides)
    drawn = map(Card, sides, lot.sample(list(deck.elements()), len(free)))
    return {seat: fixed.get(seat) or next(drawn) for seat in seats}


def _checked(seat: str, card: Card, roles: Sequence[str]) -> Card:
    if card.professions:
        raise SetupError("profession_not_held", (seat, "profession"))
    return Card(
        choice(card.side, (seat, "side"), (TOWN, MAFIA)),
        None if card.role is None else choice(card.role, (seat, "role"), roles),
    )
