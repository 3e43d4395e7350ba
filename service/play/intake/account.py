"""Fetches an account. Its messages are stored with the cursor first, and read afterwards."""

import hashlib
import logging
from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from service.play.core.sources import contacts_on, served_by
from service.play.core.world import World
from service.play.intake import source_health
from service.play.intake.account_message import EDIT, read_arrival
from service.play.intake.unreadable import held_if_it_fails
from service.play.outgoing.alarms import account_topic, clear_alarm, raise_alarm
from service.private_channel import Arrival, Batch, ChannelError, ChannelFault
from service.store.models import (
    Account,
    Channel,
    Contact,
    Game,
    GameStatus,
    Message,
    PostVersion,
    Seat,
    Status,
)

log = logging.getLogger(__name__)

POLL = timedelta(seconds=30)  # A mailbox's IDLE watches only the inbox; this finds what went to spam.
FORUM_POLL = timedelta(minutes=1)
MINUTE = timedelta(minutes=1)


def fetch_account(world: World, account_id: int) -> None:
    """Call it under the claim of the account's `source_name`."""
    with world.db.write(durable=False) as session:
        account, began = session.get_one(Account, account_id), world.now()
        # Now, so that a request made during the fetch is not overwritten.
        account.poll_at = began + (FORUM_POLL if account.channel == Channel.FORUM else POLL)
        senders = _players_on(session, account) if account.channel == Channel.FORUM else []
        since = _forum_read_since(session, account) if senders else account.connected_at
    if not account.active or (account.channel == Channel.FORUM and not senders):
        return  # Between games we leave the forum alone.
    channel = world.connections.fetching(account)
    batch = Batch((), account.cursor, complete=False)
    try:
        while not batch.complete:
            batch = channel.fetch(batch.cursor, since, senders)
            if batch.lost_since:  # Before the cursor moves, so that a crash does not hide it.
                source_health.note_loss(world, account, batch.lost_since)
            if batch.arrivals or batch.cursor != account.cursor:
                _store(world, account, batch)
    except ChannelError as error:
        _note_failure(world, account_id, error)
        return
    if not batch.outage:
        source_health.note_recovery(world, account)
    _read_new(world, account)
    if batch.outage:
        _note_failure(world, account_id, ChannelError(ChannelFault.NEEDS_MASTER, batch.outage))
    else:
        _note_success(world, account_id, began, batch)
        source_health.wake_overdue(world, account)


def _players_on(session: Session, account: Account) -> list[str]:
    players = select(Contact.address).join(Contact.seat).join(Seat.game).where(contacts_on(account))
    in_play = Game.status.in_((GameStatus.DEALT, GameStatus.RUNNING))
    return [address for address in session.scalars(players.where(in_play).distinct()) if address]


def _forum_read_since(session: Session, account: Account) -> datetime:
    """What members wrote to the master between games is his own affair."""
    in_play = select(Game.created_at).where(
        served_by(account), Game.status.in_((GameStatus.DEALT, GameStatus.RUNNING))
    )
    return max(account.connected_at, min(session.scalars(in_play), default=account.connected_at))


def _store(world: World, fetched: Account, batch: Batch) -> None:
    with world.db.write() as session:
        account, now = session.get_one(Account, fetched.id), world.now()
        if account.connected_at != fetched.connected_at:
            return  # The master has changed it meanwhile, and this cursor is the old one's.
        keyed = {_key(session, account, arrival): arrival for arrival in batch.arrivals}
        stored = select(Message.key).where(Message.source == account.source_name, Message.key.in_(keyed))
        known = set(session.scalars(stored))
        session.add_all(_message(account, key, new, now) for key, new in keyed.items() if key not in known)
        account.cursor = batch.cursor


def _key(session: Session, account: Account, arrival: Arrival) -> str:
    digest = hashlib.sha256(arrival.raw).hexdigest()[:40]
    if arrival.key is None:
        return f"{digest}-{arrival.stamp.timestamp():.0f}"
    first = select(Message.raw).where(Message.source == account.source_name, Message.key == arrival.key)
    return arrival.key if session.scalar(first) in (None, arrival.raw) else f"{arrival.key}{EDIT}{digest}"


def _message(account: Account, key: str, arrival: Arrival, now: datetime) -> Message:
    stamp, looked = arrival.stamp, account.read_through
    if arrival.to_the_minute and looked and stamp < looked < stamp + MINUTE:
        stamp = looked  # It came after our last look, which lacked it.
    message = Message(
        source=account.source_name,
        key=key,
        channel=account.channel,
        stamp=now if EDIT in key else stamp,
        seen_at=now,
        raw=arrival.raw,
        posted_at=arrival.stamp,
        to_the_minute=arrival.to_the_minute,
    )
    if arrival.edited and EDIT not in key:
        message.versions = [PostVersion(body="", markup="plain", seen_at=now, edited_at=now, unread=False)]
    return message


def _read_new(world: World, account: Account) -> None:
    new = select(Message.id).where(Message.source == account.source_name, Message.status == Status.NEW)
    with world.db.read() as session:
        message_ids = session.scalars(new.order_by(Message.stamp, Message.id)).all()
    for message_id in message_ids:
        with held_if_it_fails(world, message_id):
            read_arrival(world, account, message_id)


def _note_success(world: World, account_id: int, began: datetime, batch: Batch) -> None:
    with world.db.write(durable=False) as session:
        account, now = session.get_one(Account, account_id), world.now()
        if account.failures:
            clear_alarm(session, now, account.master, account_topic(account, "fetch"))
        account.read_through, account.failing_since, account.failures = began, None, 0
        topic = account_topic(account, "withheld")
        if batch.withheld:
            account.withheld_at = max(stamp or account.withheld_at or now for stamp in batch.withheld)
            raise_alarm(session, now, account.master, topic, "withheld", count=len(batch.withheld))
        elif account.withheld_at:
            account.withheld_at = None
            clear_alarm(session, now, account.master, topic)


def _note_failure(world: World, account_id: int, error: ChannelError) -> None:
    log.warning("account %d: fetching: %s", account_id, error.__cause__ or error)
    with world.db.write() as session:
        account, now = session.get_one(Account, account_id), world.now()
        hopeless = error.fault == ChannelFault.NEEDS_MASTER
        source_health.note_failure(
            account, now, error.retry_after or (source_health.LONGEST_PAUSE * hopeless)
        )
        if account.active and (hopeless or account.failures >= source_health.FAILURES_BEFORE_ALARM):
            topic = account_topic(account, "fetch")
            raise_alarm(session, now, account.master, topic, "cannot_fetch", account=account, why=error.why)
