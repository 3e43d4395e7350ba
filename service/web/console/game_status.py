"""Where a game stands, and what it is waiting for."""

from datetime import datetime
from typing import Literal

from sqlalchemy import func, select

from engine.rules import SetupError
from service.play.core.transaction import GameTransaction
from service.play.flow.forecast import forecast
from service.play.orders.held import blockers
from service.store.models import Delivery, GameStatus, Letter, Message, PhaseStatus, Seat, Status
from service.web.console.routing import blueprint

Situation = Literal[
    "draft",
    "dealt",
    "finished",
    "paused",
    "announcing",  # The phase's letters or post have not gone out, so its clock does not run.
    "open",
    "collecting",  # The deadline has passed, and the sources are being fetched.
    "unsure",
    "to_confirm",
    "changed",  # Since he confirmed.
    "confirmed",
]


def situation(tx: GameTransaction) -> Situation:
    if tx.game.status == GameStatus.FINISHED:
        return "finished"
    if not tx.running:
        return "draft" if tx.game.status == GameStatus.DRAFT else "dealt"
    phase = tx.phase
    if tx.game.paused_at:
        return "paused"
    if phase.status == PhaseStatus.OPEN:
        if not phase.announced_at:
            return "announcing"
        return "open" if tx.now < phase.deadline else "collecting"
    if blockers(tx):
        return "unsure"
    if not phase.confirmed:
        return "to_confirm"
    try:
        return "confirmed" if phase.confirmed == forecast(tx).fingerprint else "changed"
    except SetupError:
        return "changed"


@blueprint.app_template_global()
def count_held(tx: GameTransaction) -> int:
    held = (Message.game_id == tx.game.id, Message.status == Status.HELD)
    return tx.session.scalars(select(func.count()).where(*held)).one()


def unsent_letters(tx: GameTransaction) -> int:
    unsent = (Letter.status == Delivery.PENDING, Letter.game_id == tx.game.id)
    return tx.session.scalars(select(func.count()).where(*unsent)).one()


def silent_seats(tx: GameTransaction) -> list[Seat]:
    """Not heard from for a whole day and night or, if never heard at all, for half a day."""
    calendar, started = tx.calendar, tx.game.phases[0].starts_at

    def expected_by(seat: Seat) -> datetime:
        if seat.heard_at is None:
            return started + calendar.day / 2
        return max(seat.heard_at, started) + calendar.day + calendar.night

    return [seat for seat in tx.living if expected_by(seat) < tx.now]
