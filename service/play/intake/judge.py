"""What becomes of a message once it has a seat and a reading: its orders count, or it is held."""

from collections.abc import Sequence
from typing import Any

from engine.orders import Order, Slot
from parsers.reading import Reading
from service.play.core.transaction import GameTransaction
from service.play.orders.excuses import excuse_if_target_was_removed
from service.play.orders.held import open_doubts
from service.play.orders.receipts import all_accepted, telling_partners, verdicts, what_stands
from service.play.orders.timing import Timing, actions_of, is_late, timing
from service.play.outgoing import outbox
from service.store.json_columns import load_reading
from service.store.models import Channel, LetterKind, Message, Phase, Reason, Status, StoredOrder
from service.texts import doubts
from service.texts.render import phrase

EXCERPT = 300
OWN_DOUBTS = (Reason.UNSURE, Reason.BARE_NAME, Reason.IN_ROOM)


def judge(tx: GameTransaction, message: Message) -> None:
    reading = load_reading(message.reading)
    _carry_over(tx, message)
    if reading.status == "none":
        hold(tx, message, Reason.NO_ORDER, LetterKind.NO_ORDER, started=tx.running)
    elif is_late(tx, message):
        hold(tx, message, Reason.LATE, LetterKind.RECEIPT, **_lateness(tx, message, reading.orders))
    elif not message.proof:
        hold(tx, message, Reason.UNVERIFIED, LetterKind.UNVERIFIED, orders=_said(tx, reading))
    elif reading.status == "unsure":
        ask(tx, message, reading)
    elif reason := _misplaced(tx, message, reading):
        secret = [order for order in reading.orders if not tx.rules.actions[order.action].in_thread]
        if secret:
            count(tx, message, secret)
        orders = [tx.narrator.order(order) for order in reading.orders if order not in secret]
        hold(tx, message, reason, LetterKind.RECEIPT, places=tx.options.votes_in, orders=orders)
    else:
        count(tx, message, reading.orders)


def hold(tx: GameTransaction, message: Message, reason: Reason, letter: LetterKind, **facts: Any) -> None:
    """Pass it to the master, and tell the player so. The reply is the block named after the reason."""
    message.mark(Status.HELD, reason)
    if message.seat:
        if not message.proof and letter != LetterKind.WHICH_GAME:
            letter = LetterKind.UNVERIFIED
        text = phrase("mail/replies", reason, excerpt=excerpt(message), **facts)
        outbox.reply(tx, message, letter, f"{text}\n\n{what_stands(tx, message.seat)}".strip())


def ask(tx: GameTransaction, message: Message, reading: Reading) -> None:
    hold(
        tx,
        message,
        Reason.UNSURE,
        LetterKind.QUESTION,
        conditional=reading.conditional,
        reasons=doubts.explain(reading, tx.narrator),
        question=doubts.question(reading, tx.narrator),
    )


def ask_if_meant(tx: GameTransaction, message: Message, reason: Reason) -> None:
    """The words are clear, but they may not have been meant as this order."""
    hold(tx, message, reason, LetterKind.QUESTION, orders=_said(tx, load_reading(message.reading)))


def count(tx: GameTransaction, message: Message, orders: Sequence[Order], *, by_master: bool = False) -> None:
    """Make these the message's orders. Only the master can make a late one count."""
    seat = message.seat
    assert seat is not None
    late, rows = [], []
    for order in orders:
        when, phase = timing(tx, message, order.action)
        if when == Timing.LATE and not by_master:
            late.append(order)
        else:
            phase_id = phase and phase.id
            rows.append(StoredOrder(game_id=tx.game.id, seat=seat, phase_id=phase_id, parts=order.as_list()))
    with telling_partners(tx):
        message.orders = rows
        message.mark(Status.CONFIRMED if by_master else Status.CLEAR)
        tx.session.flush()
    _overtake(tx, message)
    excuse_if_target_was_removed(tx, seat, rows)
    # A vote in the thread is seen by all and shown in the count; a letter for each would waste the limit.
    plain_vote = not message.private and all(tx.slot(order).ballot for order in orders)
    if plain_vote and not by_master and not late and all_accepted(tx, rows):
        return
    lines = verdicts(tx, rows)
    if late:
        message.mark(Status.HELD, Reason.LATE)
        lines.append(phrase("mail/replies", "late", **_lateness(tx, message, late)))
    text = phrase("mail/replies", "receipt", lines=lines, by_master=by_master, excerpt=excerpt(message))
    outbox.reply(tx, message, LetterKind.RECEIPT, f"{text}\n\n{what_stands(tx, seat)}".strip())


def excerpt(message: Message) -> str:
    text = " ".join(message.text.split())
    return text if len(text) <= EXCERPT else text[:EXCERPT] + "…"


def _said(tx: GameTransaction, reading: Reading) -> list[str]:
    return [tx.narrator.order(order) for order in reading.orders] if reading.status == "clear" else []


def _lateness(tx: GameTransaction, message: Message, orders: Sequence[Order]) -> dict[str, Any]:
    phase = timing(tx, message, orders[0].action)[1] if orders else message.phase
    return {
        "orders": [tx.narrator.order(order) for order in orders],
        "stamp": message.stamp.astimezone(tx.calendar.zone),
        "deadline": phase in tx.round and phase and tx.when(phase.deadline),
    }


def _misplaced(tx: GameTransaction, message: Message, reading: Reading) -> Reason | None:
    given = (tx.rules.actions[order.action] for order in reading.orders)
    actions = [action for action in given if action.in_thread]
    if message.channel == Channel.MASTER or not actions:
        return None
    if message.phase and all(message.phase.kind == "night" and "night" in a.phases for a in actions):
        return None  # Such as a `pass`, which is open by day only.
    place = "private" if message.private or not message.thread else message.thread.purpose.value
    places = {place}
    # Without a voting thread of its own, the talk thread is the voting thread.
    if place == "talk" and not any(thread.purpose == "votes" for thread in tx.game.threads):
        places.add("votes")
    if not places & set(tx.options.votes_in):
        return Reason.WRONG_PLACE
    if tx.options.bold_votes and not message.private and not reading.bold and any(a.params for a in actions):
        return Reason.NOT_BOLD
    return None


def _carry_over(tx: GameTransaction, message: Message) -> None:
    """An order for the next phase is on time, even if we fetched it after the outcome that it preceded."""
    phase, phases = message.phase, tx.game.phases
    if message.private and tx.running and phase and phase.outcome and phases[-2:-1] == [phase]:
        kinds = {kind for action in actions_of(message) for kind in tx.rules.actions[action].phases}
        if kinds == {tx.phase.kind} and tx.settles(tx.phase):
            message.phase = tx.phase


def _overtake(tx: GameTransaction, message: Message) -> None:
    """An earlier doubt no longer matters once the player has filled the same slots clearly."""

    def aim(of: Message, action: str) -> tuple[Slot, Phase | None]:
        return tx.rules.actions[action].slot, timing(tx, of, action)[1]

    own = [
        earlier
        for earlier in open_doubts(tx)
        if earlier.seat is message.seat and earlier.reason in OWN_DOUBTS and earlier.stamp <= message.stamp
    ]
    for earlier in own:
        rows = (row for row in message.orders if row.phase_id is None or all_accepted(tx, [row]))
        about = {aim(earlier, action) for action in load_reading(earlier.reading).about}
        if about and about <= {aim(message, row.parts[0]) for row in rows}:
            earlier.mark(Status.CLOSED, Reason.OVERTAKEN)
