"""Joins the store, the channels and the forums into a World."""

from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from sqlalchemy import select
from sqlalchemy.exc import IntegrityError

from service.forums.board import Board
from service.forums.messages.channel import ForumMessages
from service.forums.outside import open_forum
from service.mail.imap import ImapInbox
from service.mail.smtp import SmtpSender
from service.play.core.connections import Connections
from service.play.core.world import World
from service.store.database import Database
from service.store.migrate import is_current, migrate, revision_of
from service.store.models import Channel, Installation
from service.telegram.channel import TelegramChannel
from service.upkeep.backup import make_backup
from service.upkeep.folder import DataFolder
from service.upkeep.storage_errors import UpkeepError

DEFAULT_PORT = 8000


def utc_now() -> datetime:
    return datetime.now(UTC)


def open_world(
    data_dir: Path, now: Callable[[], datetime] = utc_now, database_url: str | None = None
) -> World:
    """Sets an empty folder up, and brings an older one to this release."""
    folder = DataFolder(data_dir, database_url)
    folder.create()
    db = folder.connect()
    try:
        with db.door():
            vault = folder.open_vault(db)
            _bring_up_to_date(folder, db, now())
            db.enter()
    except BaseException:
        db.close()
        raise
    connections = Connections(
        vault, ImapInbox, SmtpSender, open_forum, lambda game_id: Board(db, now, game_id)
    )
    connections.adapters[Channel.FORUM] = ForumMessages
    connections.adapters[Channel.TELEGRAM] = partial(TelegramChannel, now=now)
    return World(data_dir, db, vault, now, connections)


def _bring_up_to_date(folder: DataFolder, db: Database, now: datetime) -> None:
    in_use, revision = db.used_by_others(), revision_of(db)
    if not is_current(revision):
        if in_use:
            raise UpkeepError("older_running")
        if revision:
            make_backup(folder, folder.new_backup("before-upgrade", now), now)
        migrate(db)
    with db.read() as session:
        if session.scalar(select(Installation.id)):
            return
    # Workers of other machines may be starting on the same empty database.
    with suppress(IntegrityError), db.write() as session:
        session.add(Installation(id=1, local_url=f"http://127.0.0.1:{DEFAULT_PORT}"))
