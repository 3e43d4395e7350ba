"""A question is a held message that its writer can settle himself.

It opens with `ask`. While it is open, his replies are answers to it (see `answers`). It closes when he
settles or declines it, when he gives a newer clear order, when the master decides, or with its outcome.
"""

from dataclasses import dataclass
from typing import Literal

from sqlalchemy import select

from engine.orders import Slot
from parsers.reading import Reading
from service.play.core.transaction import GameTransaction
from service.play.intake.replies import excerpt, tell
from service.play.orders.held import in_doubt, open_doubts
from service.play.orders.receipts import all_accepted, orders_in_force
from service.play.orders.timing import timing
from service.private_channel import Button
from service.store.json_columns import load_reading
from service.store.models import Channel, Letter, LetterKind, Message, Phase, Reason, Seat, Status
from service.texts import doubts
from service.texts.render import phrase

YES_OR_NO = (Reason.UNVERIFIED, Reason.BARE_NAME, Reason.IN_ROOM, Reason.AMID_TEAM_TALK)
ASKED = (Reason.UNSURE, *YES_OR_NO)
ASKING = (LetterKind.QUESTION, LetterKind.UNVERIFIED)

Aim = tuple[Slot, Phase | None]
Repeat = Literal["not_understood", "after_talk", "after_answer"]


@dataclass(frozen=True)
class Question:
    message: Message
    letter: Letter  # The latest that put it.
    buttons: tuple[Button, ...]

    @property
    def text(self) -> str:
        return self.letter.text


def ask(tx: GameTransaction, message: Message, reason: Reason, *, again: Repeat | None = None) -> None:
    """`again` is why it is put once more."""
    message.mark(Status.HELD, reason)
    if message.proof and not again:
        _close_replaced(tx, message)
    text = wording(tx, message)
    if again:
        text = phrase("mail/questions", again, question=text)
    tell(tx, message, LetterKind.QUESTION, text, buttons_for(tx, message))


def wording(tx: GameTransaction, message: Message) -> str:
    assert message.reason is not None
    reading = load_reading(message.reading)
    return phrase(
        "mail/questions",
        message.reason,
        excerpt=excerpt(message),
        public=not message.private,
        chat=message.channel == Channel.TELEGRAM,
        withdraws=any(tx.rules.actions[order.action].withdraws for order in reading.orders),
        orders=[tx.narrator.order(order) for order in reading.orders] if reading.status == "clear" else [],
        conditional=reading.conditional,
        reasons=doubts.explain(reading, tx.narrator),
        question=doubts.question(reading, tx.narrator),
    )


def is_open(tx: GameTransaction, message: Message) -> bool:
    return message.reason in ASKED and in_doubt(tx, message)


def asked_of(tx: GameTransaction, seat: Seat) -> list[Message]:
    """The oldest first."""
    return open_doubts(tx, Message.seat_id == seat.id, Message.reason.in_(ASKED))


def open_questions(tx: GameTransaction, seat: Seat) -> list[Question]:
    """For his own pages. An unproved letter is left out: it may be a forger's, or about another game."""
    asked = {
        message.id: message for message in asked_of(tx, seat) if message.proof and not message.by_predecessor
    }
    letters = select(Letter).where(Letter.answers_id.in_(asked), Letter.kind == LetterKind.QUESTION)
    latest = {letter.answers_id: letter for letter in tx.session.scalars(letters.order_by(Letter.id))}
    return [
        Question(message, latest[message.id], buttons_for(tx, message))
        for message in asked.values()
        if message.id in latest and not load_reading(message.reading).conditional
    ]


def buttons_for(tx: GameTransaction, message: Message) -> tuple[Button, ...]:
    reading, no = load_reading(message.reading), phrase("mail/questions", "no")
    if message.reason == Reason.UNSURE and reading.conditional:
        return ()
    if message.reason in YES_OR_NO or len(reading.candidates) == 1:
        yes = phrase("mail/questions", "yes")
        return Button(yes.capitalize(), yes), Button(no.capitalize(), no)
    numbered = (
        Button(f"{number}. {'; '.join(map(tx.narrator.order, orders))}", str(number))
        for number, orders in enumerate(reading.candidates, start=1)
    )
    return *numbered, Button(phrase("mail/questions", "no_such_order"), no)


def close_overtaken(tx: GameTransaction, newer: Message) -> None:
    """An earlier question no longer matters once he has clearly filled the slots that it was about."""
    assert newer.seat is not None
    earlier = [asked for asked in asked_of(tx, newer.seat) if asked.stamp <= newer.stamp]
    if not earlier:
        return
    rows = [row for row in newer.orders if row.phase_id is None or all_accepted(tx, [row])]
    filled = {_aim(tx, newer, row.parts[0]) for row in rows}
    for asked in earlier:
        if filled and is_covered(tx, asked, filled):
            asked.mark(Status.CLOSED, Reason.OVERTAKEN)


def _close_replaced(tx: GameTransaction, newer: Message) -> None:
    """One question a slot, unless the older may be the only order that he has meant to give there."""
    assert newer.seat is not None
    slots = aims(tx, newer)
    for asked in asked_of(tx, newer.seat):
        if asked is newer or not asked.proof or asked.stamp > newer.stamp or not is_covered(tx, asked, slots):
            continue
        filled = {tx.slot(order) for order in orders_in_force(tx, newer.seat)}
        if asked.reason in YES_OR_NO or {slot for slot, _ in aims(tx, asked)} <= filled:
            asked.mark(Status.CLOSED, Reason.OVERTAKEN)


def aims(tx: GameTransaction, message: Message) -> set[Aim]:
    return {_aim(tx, message, action) for action in load_reading(message.reading).about}


def is_covered(tx: GameTransaction, asked: Message, slots: set[Aim]) -> bool:
    """Whether orders in these slots would settle the question, on some reading of its message."""
    reading = load_reading(asked.reading)
    if not reading.about:
        return any(phase is asked.phase for _, phase in slots)
    return any({_aim(tx, asked, action) for action in actions} <= slots for actions in _versions(reading))


def _versions(reading: Reading) -> list[tuple[str, ...]]:
    """The actions of each way to read it."""
    sketches = filter(None, reading.sketches or reading.candidates)
    return [tuple(order.action for order in sketch) for sketch in sketches] or [reading.about]


def _aim(tx: GameTransaction, message: Message, action: str) -> Aim:
    return tx.rules.actions[action].slot, timing(tx, message, action)[1]
