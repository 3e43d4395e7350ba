"""Checks an installation part by part. It sends no letter, writes no post, and moves no game."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any, Literal
from urllib.parse import urlsplit

from sqlalchemy import func, select

from service.forums import faults
from service.forums.messages.channel import ForumMessages
from service.forums.ports import ForumError
from service.mail import check
from service.mail.connection import is_loopback
from service.play.core.world import World
from service.play.flow.outages import SMALL_STEP_BACK
from service.private_channel import ChannelError, Credentials
from service.store.models import (
    Account,
    Alarm,
    Channel,
    Game,
    GameStatus,
    Installation,
    Master,
    Message,
    Thread,
)
from service.telegram.bot_api import Bot
from service.telegram.check import check_bot
from service.texts.render import phrase
from service.upkeep import disk, health
from service.upkeep.copying import is_sound
from service.upkeep.storage_errors import UpkeepError, storage_trouble

Verdict = Literal["fine", "note", "trouble"]

TOLERATED_SKEW = timedelta(seconds=30)
LATEST_STAMPS = 20
NEARLY_FULL = 0.8


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    text: str


def examine(world: World) -> Iterator[tuple[str, list[Finding]]]:
    """Each part's name with what was found. One that fails does not hide the rest."""
    for part, examine_part in PARTS.items():
        try:
            findings = list(examine_part(world))
        except Exception as error:
            if not (trouble := storage_trouble(error, world.data_dir)):
                raise
            findings = [Finding("trouble", str(trouble))]
        yield part, findings


def _found(verdict: Verdict, code: str, **facts: Any) -> Finding:
    return Finding(verdict, phrase("upkeep/findings", code, **facts))


def _settings(world: World) -> Iterator[Finding]:
    with world.db.read() as session:
        url = session.scalars(select(Installation)).one().url
        has_master = session.scalar(select(Master.id).limit(1))
    if is_loopback(urlsplit(url).hostname or ""):
        yield _found("note", "local_address", url=url)
    elif not url.startswith("https://"):
        yield _found("note", "no_https", url=url)
    else:
        yield _found("fine", "address", url=url)
    if not has_master:
        yield _found("note", "no_master")
    if os.name == "posix":
        yield from _permissions(world.data_dir)


def _permissions(folder: Path) -> Iterator[Finding]:
    files = [*folder.glob("nochnik.db*"), *folder.glob("secret.key")]
    if folder.stat().st_mode & 0o011 and any(file.stat().st_mode & 0o044 for file in files):
        yield _found("trouble", "open_folder", folder=folder)
    owner = folder.stat().st_uid
    if owner != 0 and any(file.stat().st_uid != owner for file in (*files, *folder.glob("locks"))):
        yield _found("trouble", "foreign_files", folder=folder)


def _database(world: World) -> Iterator[Finding]:
    if not is_sound(world.db):
        raise UpkeepError("damaged", folder=world.data_dir)
    with world.db.write() as session:  # Taking the lock shows that it can be had.
        running = session.scalar(select(func.count()).where(Game.status == GameStatus.RUNNING))
    yield _found("fine", "database", sqlite=world.db.sqlite, running=running)


def _disk(world: World) -> Iterator[Finding]:
    megabytes = disk.free_space(world.data_dir) // disk.MEGABYTE
    if disk.shortage(world.data_dir):
        yield _found("trouble", "little_space", megabytes=megabytes, folder=world.data_dir)
    else:
        yield _found("fine", "space", megabytes=megabytes)


def _accounts(world: World, channel: Channel) -> Sequence[Account]:
    with world.db.read() as session:
        return session.scalars(
            select(Account).where(Account.active, Account.channel == channel).order_by(Account.id)
        ).all()


def _mail(world: World) -> Iterator[Finding]:
    mailboxes = _accounts(world, Channel.MAIL)
    if not mailboxes:
        yield _found("note", "no_mailbox")
    for mailbox in mailboxes:
        account = world.connections.account(mailbox)
        if not account.password:
            yield _found("trouble", "other_key", what=account.address)
        elif errors := check.check_account(account):
            for error in errors:
                yield _found("trouble", "failing", what=account.address, why=check.explain(error, account))
        else:
            yield _found("fine", "mailbox", address=account.address)


