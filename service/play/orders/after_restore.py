"""A restored game is behind its players. What they wrote in phases that it has lost is kept for those."""

from datetime import datetime

from pydantic import BaseModel
from sqlalchemy import select

from engine.orders import PhaseKind
from service.play.core.transaction import GameTransaction
from service.store.models import Message, Reason, Status


class RestorePoint(BaseModel):
    """`Game.restored`: the phase that the backup ended in, and when the game came back to it."""

    at: datetime
    index: int  # In `Game.phases`.
    kind: PhaseKind
    cutoff: datetime


def note_restore(tx: GameTransaction) -> None:
    phase, index = tx.phase, len(tx.game.phases) - 1
    point = RestorePoint(
        at=tx.now.replace(microsecond=0), index=index, kind=phase.kind, cutoff=tx.cutoff(phase)
    )
    tx.game.restored = point.model_dump(mode="json") if point.cutoff <= tx.now else None


def keep_for_lost_phase(tx: GameTransaction, message: Message) -> None:
    if lost := _lost_phase(tx, message.stamp):
        message.lost_phase = lost[0]
        message.phase = next(iter(tx.game.phases[lost[0] :]), None)


def kind_of_lost_phase(tx: GameTransaction, stamp: datetime) -> PhaseKind | None:
    lost = _lost_phase(tx, stamp)
    return lost[1] if lost else None


def offer_kept_messages(tx: GameTransaction) -> None:
    """A phase has opened again, so what was written in it is put before the master."""
    if tx.game.restored is None:
        return
    kept = select(Message).where(
        Message.game_id == tx.game.id,
        Message.status == Status.HELD,
        Message.reason == Reason.AFTER_RESTORE,
        Message.phase_id.is_(None),
        Message.lost_phase < len(tx.game.phases),
    )
    for message in tx.session.scalars(kept):
        message.phase = tx.phase


def awaits_lost_phase(message: Message) -> bool:
    return message.lost_phase is not None and message.phase is None


def _lost_phase(tx: GameTransaction, stamp: datetime) -> tuple[int, PhaseKind] | None:
    """The index and kind of the phase that the calendar had at that moment."""
    if tx.game.restored is None:
        return None
    point = RestorePoint.model_validate(tx.game.restored)
    # Players learn of the restore only when the master resumes the game.
    still_paused = tx.game.paused_at is not None and tx.game.paused_at.replace(microsecond=0) <= point.at
    if stamp < point.cutoff or (stamp >= point.at and not still_paused):
        return None
    index, kind, end = point.index, point.kind, point.cutoff
    while True:
        if kind in tx.rules.settling:
            end += tx.calendar.review
        if min(stamp, point.at) < end:
            return index, kind
        index, kind = index + 1, "night" if kind == "day" else "day"
        end = tx.calendar.next_deadline(kind, end)
