"""The one queue: sends an account's letters, the most needed first and within its daily limit."""

import logging
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from urllib.parse import urlsplit

from sqlalchemy import ColumnElement, bindparam, func, select, update
from sqlalchemy.exc import OperationalError
from sqlalchemy.orm import Session

from service.failures import log_failure
from service.play.core.sources import served_by
from service.play.core.world import World
from service.play.delivery import send_failures
from service.play.delivery.envelope import Envelopes
from service.play.intake import source_health
from service.play.outgoing import outbox
from service.play.outgoing.alarms import account_topic, clear_alarm, raise_alarm
from service.private_channel import ChannelError, Parcel
from service.store.database import lock_game
from service.store.models import (
    Account,
    Channel,
    Delivery,
    Game,
    GameStatus,
    Letter,
    Phase,
    Post,
    Seat,
    Thread,
)

log = logging.getLogger(__name__)

# The share of the daily limit that may be used up before letters of each priority have to wait.
SHARE = {outbox.URGENT: 1.0, outbox.REPLY: 0.8, outbox.SPARE: 0.6}
RESERVE_A_SEAT = 2  # Whatever the shares leave, a day's and a night's opening letters must still go.
BATCH = 24
FRESH_SECONDS = 1  # After this the rest of a batch is composed again: the game may have changed.

