"""A name or «отмена» alone names no action, so it counts only where it can mean just one thing."""

from dataclasses import replace

from engine.orders import Order
from parsers.reading import Doubt, Reading
from service.play.core.transaction import GameTransaction
from service.play.orders.receipts import orders_in_force, standing_order
from service.play.orders.timing import is_early
from service.store.models import Channel, Letter, LetterKind, Message, Purpose


def is_risky_name(tx: GameTransaction, message: Message, reading: Reading) -> bool:
    assert message.seat is not None
    if reading.explicit or message.channel == Channel.MASTER:
        return False
    if not reading.bold and any(order.args == (message.seat.name,) for order in reading.orders):
        return True  # His own name alone is more likely a signature.
    purpose = message.thread and message.thread.purpose
    if not message.private:
        # In talk it may be a call or a reply, which must not move a vote.
        changes = any(standing_order(tx, message.seat, tx.slot(o)) not in (None, o) for o in reading.orders)
        return purpose == Purpose.TALK and not reading.bold and changes
    # By day it may be tonight's target rather than a vote.
    if not message.phase or purpose == Purpose.TEAM or any(tx.slot(o).ballot for o in reading.orders):
        return True
    replied = tx.session.get(Letter, message.replied_id) if message.replied_id else None
    return bool(replied and replied.phase and (replied.phase is not message.phase or is_early(tx, message)))


def is_amid_team_talk(tx: GameTransaction, message: Message) -> bool:
    """In a chat nobody presses Reply, so what follows the team's words may be meant for the team."""
    replied = tx.session.get(Letter, message.replied_id) if message.replied_id else None
    return bool(replied and replied.kind == LetterKind.ROOM)


def aimed_cancellation(tx: GameTransaction, message: Message, reading: Reading) -> Reading | None:
    """A bare cancellation, turned into a question if he may mean another order of his. None for the rest."""
    seat, actions = message.seat, tx.rules.actions
    if reading.status != "clear" or reading.explicit or not message.private or not seat:
        return None
    if not all(actions[order.action].withdraws for order in reading.orders):
        return None
    filled = {tx.slot(order) for order in orders_in_force(tx, seat)}
    candidates = tuple(
        (Order(action.key),)
        for action in tx.rules.repertoire(tx.state.cards[seat.name])
        if action.withdraws and action.slot in filled
    )
    if candidates in ((), (reading.orders,)):
        return replace(reading, explicit=True)
    return replace(
        reading,
        status="unsure",
        orders=candidates[0],
        doubts=(Doubt("rival_orders"),),
        candidates=candidates,
        sketches=candidates,
        about=tuple(orders[0].action for orders in candidates),
    )
