"""Puts letters and posts in the outbox, in the transaction of whatever caused them."""

import secrets
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import func, select, update
from sqlalchemy.orm import Session

from service.play.core import codes
from service.play.core.transaction import GameTransaction, phase_title
from service.play.outgoing.sent_before_restore import skip_if_sent
from service.private_channel import Button
from service.store.models import Delivery, Letter, LetterKind, Master, Message, Phase, Post, Purpose, Seat
from service.texts.render import phrase, render

URGENT, REPLY, SPARE = range(3)
PRIORITY = {
    **dict.fromkeys(
        (LetterKind.CARD, LetterKind.OPENING, LetterKind.RESULT, LetterKind.NOTICE, LetterKind.ALERT), URGENT
    ),
    **dict.fromkeys((LetterKind.REMINDER, LetterKind.ROOM), SPARE),
}
# How many letters of a kind one seat is mailed in a day. The rest are only on his page, so a flood or
# a forger cannot use up the mailbox's daily limit, and a loop with an auto-responder runs dry.
ALLOWANCE = {
    LetterKind.RECEIPT: 12,
    LetterKind.QUESTION: 8,
    LetterKind.NO_ORDER: 6,
    LetterKind.UNVERIFIED: 3,
    LetterKind.WHICH_GAME: 3,
    LetterKind.PARTNER: 8,
    LetterKind.ROOM: 20,
}
# Of these he still gets the latest one every hour, since it says what stands.
SLOWED_KINDS = (LetterKind.RECEIPT, LetterKind.PARTNER, LetterKind.ROOM)
SLOWED = timedelta(hours=1)
UNSENT = (Delivery.PENDING, Delivery.BY_HAND)


def write(
    tx: GameTransaction,
    seat: Seat,
    kind: LetterKind,
    text: str,
    *,
    cause: str | None = None,
    topic: str | None = None,
    answers: Message | None = None,
    opens_phase: bool = False,
    stands: str = "",
    buttons: Sequence[Button] = (),
) -> None:
    """A letter to a player. It shows on his page too, which is all that happens where there is no mail."""
    mailbox, phase = tx.game.master.mailbox, _current(tx)
    send_at = _earliest(tx, seat, kind) if tx.mails(seat) else None
    letter = Letter(
        token=_token(tx, cause and f"{cause}/{kind}/{seat.number}"),
        status=Delivery.PENDING if send_at else Delivery.KEPT,
        mailbox_id=mailbox and mailbox.id,
        game_id=tx.game.id,
        seat_id=seat.id,
        phase_id=phase and phase.id,
        opens_phase=opens_phase,
        kind=kind,
        priority=PRIORITY.get(kind, REPLY),
        topic=topic or (phase_title(phase) if phase else phrase("mail/topics", "before_start")),
        text=text,
        stands=stands,
        buttons=[[button.label, button.answer] for button in buttons],
        answers=answers,
        created_at=tx.now,
        send_at=send_at or tx.now,
    )
    skip_if_sent(tx, letter, phase)
    tx.session.add(letter)


def reply(
    tx: GameTransaction,
    message: Message,
    kind: LetterKind,
    text: str,
    *,
    stands: str = "",
    buttons: Sequence[Button] = (),
) -> None:
    if message.seat:
        tx.session.flush()
        earlier = tx.session.scalars(select(func.count()).where(Letter.answers_id == message.id)).one()
        cause = f"{message.source}/{message.key}/{earlier}"
        write(tx, message.seat, kind, text, cause=cause, answers=message, stands=stands, buttons=buttons)


def write_to_address(
    session: Session, master: Master, now: datetime, to: str, subject: str, text: str
) -> None:
    """To someone who has no seat. It waits whenever the games' own letters need the daily limit."""
    if master.mailbox:
        session.add(
            Letter(
                token=secrets.token_hex(12),
                mailbox_id=master.mailbox.id,
                to=to,
                kind=LetterKind.NOTICE,
                priority=SPARE,
                topic=subject,
                text=text,
                created_at=now,
                send_at=now,
            )
        )


def post(
    tx: GameTransaction,
    kind: str,
    html: str,
    *,
    cause: str | None = None,
    purpose: Purpose = Purpose.TALK,
    opens_phase: bool = False,
) -> None:
    """A public post. `purpose` is never a private one: nothing is ever written to a private thread."""
    phase = _current(tx)
    row = Post(
        token=_token(tx, cause and f"{cause}/{kind}"),
        game_id=tx.game.id,
        thread_id=tx.thread(purpose).id,
        phase_id=phase and phase.id,
        opens_phase=opens_phase,
        kind=kind,
        html=html,
        created_at=tx.now,
    )
    skip_if_sent(tx, row, phase)
    tx.session.add(row)


def announce(tx: GameTransaction, code: str, **facts: Any) -> None:
    """The same news to the thread and to every living player."""
    text = phrase("notices", code, **facts)
    post(tx, "notice", render("forum/notice.html", text=text))
    for seat in tx.living:
        write(tx, seat, LetterKind.NOTICE, text)


def drop_posts(tx: GameTransaction, *kinds: str) -> None:
    """Outdated posts that have not left."""
    tx.session.execute(
        update(Post)
        .where(Post.game_id == tx.game.id, Post.kind.in_(kinds), Post.status.in_(UNSENT))
        .values(status=Delivery.DROPPED)
    )


def _current(tx: GameTransaction) -> Phase | None:
    return tx.phase if tx.game.phases else None


def _token(tx: GameTransaction, cause: str | None) -> str:
    return codes.token(tx.game.secret, cause or secrets.token_hex())


def _earliest(tx: GameTransaction, seat: Seat, kind: LetterKind) -> datetime | None:
    if kind not in ALLOWANCE:
        return tx.now
    today = select(Letter).where(
        Letter.seat_id == seat.id,
        Letter.created_at > tx.now - timedelta(days=1),
        Letter.kind == kind,
        Letter.status.in_((Delivery.PENDING, Delivery.SENT)),
    )
    letters = tx.session.scalars(today.order_by(Letter.id)).all()
    if len(letters) < ALLOWANCE[kind]:
        return tx.now
    if kind not in SLOWED_KINDS:
        return None
    last = letters[-1]
    if last.status == Delivery.PENDING and last.send_at > tx.now:
        last.status = Delivery.KEPT
        return last.send_at
    return max(tx.now, last.send_at + SLOWED)
