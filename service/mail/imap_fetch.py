"""One fetch: the letters past the cursor, in the inbox and in spam.

The cursor maps a folder's name to its UIDVALIDITY and the first UID not yet seen, and to the UIDs
of any letters that the server has so far refused to hand over.
"""

from collections.abc import Collection
from datetime import UTC, datetime, timedelta
from typing import Any

from imapclient.exceptions import IMAPClientAbortError, IMAPClientError

from parsers.document import MAX_LETTER_BYTES
from service.mail.imap_login import INBOX, Client, FolderState
from service.mail.ports import MailBatch, Withheld
from service.private_channel import Arrival

_SPAM_NAMES = ("spam", "junk", "спам", "junk e-mail", "junk email", "нежелательная почта")
_MOST_BATCH_BYTES = 20 * 1024 * 1024
_MOST_PASSES = 3
_FACTS = ["INTERNALDATE", "RFC822.SIZE"]


def spam_folders(client: Client) -> list[str]:
    flagged, named = [], []
    for raw_flags, delimiter, name in client.list_folders():
        flags = {flag.lower() for flag in raw_flags}
        leaf = str(name).rpartition(delimiter.decode())[2] if delimiter else str(name)
        if flags & {b"\\noselect", b"\\nonexistent"}:
            continue
        if flags & {b"\\junk", b"\\spam"}:
            flagged.append(name)
        elif leaf.lower() in _SPAM_NAMES:
            named.append(name)
    return flagged + named


class MailboxFetch:
    def __init__(
        self,
        client: Client,
        cursor: dict[str, Any],
        since: datetime,
        most_letters: int,
        fatal: Collection[tuple[str, int]],
    ) -> None:
        """`fatal` are the letters, by folder and UID, at which the server hangs up."""
        self.asking_for: tuple[str, int] | None = None
        self._fatal = fatal
        self._withheld: dict[tuple[str, int], Withheld] = {}
        self.inbox_state: FolderState | None = None
        self._client = client
        self._cursor = dict(cursor)
        self._since = since
        self._arrivals: list[Arrival] = []
        self._letters_left = most_letters
        self._bytes_left = _MOST_BATCH_BYTES

    def run(self) -> MailBatch:
        folders = [INBOX, *spam_folders(self._client)]
        complete = False
        # A letter that is moved into a folder already read leaves a gap in the UIDs of the one
        # that it left. Only a pass that meets no gap has seen everything.
        for _ in range(_MOST_PASSES):
            whole = [self._read(folder) for folder in folders if not self._is_full]
            complete = len(whole) == len(folders) and all(whole)
            if complete or self._is_full:
                break
        arrivals = sorted(self._arrivals, key=lambda arrival: arrival.stamp)
        return MailBatch(tuple(arrivals), self._cursor, complete, tuple(self._withheld.values()))

    @property
    def _is_full(self) -> bool:
        return self._letters_left <= 0 or self._bytes_left <= 0

    def _read(self, folder: str) -> bool:
        """Whether every UID past the cursor is accounted for."""
        place = self._cursor.get(folder, {})
        if folder != INBOX and self._is_unchanged(folder, place):
            return True
        state = self._client.examine(folder)
        if folder == INBOX:
            self.inbox_state = state
        first = place["next"] if place.get("validity") == state.validity else 1
        if state.next_uid is not None and state.next_uid < first:
            first = 1  # Restored from a backup without a new UIDVALIDITY.
        uids = self._search(first) if state.letters and state.next_uid != first else []
        end = max(state.next_uid or first, max(uids, default=0) + 1)

        owed = [uid for uid in place.get("withheld", ()) if uid < first]
        settled = [uid for uid in owed if not self._is_full and self._ask_again(folder, uid)]
        reached, found = self._take(folder, uids)
        withheld = {*owed, *(uid for where, uid in self._withheld if where == folder)}.difference(settled)
        self._cursor[folder] = {"validity": state.validity, "next": reached or end}
        if withheld:
            self._cursor[folder]["withheld"] = sorted(withheld)
        asked_for_all = all((folder, uid) in self._withheld for uid in withheld)
        return asked_for_all and reached is None and found == end - first

    def _is_unchanged(self, folder: str, place: dict[str, int]) -> bool:
        """Asks without opening the folder, which would close the inbox."""
        status = self._client.folder_status(folder, ["UIDVALIDITY", "UIDNEXT"])
        return place == {"validity": status.get(b"UIDVALIDITY"), "next": status.get(b"UIDNEXT")}

    def _search(self, first: int) -> list[int]:
        # SINCE goes by the day in the server's own time zone.
        day = (self._since - timedelta(days=1)).date() if self._since.year > 1970 else None
        return self._client.uids_from(first, *(["SINCE", day] if day else []))

    def _take(self, folder: str, uids: list[int]) -> tuple[int | None, int]:
        """The UID at which the batch filled up, if it did, and how many of the letters were still there."""
        together = uids[: self._letters_left] if not self._fatal else []
        self.asking_for = (folder, 0)  # For all at once; if that proves fatal, each is asked for alone.
        facts = self._fetch(together, _FACTS) if together else {}
        self.asking_for = None
        found = 0
        for uid in uids:
            if self._is_full:
                return uid, found
            found += self._take_or_withhold(folder, uid, facts.get(uid, {}))
        return None, found

    def _ask_again(self, folder: str, uid: int) -> bool:
        """Whether it has come at last, or is gone from the folder."""
        self._withheld.pop((folder, uid), None)
        self._take_or_withhold(folder, uid, {})
        return (folder, uid) not in self._withheld

    def _take_or_withhold(self, folder: str, uid: int, facts: dict[bytes, Any]) -> bool:
        """Whether it was still there."""
        self.asking_for = (folder, uid)
        taken = self.asking_for not in self._fatal and self._take_letter(uid, facts)
        self.asking_for = None
        if taken:
            self._letters_left -= 1
        elif self._is_still_there(uid):
            stamp = facts.get(b"INTERNALDATE")
            self._withheld[folder, uid] = Withheld(folder, uid, stamp and stamp.astimezone(UTC))
        return taken or (folder, uid) in self._withheld

    def _take_letter(self, uid: int, facts: dict[bytes, Any]) -> bool:
        if not facts.get(b"INTERNALDATE"):
            facts |= self._fetch([uid], _FACTS).get(uid, {})
        stamp, size = facts.get(b"INTERNALDATE"), facts.get(b"RFC822.SIZE") or 0
        if stamp is None:
            return False
        if stamp < self._since.replace(microsecond=0):
            return True
        part = f"<0.{MAX_LETTER_BYTES + 1}>" if size > MAX_LETTER_BYTES else ""
        answer = self._fetch([uid], [f"BODY.PEEK[]{part}"]).get(uid, {})
        raw = answer.get(b"BODY[]") or answer.get(b"BODY[]<0>")
        if not raw:
            return facts.get(b"RFC822.SIZE") == 0
        self._arrivals.append(Arrival(raw[: MAX_LETTER_BYTES + 1], stamp.astimezone(UTC)))
        self._bytes_left -= len(raw)
        return True

    def _fetch(self, uids: list[int], items: list[str]) -> dict[int, dict[bytes, Any]]:
        try:
            return dict(self._client.fetch(uids, items))
        except IMAPClientAbortError:
            raise
        except IMAPClientError:
            return {}  # Some servers refuse the whole command if one of its letters has just been moved.

    def _is_still_there(self, uid: int) -> bool:
        self._client.noop()
        return uid in self._client.search(["UID", str(uid)])
