"""A player's short answer to our question completes his first message, and that one's stamp counts."""

from dataclasses import replace

from parsers.answers import yes_or_no
from parsers.document import Document
from parsers.reading import Context, Reading
from service.play.core.transaction import GameTransaction
from service.play.intake.judge import hold, judge
from service.play.orders.held import open_doubts
from service.play.orders.timing import timing
from service.play.outgoing import outbox
from service.play.outgoing.alarms import raise_alarm
from service.store.json_columns import dump_reading, load_reading
from service.store.models import Channel, Letter, LetterKind, Message, Proof, Reason, Status
from service.texts.render import phrase

YES_OR_NO = (Reason.UNVERIFIED, Reason.BARE_NAME, Reason.IN_ROOM)
INVITING = (LetterKind.OPENING, LetterKind.REMINDER)  # A reply to one of these is a new order.


def take_answer(
    tx: GameTransaction, answer: Message, document: Document, context: Context, replied: Letter | None
) -> bool:
    """Whether the message was an answer, and has been dealt with."""
    own = load_reading(answer.reading)
    asked = _asked(tx, answer, replied)
    if asked is None or (own.status == "clear" and own.explicit):
        return False
    pending = load_reading(asked.reading)
    if asked.reason in YES_OR_NO:
        agreed = yes_or_no(document.text)
        if agreed is None:
            return False
        if agreed:
            asked.proof = asked.proof or Proof.ANSWER
            accept_answer(tx, asked, pending, answer)
        else:
            disown(tx, asked, answer)
    else:
        kind = asked.phase.kind if asked.phase else context.phase
        completed = tx.reader.complete(pending, document, replace(context, phase=kind))
        if completed is None or pending.conditional:
            return False
        asked.reading = dump_reading(
            replace(completed, text=pending.text, marks=pending.marks, bold=pending.bold)
        )
        accept_answer(tx, asked, completed, answer)
    answer.mark(Status.CLOSED, Reason.ANSWER)
    return True


def accept_answer(tx: GameTransaction, asked: Message, reading: Reading, answer: Message) -> None:
    phases = [timing(tx, asked, order.action)[1] for order in reading.orders]
    if any(
        phase and tx.on_time(asked.stamp, phase) and not tx.on_time(answer.stamp, phase) for phase in phases
    ):
        hold(tx, asked, Reason.LATE_ANSWER, LetterKind.RECEIPT)
    else:
        judge(tx, asked)


def disown(tx: GameTransaction, asked: Message, answer: Message) -> None:
    forged = not asked.proof
    asked.mark(Status.REJECTED, Reason.DISOWNED)
    outbox.reply(tx, answer, LetterKind.RECEIPT, phrase("mail/replies", "disowned", forged=forged))
    if forged and asked.seat:
        raise_alarm(tx.session, tx.now, tx.game, f"forged-{asked.seat.id}", "forged", name=asked.seat.name)


def _asked(tx: GameTransaction, answer: Message, replied: Letter | None) -> Message | None:
    if answer.channel == Channel.MASTER:
        return None
    waiting = [
        message
        for message in open_doubts(tx)
        if message.seat is answer.seat and message.reason in (*YES_OR_NO, Reason.UNSURE)
    ]
    if replied and replied.answers in waiting:
        return replied.answers
    # Anyone can forge a letter at any moment, so a «да» vouches only for the question that it replies to.
    own = [m for m in waiting if m.reason != Reason.UNVERIFIED and m.phase is answer.phase]
    if not own or (replied and replied.kind in INVITING and replied.created_at > own[-1].seen_at):
        return None
    return own[-1]
