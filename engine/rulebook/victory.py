"""Who has won."""

from collections.abc import Mapping, Sequence

from engine.rulebook.card_actions import CardIndex
from engine.rulebook.format import Rulebook
from engine.state import DRAW, Card


def winner(
    book: Rulebook, index: CardIndex, cards: Mapping[str, Card], alive: Sequence[str], quiet_rounds: int = 0
) -> str | None:
    """A side or DRAW. `quiet_rounds` is how many have ended since anybody left."""
    if book.end.judged == "master":
        return None
    found = _by_numbers(book, index, [cards[seat] for seat in alive])
    if found is None and isinstance(book.end.stalemate, int) and quiet_rounds >= book.end.stalemate:
        found = DRAW
    if found is None:
        return None
    thieves = {cards[seat].side for seat in alive if index.role(cards[seat]).steals_win}
    return thieves.pop() if len(thieves) == 1 else found


def personal_winners(index: CardIndex, cards: Mapping[str, Card], left: Mapping[str, str]) -> tuple[str, ...]:
    return tuple(seat for seat, card in cards.items() if index.role(card).goal == left.get(seat, "survives"))


def _by_numbers(book: Rulebook, index: CardIndex, living: Sequence[Card]) -> str | None:
    sides = [card.side for card in living]
    contending = [side for side in dict.fromkeys(sides) if book.sides[side].wins != "never"]
    if len(contending) < 2:
        return contending[0] if contending else DRAW
    at_parity = [side for side in contending if book.sides[side].wins == "parity"]
    if len(at_parity) == 1 and 2 * sides.count(at_parity[0]) >= len(sides):
        rivals = (card for card in living if card.side != at_parity[0])
        if book.end.parity == "plain" or not any(index.of(card).can_kill for card in rivals):
            return at_parity[0]
    return DRAW if len(living) == 2 and book.end.last_two == "draw" else None
