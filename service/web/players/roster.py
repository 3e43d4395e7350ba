"""Who is at the table, as far as everyone knows."""

from dataclasses import dataclass

from engine.events import EVERYONE
from service.play.core.transaction import GameTransaction, phase_title
from service.store.json_columns import load_records
from service.store.models import GameStatus


@dataclass(frozen=True)
class SeatInPublic:
    number: int
    name: str
    left_in: str | None  # The title of the phase; None while he plays.
    known_as: str | None  # His role or his side, if it was announced.


def roster(tx: GameTransaction) -> list[SeatInPublic]:
    known, left = _announced(tx), _departures(tx)
    return [
        SeatInPublic(
            seat.number,
            seat.name,
            None if seat.name in tx.state.alive else left.get(seat.name),
            known.get(seat.name),
        )
        for seat in tx.game.seats
    ]


def _announced(tx: GameTransaction) -> dict[str, str]:
    """Read from the public events, never from the cards, so it can tell no more than the posts did."""
    if tx.game.status == GameStatus.FINISHED:
        return {name: tx.narrator.side(card.side) for name, card in tx.state.cards.items()}
    if not tx.game.phases:
        return {}
    records = [event.record() for event in tx.rules.opening(tx.load(tx.game.deal))]
    for phase in tx.game.phases:
        records += load_records([*phase.interventions, *(phase.outcome.events if phase.outcome else ())])
    public = (record.facts for record in records if record.audience == EVERYONE)
    return {
        facts["seat"]: tx.narrator.role(facts["role"])
        if facts.get("role")
        else tx.narrator.side(facts["side"])
        for facts in public
        if facts.get("seat") and (facts.get("role") or facts.get("side"))
    }


def _departures(tx: GameTransaction) -> dict[str, str]:
    """Whoever is gone left in the last phase that he began."""
    left: dict[str, str] = {}
    alive = tx.load(tx.game.deal).alive
    for phase in tx.game.phases:
        left |= dict.fromkeys(alive, phase_title(phase))
        alive = tx.load(phase.outcome.state if phase.outcome else phase.state).alive
    return left
