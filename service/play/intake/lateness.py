"""Lateness follows from a message's stamp and the present deadline, whatever was made of it before."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import select

from service.play.core.transaction import GameTransaction
from service.play.intake.count_or_hold import judge
from service.play.orders.timing import is_late
from service.store.models import Message, Reason

FOUND_LATE = (Reason.LATE, Reason.LATE_ANSWER, Reason.DEADLINE_MINUTE)


def judge_late_again(tx: GameTransaction) -> None:
    """After the deadline has moved. A message keeps its reason when the master answers or closes it."""
    tx.session.flush()
    late = select(Message).where(Message.phase_id == tx.phase.id, Message.reason.in_(FOUND_LATE))
    for message in tx.session.scalars(late.order_by(Message.stamp, Message.id)).all():
        if message.seat and tx.plays(message.seat) and not is_late(tx, message):
            judge(tx, message)


@contextmanager
def judging_late_if_moved(tx: GameTransaction) -> Iterator[None]:
    """For a step that may leave the deadline as it is: a late answer must then stay with the master."""
    before = tx.phase.deadline, tx.game.paused_at
    yield
    if (tx.phase.deadline, tx.game.paused_at) != before:
        judge_late_again(tx)
