"""The master's word on what players wrote. The player is told of any change."""

from collections.abc import Collection, Sequence
from datetime import datetime

from engine.orders import Order
from service.play.core.errors import PlayError
from service.play.core.transaction import GameTransaction
from service.play.intake.count_or_hold import count
from service.play.intake.pages import checked, typed_message
from service.play.intake.private import read_private
from service.play.intake.replies import excerpt
from service.play.orders.after_restore import awaits_lost_phase
from service.play.orders.held import in_doubt, is_live, messages
from service.play.orders.receipts import refusal_of, said, telling_partners, what_stands
from service.play.outgoing import outbox
from service.store.models import Channel, LetterKind, Message, Proof, Seat, Status
from service.texts.render import phrase


def find_message(tx: GameTransaction, message_id: int) -> Message:
    message = tx.session.get(Message, message_id)
    if message is None or message.game_id != tx.game.id:
        raise PlayError("unknown_message")
    return message


def confirm_clear(tx: GameTransaction, seen: Collection[int]) -> int:
    """Only those that were on his screen. A clear reading counts even before this."""
    confirmed = [message for message in messages(tx, Status.CLEAR) if message.id in seen]
    for message in confirmed:
        message.mark(Status.CONFIRMED)
    if confirmed:
        tx.log("confirmed_clear", count=len(confirmed))
    return len(confirmed)


def accept(tx: GameTransaction, message: Message, orders: Sequence[Order]) -> None:
    """The message means these orders, and counts even if late or unverified. It keeps its stamp."""
    seat = _live_seat(tx, message)
    for order in orders:
        _check_shape(tx, order)
    if not orders:
        raise PlayError("no_orders")
    message.proof = message.proof or Proof.MASTER
    was_valid = any(not row.void and not refusal_of(tx, row) for row in message.orders)
    if message.status in (Status.CLEAR, Status.CONFIRMED) and [row.parts for row in message.orders] == [
        order.as_list() for order in orders
    ]:
        message.mark(Status.CONFIRMED)
    else:
        count(tx, message, orders, by_master=True)
    for row in message.orders if was_valid else ():
        if refusal := refusal_of(tx, row):  # Raising undoes it all, so the valid order stays.
            raise PlayError("order_against_rules", order=said(tx, row), why=tx.narrator.refusal(refusal))
    tx.log("accepted", name=seat.name, orders=[tx.narrator.order(order) for order in orders])


def reject(tx: GameTransaction, message: Message, why: str = "") -> None:
    """The message holds no order that counts."""
    if message.orders and not is_live(tx, message):
        raise PlayError("phase_is_settled")
    with telling_partners(tx, by_master=True, told=message.seat):
        message.orders = []
        tx.session.flush()
    message.mark(Status.REJECTED, message.reason)
    if seat := message.seat:
        text = phrase("mail/replies", "rejected", excerpt=excerpt(message), why=why.strip())
        outbox.reply(tx, message, LetterKind.NOTICE, text, stands=what_stands(tx, seat))
    tx.log("rejected", name=_who(message))


def dismiss(tx: GameTransaction, message: Message) -> None:
    """Takes it off his list. Whatever orders it has stay as they are."""
    if message.status != Status.HELD:
        return
    in_play = message.seat and tx.may_move(message.seat)
    if in_play and in_doubt(tx, message):
        # The player was told that it awaits the master, so he is told how that ended.
        if message.orders:
            accept(tx, message, [Order.from_list(row.parts) for row in message.orders])
        else:
            reject(tx, message)
        return
    message.mark(Status.CLOSED, message.reason)
    tx.log("dismissed", name=_who(message))


def is_minor(tx: GameTransaction, message: Message) -> bool:
    """Closing it costs nobody an order, in this round or a later one."""
    return not in_doubt(tx, message) and not awaits_lost_phase(message)


def offer_now(tx: GameTransaction, message: Message) -> None:
    """A message that was kept for a later phase after a restore belongs to the present one after all."""
    tx.require_running()
    if awaits_lost_phase(message):
        message.phase = tx.phase


def answer(tx: GameTransaction, message: Message, text: str) -> None:
    """A question of the master's leaves a doubtful order open; an answer closes anything else."""
    if message.seat is None:
        raise PlayError("no_seat")
    if message.by_predecessor:
        raise PlayError("writer_was_replaced")
    letter = phrase("mail/replies", "from_master", excerpt=excerpt(message), text=checked(text))
    outbox.reply(tx, message, LetterKind.NOTICE, letter)
    if message.status == Status.HELD and is_minor(tx, message):
        message.mark(Status.CLOSED, message.reason)
    tx.log("answered", name=_who(message))


def enter(tx: GameTransaction, seat: Seat, text: str, stamp: datetime | None = None) -> Message:
    """An order or a vote that reached him another way, with the time when it did."""
    tx.require_running()
    if stamp and stamp > tx.now:
        raise PlayError("stamp_in_future")
    if stamp and stamp < tx.round[0].starts_at.replace(second=0):
        raise PlayError("phase_is_settled")
    stamp = max(stamp, tx.round[0].starts_at) if stamp else tx.now
    message, document = typed_message(tx, seat, text, Channel.MASTER, Proof.MASTER, stamp)
    read_private(tx, message, document)
    tx.log("entered", name=seat.name, when=tx.when(stamp))
    return message


def _live_seat(tx: GameTransaction, message: Message) -> Seat:
    if message.seat is None:
        raise PlayError("no_seat")
    if not is_live(tx, message):
        raise PlayError("phase_is_settled")
    if not tx.may_move(message.seat):
        raise PlayError("not_playing", name=message.seat.name)
    return message.seat


def _check_shape(tx: GameTransaction, order: Order) -> None:
    action = tx.rules.actions.get(order.action)
    if action is None:
        raise PlayError("bad_order")
    least = sum(not param.optional for param in action.params)
    if len(order.args) < least or (
        len(order.args) > len(action.params) and not any(p.many for p in action.params)
    ):
        raise PlayError("bad_order")
    for index, value in enumerate(() if action.free_text else order.args):
        if value not in (action.params[min(index, len(action.params) - 1)].choices or tx.state.cards):
            raise PlayError("unknown_seat", name=value)


def _who(message: Message) -> str:
    return message.seat.name if message.seat else message.author
