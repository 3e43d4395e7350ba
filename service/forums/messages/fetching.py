"""Finds the players' new messages in an inbox, opening no others, and makes room there if it may."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime, timedelta
from typing import Any

from service.forums.messages.folders import FolderRow, Folders, InboxList
from service.forums.messages.stored_form import as_arrival, unreadable
from service.forums.ports import ForumError, ForumFault, ForumPost
from service.private_channel import Arrival

# How far behind the newest message the list is still looked through, and edits are looked for.
LOOK_BACK = timedelta(days=1)
MINUTE = timedelta(minutes=1)
REREAD_AT_ONCE = 3
CROWDED = 0.6
MOST_REMEMBERED = 500
_OF_ONE_MESSAGE = (ForumFault.LAYOUT, ForumFault.REFUSED, ForumFault.NO_THREAD, ForumFault.TOO_LARGE)


@dataclass
class Progress:
    """The cursor. It is no high-water mark: a message that a full inbox held back comes out of turn."""

    read: dict[str, str] = field(default_factory=dict)  # The versions of the rows that were opened.
    stored: list[str] = field(default_factory=list)  # Rows that gave a message, and so may be deleted.
    newest: str | None = None  # The top row, for a list that shows no times.
    through: str | None = None  # Its time, when nothing was held back.
    turn: int = 0  # Of the conversations that are read again for edits.


def fetch_messages(
    folders: Folders, cursor: dict[str, Any], since: datetime, senders: Collection[str], *, may_delete: bool
) -> tuple[list[Arrival], dict[str, Any], InboxList]:
    before = Progress(**cursor)
    horizon = max(since, datetime.fromisoformat(before.through) - LOOK_BACK) if before.through else since
    inbox = _list(folders, before, horizon)
    if may_delete and before.stored and (inbox.is_full or inbox.filled >= CROWDED):
        with suppress(ForumError):  # If the inbox stays full, the master hears of that.
            folders.delete(before.stored)
            before.stored = []
        inbox = _list(folders, before, horizon)
    rows = [row for row in reversed(inbox.rows) if _may_be_for_us(row, horizon, senders)]
    unchanged = [row for row in rows if before.read.get(row.id) == row.version]
    editable = [row for row in unchanged if folders.can_be_edited and row.id in before.stored]
    reread = _in_turn(editable, before.turn)
    after = replace(before, read={row.id: row.version for row in unchanged}, turn=before.turn + len(reread))
    arrivals = []
    for row in (*reread, *(row for row in rows if row.id not in after.read)):
        arrivals += _open(folders, row, horizon, senders, after)
    if inbox.rows and not inbox.is_full:
        top = inbox.rows[0]
        after.newest, after.through = top.id, top.latest.isoformat() if top.latest else None
    return arrivals, asdict(after), inbox


def _list(folders: Folders, before: Progress, horizon: datetime) -> InboxList:
    def is_old(row: FolderRow) -> bool:
        if row.latest:
            return row.latest + MINUTE <= horizon
        return bool(before.newest and row.id.isdecimal() and int(row.id) <= int(before.newest))

    return folders.inbox(is_old)


def _may_be_for_us(row: FolderRow, horizon: datetime, senders: Collection[str]) -> bool:
    if not senders or (row.latest and row.latest + MINUTE <= horizon):
        return False
    return not row.members or any(member in senders for member in row.members)


def _in_turn(rows: list[FolderRow], turn: int) -> list[FolderRow]:
    """A few at each fetch: opening them all every minute would be rude to the board."""
    return [rows[(turn + step) % len(rows)] for step in range(min(REREAD_AT_ONCE, len(rows)))]


def _open(
    folders: Folders, row: FolderRow, horizon: datetime, senders: Collection[str], progress: Progress
) -> list[Arrival]:
    try:
        messages = folders.messages(row, horizon)
    except ForumError as error:
        players = [member for member in row.members if member in senders]
        if error.fault not in _OF_ONE_MESSAGE or not (players and row.latest):
            raise
        # It goes to the master rather than hold up the others, and is tried again at the next fetch.
        return [unreadable(row, players[0], row.latest)]
    progress.read[row.id] = row.version
    arrivals = [
        as_arrival(row, each) for each in messages if each.author_id in senders and _is_since(each, horizon)
    ]
    if arrivals and row.id not in progress.stored:
        progress.stored = [*progress.stored, row.id][-MOST_REMEMBERED:]
    return arrivals


def _is_since(message: ForumPost, moment: datetime) -> bool:
    unshown = MINUTE if message.precision == "minute" else timedelta(seconds=1)
    return message.posted_at + unshown > moment
