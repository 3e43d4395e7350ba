"""Reads what a player wrote to the host: by a private channel, on his page or in a private thread."""

from parsers.document import Document
from service.play.core.transaction import GameTransaction
from service.play.intake import answers
from service.play.intake.judge import judge
from service.play.intake.reading import as_it_is, private_reading, store_reading
from service.play.intake.replies import hold
from service.play.orders.after_restore import keep_for_lost_phase
from service.play.outgoing.alarms import clear_alarm
from service.store.models import Channel, Letter, LetterKind, Message, Reason, Seat, Status


def seat_message(tx: GameTransaction, message: Message, seat: Seat) -> None:
    message.game_id, message.seat, message.phase = tx.game.id, seat, tx.phase_at(message.stamp)
    if message.private and not message.phase and tx.game.phases:
        message.phase = tx.game.phases[0]  # Sent before the start.
    tx.session.add(message)
    if message.channel not in (Channel.MASTER, Channel.PAGE):  # These two see the game as it is now.
        keep_for_lost_phase(tx, message)
    if message.proof and message.channel != Channel.MASTER:
        seat.heard_at = tx.now
    if message.proof and message.channel == Channel.MAIL:
        clear_alarm(tx.session, tx.now, tx.game, f"unreachable-{seat.id}")


def read_private(
    tx: GameTransaction, message: Message, document: Document, replied: Letter | None = None
) -> None:
    """`replied` is the letter of ours that the message answers."""
    assert message.seat is not None
    seat, stamp = message.seat, message.stamp
    reading = as_it_is(tx, seat, document, stamp) or private_reading(tx, seat, document, stamp)
    store_reading(message, document, reading)
    message.replied_id = replied.id if replied else None
    if message.lost_phase is not None:  # He has had his answer once already.
        message.mark(Status.HELD, Reason.NO_ORDER if reading.status == "none" else Reason.AFTER_RESTORE)
    elif not tx.plays(message.seat):
        hold(tx, message, Reason.NOT_PLAYING, LetterKind.NO_ORDER)
    elif not answers.take_answer(tx, message, document, replied):
        judge(tx, message)
