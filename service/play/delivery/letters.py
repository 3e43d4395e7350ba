"""Sends a mailbox's letters, the most needed first and within its daily limit."""

import logging
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, bindparam, func, select, update
from sqlalchemy.exc import OperationalError
from sqlalchemy.orm import Session

from service.failures import log_failure
from service.mail.check import explain
from service.mail.ports import MailError, MailFault, Outgoing
from service.play.core.transaction import GameTransaction
from service.play.core.world import World
from service.play.delivery.envelope import Envelopes
from service.play.flow import source_health
from service.play.orders.excuses import excuse_if_never_told
from service.play.outgoing import outbox
from service.play.outgoing.alarms import clear_alarm, raise_alarm
from service.store.database import lock_game
from service.store.models import Delivery, Letter, Mailbox, Phase

log = logging.getLogger(__name__)

# The share of the daily limit that may be used up before letters of each priority have to wait.
SHARE = {outbox.URGENT: 1.0, outbox.REPLY: 0.8, outbox.SPARE: 0.6}
BATCH = 24
FRESH_SECONDS = 1  # After this the rest of a batch is composed again: the game may have changed.
ATTEMPTS = 12  # With the back-off, about an hour.
ONE_LETTER = (MailFault.LETTER_DEFERRED, MailFault.LETTER_REFUSED)
PASSING = (MailFault.UNREACHABLE, MailFault.TIMEOUT, MailFault.SERVER)

MARK_SENT = (
    update(Letter)
    .where(Letter.id == bindparam("letter"))
    .values(status=Delivery.SENT, sent_at=bindparam("now"))
)
OTHER_OPENING = (
    select(Letter.id)
    .where(
        Letter.phase_id == bindparam("phase"),
        Letter.id != bindparam("letter"),
        Letter.opens_phase,
        Letter.status == Delivery.PENDING,
    )
    .limit(1)
)


def mailboxes_with_letters(world: World) -> list[int]:
    now = world.now()
    waiting = select(Letter.id).where(
        Letter.status == Delivery.PENDING, Letter.mailbox_id == Mailbox.id, Letter.send_at <= now
    )
    ready = select(Mailbox.id).where(Mailbox.send_at.is_(None) | (Mailbox.send_at <= now), waiting.exists())
    with world.db.read() as session:
        return list(session.scalars(ready))


@dataclass(frozen=True)
class Parcel:
    letter: Letter
    outgoing: Outgoing | None  # None: it could not be composed.
    told: datetime | None  # The deadline that it gives, if it opens a phase.


def send_letters(world: World, mailbox_id: int, stopping: Callable[[], bool] = lambda: False) -> None:
    with world.db.claim(f"smtp-{mailbox_id}") as ours:
        while ours and not stopping() and _send_batch(world, mailbox_id):
            pass


def _send_batch(world: World, mailbox_id: int) -> bool:
    """Whether there may be more to send."""
    now, began = world.now(), time.monotonic()
    with world.db.read() as session:
        mailbox = session.get_one(Mailbox, mailbox_id)
        due = select(Letter).where(*_due(mailbox_id, now)).order_by(Letter.priority, Letter.id)
        letters = session.scalars(due.limit(BATCH)).all()
        if not letters or (mailbox.send_at and mailbox.send_at > now):
            return False
        envelopes = Envelopes(session, now, mailbox.address)
        parcels = [_pack(envelopes, letter) for letter in _within_limit(session, mailbox, letters, now)]
    if not parcels:
        _postpone(world, mailbox_id, letters[0].priority)
    for parcel in parcels:
        if not _send(world, mailbox, parcel):
            return False
        if time.monotonic() - began > FRESH_SECONDS:
            break
    return True


def _due(mailbox_id: int, now: datetime) -> tuple[ColumnElement[bool], ...]:
    return Letter.status == Delivery.PENDING, Letter.mailbox_id == mailbox_id, Letter.send_at <= now


def _within_limit(
    session: Session, mailbox: Mailbox, letters: Sequence[Letter], now: datetime
) -> Sequence[Letter]:
    if not (limit := mailbox.daily_limit):
        return letters
    today = (Letter.mailbox_id == mailbox.id, Letter.sent_at.between(now - timedelta(days=1), now))
    sent = session.scalars(select(func.count()).where(*today)).one()
    return [
        letter for used, letter in enumerate(letters, start=sent) if used < limit * SHARE[letter.priority]
    ]


