"""Puts letters and posts in the outbox, in the transaction of whatever caused them."""

import secrets
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import func, select, update
from sqlalchemy.orm import Session

from service.play.core import codes
from service.play.core.sources import routes_to
from service.play.core.transaction import GameTransaction, phase_title
from service.play.outgoing.sent_before_restore import skip_if_sent
from service.private_channel import Button
from service.store.models import (
    Account,
    Channel,
    Delivery,
    Letter,
    LetterKind,
    Master,
    Message,
    Phase,
    Post,
    Purpose,
    Seat,
)
from service.texts.render import phrase, render

URGENT, REPLY, SPARE = range(3)
PRIORITY = {
    **dict.fromkeys(
        (LetterKind.CARD, LetterKind.OPENING, LetterKind.RESULT, LetterKind.NOTICE, LetterKind.ALERT), URGENT
    ),
    **dict.fromkeys((LetterKind.REMINDER, LetterKind.ROOM), SPARE),
}
# How many letters of a kind one seat is sent in a day. The rest are only on his page, so a flood or
# a forger cannot use up the mailbox's daily limit, and a loop with an auto-responder runs dry.
ALLOWANCE = {
    LetterKind.RECEIPT: 12,
    LetterKind.QUESTION: 8,
    LetterKind.NO_ORDER: 6,
    LetterKind.UNVERIFIED: 3,
    LetterKind.WHICH_GAME: 12,
    LetterKind.PARTNER: 8,
    LetterKind.ROOM: 20,
    LetterKind.WITHHELD: 10,
}
CHAT_FACTOR = 20  # A chat has no daily limit, and its messages are short and many.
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
    """A letter to a player. It shows on his page too, which is all that happens where he has no contact."""
    routes, phase = routes_to(seat, tx.now), _current(tx)
    if opens_phase and not routes:  # It may have opened again. If not, the failure excuses him.
        routes = routes_to(seat, tx.now, closed_too=True)
    where_he_wrote = (account for account in routes if answers and answers.source == account.source_name)
    account = next(where_he_wrote, next(iter(routes), None))
    send_at = _earliest(tx, seat, kind, account) if account else None
    letter = Letter(
        token=_token(tx, cause and f"{cause}/{kind}/{seat.number}"),
        status=Delivery.PENDING if send_at else Delivery.KEPT,
        account_id=account and account.id,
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
    if message.seat and message.by_predecessor:
        if stands:
            write(tx, message.seat, LetterKind.NOTICE, phrase("mail/substitute", "decided"), stands=stands)
    elif message.seat:
        tx.session.flush()
        earlier = tx.session.scalars(select(func.count()).where(Letter.answers_id == message.id)).one()
        cause = f"{message.source}/{message.key}/{earlier}"
        write(tx, message.seat, kind, text, cause=cause, answers=message, stands=stands, buttons=buttons)


def write_to_address(
    session: Session, master: Master, now: datetime, to: str, subject: str, text: str
) -> None:
    if master.mailbox:
        write_outside_games(session, master.mailbox, now, to, subject, text)


def write_outside_games(
    session: Session, account: Account, now: datetime, to: str, subject: str, text: str
) -> None:
    """To someone who has no seat. It waits whenever the games' own letters need the daily limit."""
    letter = Letter(token=secrets.token_hex(12), to=to, kind=LetterKind.NOTICE, topic=subject, text=text)
    letter.priority, letter.created_at = SPARE, now
    letter.route(account, now)
    session.add(letter)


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


def _earliest(tx: GameTransaction, seat: Seat, kind: LetterKind, account: Account) -> datetime | None:
    if kind not in ALLOWANCE:
        return tx.now
    today = select(Letter).where(
        Letter.seat_id == seat.id,
        Letter.created_at > tx.now - timedelta(days=1),
        Letter.kind == kind,
        Letter.account_id == account.id,
        Letter.status.in_((Delivery.PENDING, Delivery.SENT)),
    )
    allowance = ALLOWANCE[kind] * (CHAT_FACTOR if account.channel == Channel.TELEGRAM else 1)
    if tx.session.scalars(today.with_only_columns(func.count())).one() < allowance:
        return tx.now
    if kind not in SLOWED_KINDS:
        return None
    last = tx.session.scalars(today.order_by(Letter.id.desc()).limit(1)).one()
    if last.status == Delivery.PENDING and last.send_at > tx.now:
        last.status = Delivery.KEPT
        return last.send_at
    return max(tx.now, last.send_at + SLOWED)
