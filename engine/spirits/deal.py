"""A leader and warriors for each of two sides, and each kind of keeper at most once."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from random import Random

from engine.rules import SetupError
from engine.settings import Path, choice
from engine.side_counts import check_roster, fit_table
from engine.spirits.state import DARK, KEEPERS, LEADER, LIGHT, WARRIOR
from engine.state import Card

FEWEST_SEATS = 4

Cast = Collection[tuple[str, str]]  # Every (side, role) there is.


def usual_table(seats: int) -> dict[str, int]:
    """Equal sides, with up to three keepers to make up the number."""
    keepers = (3 if seats >= 9 else 1) if seats % 2 else (2 if seats >= 6 else 0)
    return {DARK: (seats - keepers) // 2, LIGHT: (seats - keepers) // 2, KEEPERS: keepers}


def check_table(table: Mapping[str, int], cast: Cast) -> None:
    for side in (DARK, LIGHT):
        if table[side] < 2:
            raise SetupError("side_too_small", ("table", side))
    if table[KEEPERS] > len(_roles(cast, KEEPERS)):
        raise SetupError("too_many_keepers", ("table", KEEPERS), most=len(_roles(cast, KEEPERS)))


def checked_card(card: Card, path: Path, cast: Cast, professions: Sequence[str]) -> Card:
    side = choice(card.side, (*path, "side"), (DARK, LIGHT, KEEPERS))
    role = choice(card.role, (*path, "role"), _roles(cast, side))
    if len(card.professions) > (0 if role == LEADER else 1):
        raise SetupError("profession_not_held", (*path, "profession"))
    return Card(side, role, tuple(choice(p, (*path, "profession"), professions) for p in card.professions))


def deal(
    seats: Sequence[str],
    seed: int,
    fixed: Mapping[str, Card],
    asked: Mapping[str, int] | None,
    cast: Cast,
    professions: Sequence[str],
) -> dict[str, Card]:
    check_roster(seats, fixed, FEWEST_SEATS)
    fixed = {seat: checked_card(card, (seat,), cast, professions) for seat, card in fixed.items()}
    table = fit_table(asked, usual_table(len(seats)), fixed)
    check_table(table, cast)
    lot = Random(seed)
    deck = _deck(table, list(fixed.values()), cast, lot)
    lot.shuffle(deck)
    cards = {}
    for seat in seats:
        card = fixed.get(seat) or deck.pop()
        if card.role != LEADER and not card.professions:
            # Drawn with replacement, so that an announced profession tells nothing about the others.
            card = Card(card.side, card.role, (lot.choice(professions),))
        cards[seat] = card
    return cards


def _roles(cast: Cast, side: str) -> list[str]:
    return [role for of_side, role in cast if of_side == side]


def _deck(table: Mapping[str, int], fixed: Sequence[Card], cast: Cast, lot: Random) -> list[Card]:
    """The cards that remain to be dealt."""
    taken = Counter(Card(card.side, card.role) for card in fixed)
    for card, count in taken.items():
        if card.role != WARRIOR and count > 1:
            raise SetupError("role_overdealt", role=card.role, most=1)
    deck = []
    for side, count in table.items():
        places = count - sum(card.side == side for card in fixed)
        single = [Card(side, role) for role in _roles(cast, side) if role != WARRIOR]
        single = [card for card in single if card not in taken]
        if side == KEEPERS:
            deck += lot.sample(single, places)
        elif places < len(single):
            raise SetupError("no_leader", ("table", side))
        else:
            deck += single + [Card(side, WARRIOR)] * (places - len(single))
    return deck
