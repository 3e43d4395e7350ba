"""Writes to the masters about troubles that stop the outbox itself, and so goes round it."""

import logging
import secrets
import threading
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.exc import SQLAlchemyError

from service.play.core.world import World
from service.private_channel import ChannelError, Credentials, Parcel
from service.store.models import Account, Channel, Installation
from service.texts.render import phrase
from service.upkeep import disk

log = logging.getLogger(__name__)

ROUND_SECONDS = 15.0
STALLED_ROUNDS = 12  # Counted in rounds and not by the clock, which may jump.
BETWEEN_LETTERS = timedelta(days=1)
AFTER_FAILURE = timedelta(minutes=10)


@dataclass(frozen=True)
class Recipient:
    channel: Channel
    credentials: Credentials
    to: str
    resting_until: datetime | None  # Some providers lengthen a block at every try.


class EmergencyMailer:
    """It remembers whom to write to, since the database may be the very thing that has failed."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._recipients: list[Recipient] = []
        self._heartbeat: datetime | None = None
        self._rounds_without_beat = 0
        self._next_letter: dict[tuple[str, str], datetime] = {}

    def run(self, stop: threading.Event) -> None:
        while not stop.is_set():
            try:
                self.look()
            except Exception:
                log.exception("the check for emergencies failed")
            stop.wait(ROUND_SECONDS)

    def look(self) -> None:
        self._read_database()
        shortage = disk.shortage(self._world.data_dir)
        if shortage:
            self._tell_masters(shortage)
        if shortage != "disk_full" and self._rounds_without_beat >= STALLED_ROUNDS:
            self._tell_masters("stalled")

    def _read_database(self) -> None:
        self._rounds_without_beat += 1
        try:
            with self._world.db.read() as session:
                heartbeat = session.scalars(select(Installation.heartbeat)).one()
                accounts = session.scalars(select(Account).where(Account.active))
                self._recipients = [
                    Recipient(
                        account.channel, self._world.connections.credentials(account), to, account.send_at
                    )
                    for account in accounts
                    if (to := _masters_address(account))
                ]
        except SQLAlchemyError:
            return
        if heartbeat != self._heartbeat:
            self._heartbeat, self._rounds_without_beat = heartbeat, 0

    def _tell_masters(self, trouble: str) -> None:
        now = self._world.now()
        if self._is_due((trouble, "log"), now):
            log.error("the server is in trouble: %s", trouble)
        for recipient in self._recipients:
            key = (trouble, recipient.credentials.address)
            if (recipient.resting_until or now) <= now and self._is_due(key, now):
                try:
                    self._write(recipient, trouble, now)
                except ChannelError as error:
                    log.warning("a master could not be told of %s: %s", trouble, error)
                    self._next_letter[key] = now + (error.retry_after or AFTER_FAILURE)

    def _is_due(self, key: tuple[str, str], now: datetime) -> bool:
        if now < self._next_letter.get(key, now):
            return False
        self._next_letter[key] = now + BETWEEN_LETTERS
        return True

    def _write(self, recipient: Recipient, trouble: str, now: datetime) -> None:
        megabytes = disk.free_space(self._world.data_dir) // disk.MEGABYTE
        subject, text = (
            phrase("upkeep/alarms", "subject"),
            phrase("upkeep/alarms", trouble, megabytes=megabytes),
        )
        with closing(
            self._world.connections.open_channel(recipient.channel, recipient.credentials)
        ) as channel:
            channel.send(Parcel(secrets.token_hex(12), recipient.to, subject, text, now))


def _masters_address(account: Account) -> str | None:
    if account.channel == Channel.MAIL:
        return account.master.email or account.address
    return next((chat.address for chat in account.master.contacts if chat.is_on(account)), None)