def _bots(world: World) -> Iterator[Finding]:
    accounts = _accounts(world, Channel.TELEGRAM)
    if not accounts:
        yield _found("fine", "no_bots")
    for account in accounts:
        bot = Bot.of(world.connections.credentials(account))
        if not bot.token:
            yield _found("trouble", "other_key", what=account.address)
            continue
        try:
            check_bot(bot)
        except ChannelError as error:
            yield _found("trouble", "failing", what=account.address, why=error.why)
        else:
            yield _found("fine", "bot", name=account.address)


def _forums(world: World) -> Iterator[Finding]:
    in_use = (Thread.active, Thread.url.is_not(None), Game.status != GameStatus.FINISHED)
    with world.db.read() as session:
        threads = session.scalars(select(Thread).join(Game).where(*in_use).order_by(Thread.id)).all()
    members = _accounts(world, Channel.FORUM)
    if not threads and not members:
        yield _found("fine", "no_forums")
    for member in members:
        yield from _forum_messages(world.connections.credentials(member))
    for thread in threads:
        address = world.connections.address(thread)
        if "" in (address.password, address.api_key):
            yield _found("trouble", "other_key", what=thread.url)
            continue
        try:
            with closing(world.connections.open_forum(address)) as forum:
                forum.read_tail({})
        except ForumError as error:
            yield _found("trouble", "failing", what=thread.url, why=faults.explain(error))
        else:
            yield _found("fine", "thread", url=thread.url)


def _forum_messages(credentials: Credentials) -> Iterator[Finding]:
    if "" in (credentials.password, credentials.api_key):
        yield _found("trouble", "other_key", what=credentials.address)
        return
    try:
        with closing(ForumMessages(credentials)) as messages:
            inbox = messages.check()
    except ChannelError as error:
        yield _found("trouble", "failing", what=credentials.address, why=error.why)
        return
    verdict: Verdict = "trouble" if inbox.filled >= 1 else "note" if inbox.filled >= NEARLY_FULL else "fine"
    yield _found(
        verdict,
        "forum_messages",
        name=credentials.address,
        percent=round(100 * inbox.filled),
        crowded=verdict != "fine",
    )
    if inbox.cannot_send:
        yield _found("note", "failing", what=credentials.address, why=inbox.cannot_send)


def _clock(world: World) -> Iterator[Finding]:
    """We ask no time server: the mail and the forums, whose stamps decide, are the clocks to agree with."""
    now, heartbeat = world.now(), health.last_heartbeat(world)
    latest = select(Message.stamp, Message.seen_at).where(Message.channel == Channel.MAIL)
    with world.db.read() as session:
        stamps = session.execute(latest.order_by(Message.id.desc()).limit(LATEST_STAMPS)).all()
    # A letter is seen a second or two after its stamp, so the quickest of them shows the difference.
    skew = min((seen_at - stamp for stamp, seen_at in stamps), default=timedelta(0))
    if heartbeat and heartbeat - now > SMALL_STEP_BACK:
        yield _found("trouble", "clock_went_back", now=_in_words(now), heartbeat=_in_words(heartbeat))
    elif skew < -TOLERATED_SKEW:
        yield _found("trouble", "clock_behind", seconds=round(-skew.total_seconds()))
    elif skew > 2 * TOLERATED_SKEW and len(stamps) == LATEST_STAMPS:
        yield _found("note", "clock_ahead", seconds=round(skew.total_seconds()))
    else:
        yield _found("fine", "clock", now=_in_words(now), compared=bool(stamps))


def _worker(world: World) -> Iterator[Finding]:
    with world.db.read() as session:
        needed = session.scalar(select(Game.id).where(Game.status == GameStatus.RUNNING).limit(1))
        alarms = session.scalar(select(func.count()).where(Alarm.cleared_at.is_(None)))
    if health.worker_is_alive(world):
        yield _found("fine", "worker")
    else:
        heartbeat = health.last_heartbeat(world)
        yield _found("trouble" if needed else "note", "no_worker", since=heartbeat and _in_words(heartbeat))
    if alarms:
        yield _found("note", "alarms", count=alarms)


def _in_words(moment: datetime) -> str:
    return phrase("common", "moment", t=moment.astimezone())


PARTS: dict[str, Callable[[World], Iterator[Finding]]] = {
    "settings": _settings,
    "database": _database,
    "disk": _disk,
    "mail": _mail,
    "telegram": _bots,
    "forums": _forums,
    "clock": _clock,
    "worker": _worker,
}