def _pack(envelopes: Envelopes, letter: Letter) -> Parcel:
    try:
        outgoing = envelopes.address(letter)
    except OperationalError:
        raise
    except Exception as error:  # One broken game must not hold up the mailbox's other games.
        log_failure(f"composing letter {letter.id}", error)
        outgoing = None
    return Parcel(letter, outgoing, letter.phase.deadline if letter.opens_phase and letter.phase else None)


def _send(world: World, mailbox: Mailbox, parcel: Parcel) -> bool:
    """Whether the mailbox works."""
    letter, connections = parcel.letter, world.connections
    try:
        if parcel.outgoing is None:
            raise MailError(MailFault.LETTER_REFUSED, "smtp")
        if letter.token not in connections.handed_over:
            connections.sender(mailbox).send(parcel.outgoing)
            connections.handed_over.add(letter.token)
    except MailError as error:
        log.warning("mailbox %d, letter %d: %s", mailbox.id, letter.id, error)
        why = explain(error, connections.account(mailbox))
        if error.fault in ONE_LETTER:
            _note_refusal(world, letter, error, why)
        else:
            _note_outage(world, mailbox.id, error, why)
        return error.fault in ONE_LETTER
    _note_sent(world, mailbox, parcel)
    connections.handed_over.discard(letter.token)
    log.info("mailbox %d: letter %d sent", mailbox.id, letter.id)
    return True


def _postpone(world: World, mailbox_id: int, priority: int) -> None:
    with world.db.write() as session:
        mailbox, now = session.get_one(Mailbox, mailbox_id), world.now()
        waiting = update(Letter).where(*_due(mailbox_id, now), Letter.priority >= priority)
        session.execute(waiting.values(send_at=now + source_health.LONGEST_PAUSE))
        facts = {"limit": mailbox.daily_limit, "urgent": priority == outbox.URGENT}
        raise_alarm(session, now, mailbox.master, "limit", "limit", **facts)


def _note_sent(world: World, mailbox: Mailbox, parcel: Parcel) -> None:
    letter = parcel.letter
    with world.db.write(durable=False) as session:
        # This runs for every letter, and plain statements cost a third of what loaded rows do.
        now, connection = world.now(), session.connection()
        if parcel.told and letter.phase:
            _note_told(session, now, letter, letter.phase, parcel.told)
        connection.execute(MARK_SENT, {"letter": letter.id, "now": now})
        was_postponed = letter.priority != outbox.URGENT and letter.send_at > letter.created_at
        if mailbox.send_failures or was_postponed:
            mailbox.send_failures = 0  # For the rest of the batch.
            stored = session.get_one(Mailbox, mailbox.id)
            stored.send_at, stored.send_failures = None, 0
            for topic in ("smtp", "limit") if was_postponed else ("smtp",):
                clear_alarm(session, now, stored.master, topic)


def _note_told(session: Session, now: datetime, letter: Letter, phase: Phase, deadline: datetime) -> None:
    """The first opening letter records the deadline that it gave; the last lets the clock start."""
    last = not session.connection().scalar(OTHER_OPENING, {"phase": phase.id, "letter": letter.id})
    if last or not phase.told_deadline:
        game = lock_game(session, phase.game_id)
        game.wake_at = now if last else game.wake_at
        stored = session.get_one(Phase, phase.id)
        phase.told_deadline = stored.told_deadline = stored.told_deadline or deadline


def _note_outage(world: World, mailbox_id: int, error: MailError, why: str) -> None:
    with world.db.write() as session:
        mailbox, now = session.get_one(Mailbox, mailbox_id), world.now()
        mailbox.send_failures += 1
        pause = error.retry_after or (None if error.fault in PASSING else source_health.LONGEST_PAUSE)
        mailbox.send_at = now + source_health.back_off(mailbox.send_failures, pause)
        if error.fault not in PASSING or mailbox.send_failures >= source_health.FAILURES_BEFORE_ALARM:
            raise_alarm(session, now, mailbox.master, "smtp", "smtp", why=why)


def _note_refusal(world: World, letter: Letter, error: MailError, why: str) -> None:
    with world.db.write() as session:
        now = world.now()
        game = lock_game(session, letter.game_id) if letter.game_id else None
        letter = session.get_one(Letter, letter.id)
        letter.attempts += 1
        letter.send_at = now + source_health.back_off(letter.attempts)
        if error.fault == MailFault.LETTER_DEFERRED and letter.attempts < ATTEMPTS:
            return
        letter.status = Delivery.FAILED
        if game and (seat := letter.seat):
            game.wake_at = now
            raise_alarm(session, now, game, f"unreachable-{seat.id}", "undelivered", name=seat.name, why=why)
            excuse_if_never_told(GameTransaction(session, game, now), letter)
