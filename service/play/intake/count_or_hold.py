"""What becomes of a message once it has a seat and a reading: its orders count, or it is held."""

from collections.abc import Sequence
from typing import Any

from engine.orders import Order
from parsers.reading import Reading
from service.play.core.transaction import GameTransaction
from service.play.intake import questions
from service.play.intake.bare_words import aimed_cancellation, is_amid_team_talk, is_risky_name
from service.play.intake.replies import excerpt, hold, tell
from service.play.orders.excuses import excuse_if_target_was_removed
from service.play.orders.receipts import all_accepted, standing_order, telling_partners, verdicts
from service.play.orders.timing import Timing, actions_of, is_late, timing
from service.store.json_columns import dump_reading, load_reading
from service.store.models import Channel, LetterKind, Message, Purpose, Reason, Status, StoredOrder
from service.texts.render import phrase


def judge(tx: GameTransaction, message: Message) -> None:
    _carry_over(tx, message)
    reading = load_reading(message.reading)
    if message.proof and (aimed := aimed_cancellation(tx, message, reading)):
        reading, message.reading = aimed, dump_reading(aimed)
    if reading.status == "none":
        hold(
            tx,
            message,
            Reason.NO_ORDER,
            LetterKind.NO_ORDER,
            started=tx.running,
            to_team=is_amid_team_talk(tx, message),
        )
    elif is_late(tx, message):
        hold(tx, message, Reason.LATE, LetterKind.RECEIPT, **_lateness(tx, message, reading.orders))
    elif not message.proof:
        questions.ask(tx, message, Reason.UNVERIFIED)
    elif reading.status == "unsure":
        questions.ask(tx, message, Reason.UNSURE)
    elif reason := _misplaced(tx, message, reading):
        secret = [order for order in reading.orders if not tx.rules.actions[order.action].in_thread]
        if secret:
            count(tx, message, secret)
        orders = [tx.narrator.order(order) for order in reading.orders if order not in secret]
        mark = phrase("common", "vote_mark", options=tx.options)
        hold(tx, message, reason, LetterKind.RECEIPT, places=tx.options.votes_in, mark=mark, orders=orders)
    elif is_amid_team_talk(tx, message) and not any(tx.slot(order).ballot for order in reading.orders):
        questions.ask(tx, message, Reason.AMID_TEAM_TALK)  # Not of a vote: the count would show the team.
    elif is_risky_name(tx, message, reading):
        questions.ask(tx, message, Reason.BARE_NAME)
    else:
        count(tx, message, reading.orders)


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
    quiet = not by_master and not late and _needs_no_receipt(tx, message, orders)
    with telling_partners(tx, by_master=by_master, told=seat):
        message.orders = rows
        message.mark(Status.CONFIRMED if by_master else Status.CLEAR)
        tx.session.flush()
    questions.close_overtaken(tx, message)
    excuse_if_target_was_removed(tx, seat, rows)
    if quiet and all_accepted(tx, rows):
        return
    lines = verdicts(tx, rows)
    if late:
        message.mark(Status.HELD, Reason.LATE)
        lines.append(phrase("mail/replies", "late", **_lateness(tx, message, late)))
    text = phrase("mail/replies", "receipt", lines=lines, by_master=by_master, excerpt=excerpt(message))
    tell(tx, message, LetterKind.RECEIPT, text)


def _needs_no_receipt(tx: GameTransaction, message: Message, orders: Sequence[Order]) -> bool:
    """A vote in the thread is seen by all and shown in the count; a letter for each would waste the limit."""
    assert message.seat is not None
    if message.private or message.status == Status.HELD or not all(tx.slot(order).ballot for order in orders):
        return False
    if not (message.thread and message.thread.url):
        return True  # The built-in board marks the post with its vote.
    return all(standing_order(tx, message.seat, tx.slot(order)) in (None, order) for order in orders)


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
    if message.private and message.seat and tx.view(message.seat).muted:
        return None  # He may not post, so this is the only place that he has.
    place = "private" if message.private or not message.thread else message.thread.purpose.value
    places = {place}
    # Without a voting thread of its own, the talk thread is the voting thread.
    if place == "talk" and not any(thread.purpose == Purpose.VOTES for thread in tx.game.threads):
        places.add("votes")
    if not places & set(tx.options.votes_in):
        return Reason.WRONG_PLACE
    must_be_marked = (tx.options.bold_votes or tx.options.vote_colour) and not message.private
    if must_be_marked and not reading.bold and any(a.slot.ballot and a.params for a in actions):
        return Reason.NOT_BOLD
    return None


def _carry_over(tx: GameTransaction, message: Message) -> None:
    """An order for the next phase is on time, even if we fetched it after the outcome that it preceded."""
    phase, phases = message.phase, tx.game.phases
    if message.private and tx.running and phase and phase.outcome and phases[-2:-1] == [phase]:
        kinds = {kind for action in actions_of(message) for kind in tx.rules.actions[action].phases}
        if kinds == {tx.phase.kind} and tx.settles(tx.phase):
            message.phase = tx.phase