MARK_SENT = (
    update(Letter)
    .where(Letter.id == bindparam("letter"))
    .values(status=Delivery.SENT, sent_at=bindparam("now"), sent_as=bindparam("ids"))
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


@dataclass(frozen=True)
class ComposedLetter:
    letter: Letter
    parcel: Parcel | None  # None: it has no address on this account any more, or could not be composed.
    told: datetime | None = None  # The deadline that it gives, if it opens a phase.
    broken: bool = False


def accounts_with_letters(world: World) -> list[int]:
    now = world.now()
    waiting = select(Letter.id).where(
        Letter.status == Delivery.PENDING, Letter.account_id == Account.id, Letter.send_at <= now
    )
    with world.db.read() as session:
        accounts = session.scalars(select(Account).where(waiting.exists())).all()
        return [account.id for account in accounts if _may_send(session, account, now)]


def send_letters(world: World, account_id: int, stopping: Callable[[], bool] = lambda: False) -> None:
    with world.db.claim(f"send-{account_id}") as ours:
        while ours and not stopping() and _send_batch(world, account_id):
            pass


def _may_send(session: Session, account: Account, now: datetime) -> bool:
    if not account.active or (account.send_at and account.send_at > now):
        return False
    if account.channel != Channel.FORUM:
        return True
    # A forum has one flood limit for posts and messages, and the morning's post comes first.
    posting = select(Thread.url).join(Post.thread).join(Game, Game.id == Thread.game_id)
    waiting = (Post.status == Delivery.PENDING, Thread.active, Game.master_id == account.master_id)
    sites = {urlsplit(url).netloc for url in session.scalars(posting.where(*waiting)) if url}
    return urlsplit(account.settings["url"]).netloc not in sites


def _send_batch(world: World, account_id: int) -> bool:
    """Whether there may be more to send."""
    now, began = world.now(), time.monotonic()
    with world.db.read() as session:
        account = session.get_one(Account, account_id)
        due = select(Letter).where(*_due(account_id, now)).order_by(Letter.priority, Letter.id)
        letters = session.scalars(due.limit(BATCH)).all()
        if not letters or not _may_send(session, account, now):
            return False
        envelopes = Envelopes(session, now, account)
        batch = [_pack(envelopes, letter) for letter in _within_limit(session, account, letters, now)]
    if not batch:
        _postpone(world, account_id, letters[0].priority)
    for packed in batch:
        if not _send(world, account, packed) or time.monotonic() - began > FRESH_SECONDS:
            break
    return True


def _due(account_id: int, now: datetime) -> tuple[ColumnElement[bool], ...]:
    return Letter.status == Delivery.PENDING, Letter.account_id == account_id, Letter.send_at <= now


def _within_limit(
    session: Session, account: Account, letters: Sequence[Letter], now: datetime
) -> Sequence[Letter]:
    if not (limit := account.daily_limit):
        return letters
    today = (Letter.account_id == account.id, Letter.sent_at.between(now - timedelta(days=1), now))
    sent = session.scalars(select(func.count()).where(*today)).one()
    in_play = (served_by(account), Game.status.in_((GameStatus.DEALT, GameStatus.RUNNING)))
    seats = session.scalars(select(func.count(Seat.id)).join(Seat.game).where(*in_play)).one()
    unreserved = max(limit / 2, limit - RESERVE_A_SEAT * seats)
    return [
        letter
        for used, letter in enumerate(letters, start=sent)
        if used < limit * SHARE[letter.priority] and (letter.priority == outbox.URGENT or used < unreserved)
    ]


def _pack(envelopes: Envelopes, letter: Letter) -> ComposedLetter:
    try:
        told = letter.phase.deadline if letter.opens_phase and letter.phase else None
        return ComposedLetter(letter, envelopes.address(letter), told)
    except OperationalError:
        raise
    except Exception as error:  # One broken game must not hold up the account's other games.
        log_failure(f"composing letter {letter.id}", error)
        return ComposedLetter(letter, None, broken=True)


def _send(world: World, account: Account, packed: ComposedLetter) -> bool:
    """Whether all went well, so that the rest of the batch still holds."""
    letter, handed_over = packed.letter, world.connections.handed_over
    if packed.parcel is None:
        (send_failures.put_off if packed.broken else send_failures.send_another_way)(world, letter.id)
        return True
    try:
        if letter.token not in handed_over:
            _note_try(world, account, letter)
            handed_over[letter.token] = world.connections.sending(account).send(packed.parcel)
    except ChannelError as error:
        log.warning("account %d, letter %d: %s", account.id, letter.id, error.__cause__ or error)
        send_failures.note_failure(world, account.id, letter, error)
        return False
    _note_sent(world, account, packed, handed_over[letter.token])
    del handed_over[letter.token]
    log.info("account %d: letter %d sent", account.id, letter.id)
    return True


def _postpone(world: World, account_id: int, priority: int) -> None:
    with world.db.write() as session:
        account, now = session.get_one(Account, account_id), world.now()
        waiting = update(Letter).where(*_due(account_id, now), Letter.priority >= priority)
        session.execute(waiting.values(send_at=now + source_health.LONGEST_PAUSE))
        facts = {"limit": account.daily_limit, "urgent": priority == outbox.URGENT}
        raise_alarm(session, now, account.master, account_topic(account, "limit"), "limit", **facts)


def _note_try(world: World, account: Account, letter: Letter) -> None:
    """Only a forum has a folder of sent messages, in which a try that a crash cut short can be found."""
    if account.channel == Channel.FORUM and not letter.tried_at:
        with world.db.write() as session:
            session.get_one(Letter, letter.id).tried_at = world.now()


def _note_sent(world: World, account: Account, packed: ComposedLetter, ids: tuple[str, ...]) -> None:
    letter = packed.letter
    with world.db.write(durable=False) as session:
        # This runs for every letter, and plain statements cost a third of what loaded rows do.
        now, connection = world.now(), session.connection()
        if packed.told and letter.phase:
            _note_told(session, now, letter, letter.phase, packed.told)
        connection.execute(MARK_SENT, {"letter": letter.id, "now": now, "ids": list(ids)})
        was_postponed = letter.priority != outbox.URGENT and letter.send_at > letter.created_at
        if account.send_failures or account.suspicions or was_postponed:
            account.send_failures = account.suspicions = 0  # For the rest of the batch.
            stored = session.get_one(Account, account.id)
            stored.send_at, stored.send_failures, stored.suspicions = None, 0, 0
            clear_alarm(session, now, stored.master, account_topic(stored, "send"))
            if was_postponed:
                clear_alarm(session, now, stored.master, account_topic(stored, "limit"))


def _note_told(session: Session, now: datetime, letter: Letter, phase: Phase, deadline: datetime) -> None:
    """The first opening letter records the deadline that it gave; the last lets the clock start."""
    last = not session.connection().scalar(OTHER_OPENING, {"phase": phase.id, "letter": letter.id})
    if last or not phase.told_deadline:
        game = lock_game(session, phase.game_id)
        game.wake_at = now if last else game.wake_at
        stored = session.get_one(Phase, phase.id)
        phase.told_deadline = stored.told_deadline = stored.told_deadline or deadline
