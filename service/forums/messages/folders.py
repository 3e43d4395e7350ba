"""What the channel needs of an account's private messages, whichever way the board offers them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Protocol

from service.forums.ports import ForumError, ForumPost, Member

MAX_LIST_PAGES = 40


@dataclass(frozen=True, slots=True)
class FolderRow:
    """A line of the inbox: one message, or a conversation of many."""

    id: str
    subject: str
    members: tuple[str, ...]  # The ids of those who may have written in it. Empty if the list does not say.
    latest: datetime | None  # When it was last written in, if the list says.
    version: str = ""  # Changes when a message is added to it.
    place: str = ""  # Where to open it, as only its `Folders` understand.

    def titled(self, from_the_first: Sequence[ForumPost]) -> list[ForumPost]:
        """A conversation's title was written with its first message, and says nothing of the later ones."""
        return [*(replace(first, subject=self.subject) for first in from_the_first[:1]), *from_the_first[1:]]


@dataclass(frozen=True, slots=True)
class InboxList:
    rows: list[FolderRow]  # The newest first.
    filled: float = 0  # The share of the account's quota that is used, where it has one.
    is_full: bool = False  # Messages are being held back or refused.


class Folders(Protocol):
    @property
    def can_be_edited(self) -> bool:
        """Whether a message may change after we have seen it, with no sign of that in the list."""

    def inbox(self, is_old: Callable[[FolderRow], bool]) -> InboxList:
        """Page after page, until one ends with an old row."""

    def messages(self, row: FolderRow, since: datetime) -> Sequence[ForumPost]:
        """Every one written since the moment, by anyone, and perhaps some before."""

    def sent_subjects(self) -> list[str]:
        """Of the latest messages that this account sent."""

    def require_writable(self) -> None:
        """Raises ForumError if the account can write to nobody."""

    def send(self, member_id: str, subject: str, text: str) -> ForumError | None:
        """The board's refusal, if it gave one. Raises only if nothing was written, or UNCLEAR_WRITE."""

    def delete(self, row_ids: Sequence[str]) -> None:
        """Does nothing on a board where we cannot."""

    def find_member(self, name: str) -> Member | None:
        """None also where the board offers no search."""

    def profile_address(self, member_id: str) -> str: ...
