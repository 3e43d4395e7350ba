"""Reads what a player wrote to the host: by a private channel, on his page or in a private thread."""

from datetime import datetime, timedelta

from sqlalchemy import select

from parsers.document import Document
from parsers.letters import split_signature
from service.play.core.errors import PlayError
from service.play.core.transaction import GameTransaction
from service.play.flow.public_speech import last_words_in, may_say_last_words, take_last_words
from service.play.intake import answers
from service.play.intake.edits import judge_if_time_is_sure
from service.play.intake.reading import reading_for_host, store_reading
from service.play.intake.replies import hold, tell
from service.play.orders.after_restore import keep_for_lost_phase
from service.store.models import Channel, Delivery, Letter, LetterKind, Message, Reason, Seat, Status
from service.texts.render import phrase

TALK_GOES_ON = timedelta(minutes=30)


def seat_message(tx: GameTransaction, message: Message, seat: Seat) -> None:
    if message.to_the_minute and not message.thread:
        message.stamp = within_its_minute(tx, message.posted_at or message.stamp, message.stamp)
    message.game_id, message.seat, message.phase = tx.game.id, seat, tx.phase_at(message.stamp)
    if message.private and not message.phase and tx.game.phases:
        message.phase = tx.game.phases[0]  # Sent before the start.
    tx.session.add(message)
    if message.channel not in (Channel.MASTER, Channel.PAGE):  # These two see the game as it is now.
        keep_for_lost_phase(tx, message)
    if message.proof and message.channel != Channel.MASTER:
        seat.heard_at = tx.now


def within_its_minute(tx: GameTransaction, shown: datetime, no_earlier: datetime | None) -> datetime:
    """A time shown without seconds is after our last look that lacked it, and after that minute's morning."""
    mornings = (phase.outcome.published_at for phase in tx.game.phases if phase.outcome)
    later = (no_earlier, tx.game.phases[0].starts_at if tx.game.phases else None, *mornings)
    return max([shown, *(moment for moment in later if moment and moment < shown + timedelta(minutes=1))])


def read_private(
    tx: GameTransaction,
    message: Message,
    document: Document,
    replied: Letter | None = None,
    signed_as: str = "",
) -> None:
    """`replied` is the letter of ours that the message answers, and `signed_as` the name in its From."""
    assert message.seat is not None
    seat = message.seat
    reading = reading_for_host(tx, seat, document, message.stamp)
    store_reading(message, document, reading)
    message.replied_id = replied.id if replied else _team_talk_before(tx, message)
    if message.lost_phase is not None:  # He has had his answer once already.
        message.mark(Status.HELD, Reason.NO_ORDER if reading.status == "none" else Reason.AFTER_RESTORE)
    elif words := _last_words(tx, message, document, signed_as):
        _publish_last_words(tx, message, seat, words)
    elif not tx.may_move(seat):
        hold(tx, message, Reason.NOT_PLAYING, LetterKind.NO_ORDER)
    elif not answers.take_answer(tx, message, document, replied):
        judge_if_time_is_sure(tx, message)


def _team_talk_before(tx: GameTransaction, message: Message) -> int | None:
    """The relayed words of his team that a message in a chat follows, if it does."""
    if message.channel not in (Channel.TELEGRAM, Channel.FORUM) or not message.phase:
        return None
    sent = (Letter.seat == message.seat, Letter.phase_id == message.phase.id, Letter.status == Delivery.SENT)
    latest = select(Letter).where(*sent).order_by(Letter.id.desc()).limit(1)
    relay = tx.session.scalar(latest.where(Letter.kind == LetterKind.ROOM))
    if relay and (message.stamp - relay.created_at < TALK_GOES_ON or relay is tx.session.scalar(latest)):
        return relay.id
    return None


def _last_words(tx: GameTransaction, message: Message, document: Document, signed_as: str) -> str | None:
    """Only what he himself has headed as such, and of a letter nothing that might be its signature."""
    if not (message.seat and message.proof and may_say_last_words(tx, message.seat)):
        return None
    words = last_words_in(document.text)
    return split_signature(words, signed_as)[0] if words and message.channel == Channel.MAIL else words


def _publish_last_words(tx: GameTransaction, message: Message, seat: Seat, words: str) -> None:
    try:
        take_last_words(tx, seat, words)
        text = phrase("mail/replies", "last_words", words=words, has_move=tx.may_move(seat))
    except PlayError as refusal:
        text = str(refusal)
    message.mark(Status.CLOSED, Reason.LAST_WORDS)
    tell(tx, message, LetterKind.RECEIPT, text)
