"""Tells the master that messages await him, in few letters however many messages there are."""

from datetime import datetime, timedelta

from sqlalchemy import select

from service.play.core.transaction import GameTransaction
from service.play.orders.held import BLOCKING
from service.play.outgoing.alarms import alert
from service.store.models import Message, Status
from service.texts.render import phrase

AFTER_A_DOUBT = timedelta(minutes=15)
AFTER_THE_REST = timedelta(hours=4)


def tell_master_of_held(tx: GameTransaction) -> datetime | None:
    """When to look again, if it is too early to write."""
    last = tx.game.master_told_at
    held = select(Message.reason).where(Message.game_id == tx.game.id, Message.status == Status.HELD)
    new = set(tx.session.scalars((held.where(Message.seen_at > last) if last else held).distinct()))
    if not new:
        return None
    due = last and last + (AFTER_A_DOUBT if new & BLOCKING else AFTER_THE_REST)
    if due and tx.now < due:
        return due
    tx.game.master_told_at = tx.now
    text = phrase("alarms", "held", count=len(tx.session.scalars(held).all()))
    alert(tx.session, tx.now, tx.game, text, routine=True)
    return None
