"""Who is at the table, as far as everyone knows."""

from dataclasses import dataclass

from engine.events import EVERYONE
from service.play.core.transaction import GameTransaction, phase_title
from service.store.json_columns import load_records
from service.store.models import GameStatus


@dataclass(frozen=True)
class Entry:
    number: int
    name: str
    left_in: str | None  # The title of the phase; None while he plays.
    side: str | None  # Only if it was announced.


def roster(tx: GameTransaction) -> list[Entry]:
    sides, left = _announced_sides(tx), _departures(tx)
    return [
        Entry(
            seat.number,
            seat.name,
            None if seat.name in tx.state.alive else left.get(seat.name),
            tx.narrator.side(sides[seat.name]) if seat.name in sides else None,
        )
        for seat in tx.game.seats
    ]


def _announced_sides(tx: GameTransaction) -> dict[str, str]:
    """Read from the public events, never from the cards, so it can tell no more than the posts did."""
    if tx.game.status == GameStatus.FINISHED:
        return {name: card.side for name, card in tx.state.cards.items()}
    if not tx.game.phases:
        return {}
    records = [event.record() for event in tx.rules.opening(tx.load(tx.game.deal))]
    for phase in tx.game.phases:
        records += load_records([*phase.interventions, *(phase.outcome.events if phase.outcome else ())])
    public = (record.facts for record in records if record.audience == EVERYONE)
    return {facts["seat"]: facts["side"] for facts in public if facts.get("seat") and facts.get("side")}


def _departures(tx: GameTransaction) -> dict[str, str]:
    """Whoever is gone left in the last phase that he began."""
    left: dict[str, str] = {}
    alive = tx.load(tx.game.deal).alive
    for phase in tx.game.phases:
        left |= dict.fromkeys(alive, phase_title(phase))
        alive = tx.load(phase.outcome.state if phase.outcome else phase.state).alive
    return left
