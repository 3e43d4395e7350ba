"""Reads what a player wrote to the host: by mail, on his page or in a private thread."""

from parsers.document import Document
from parsers.reading import Context, Reading
from service.play.core.transaction import GameTransaction
from service.play.intake import answers
from service.play.intake.judge import ask_if_meant, hold, judge
from service.play.orders.timing import is_late
from service.play.outgoing.alarms import clear_alarm
from service.store.json_columns import dump_reading
from service.store.models import Channel, Letter, LetterKind, Message, Reason, Seat


def seat_message(tx: GameTransaction, message: Message, seat: Seat) -> None:
    message.game_id, message.seat, message.phase = tx.game.id, seat, tx.phase_at(message.stamp)
    if message.private and not message.phase and tx.game.phases:
        message.phase = tx.game.phases[0]  # Sent before the start.
    tx.session.add(message)
    if message.proof and message.channel != Channel.MASTER:
        seat.heard_at = tx.now
    if message.proof and message.channel == Channel.MAIL:
        clear_alarm(tx.session, tx.now, tx.game, f"unreachable-{seat.id}")


def private_context(tx: GameTransaction, message: Message) -> Context:
    assert message.seat is not None
    phase = message.phase or tx.state.phase
    return Context(message.seat.name, tx.state.cards[message.seat.name], phase.kind, private=True)


def store_reading(message: Message, document: Document, reading: Reading) -> None:
    message.text = reading.text or document.text or document.doubtful
    message.reading = dump_reading(reading)


def read_private(
    tx: GameTransaction, message: Message, document: Document, replied: Letter | None = None
) -> None:
    """`replied` is the letter of ours that the message answers."""
    assert message.seat is not None
    context = private_context(tx, message)
    reading = tx.reader.read(document, context)
    store_reading(message, document, reading)
    if not tx.plays(message.seat):
        hold(tx, message, Reason.NOT_PLAYING, LetterKind.NO_ORDER)
    elif message.proof and answers.take_answer(tx, message, document, context, replied):
        pass
    elif message.proof and _is_risky_bare_name(tx, message, reading, replied):
        ask_if_meant(tx, message, Reason.BARE_NAME)
    else:
        judge(tx, message)


def _is_risky_bare_name(
    tx: GameTransaction, message: Message, reading: Reading, replied: Letter | None
) -> bool:
    """A name alone may answer an old letter, or be tonight's target rather than today's vote."""
    if reading.status != "clear" or reading.explicit or message.channel == Channel.MASTER:
        return False
    if is_late(tx, message):
        return False
    old_letter = replied and replied.phase and replied.phase is not message.phase
    return bool(old_letter or not message.phase or any(tx.slot(order).ballot for order in reading.orders))
