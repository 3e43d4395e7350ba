"""What the game needs of a thread, on the built-in board or on an outside forum."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any, Literal, Protocol

from parsers.document import Markup


@dataclass(frozen=True, slots=True)
class ThreadAddress:
    url: str
    engine: str | None = None  # None: detect it.
    timezone: str = "Europe/Moscow"  # For boards that show local time.
    login: str | None = None
    password: str | None = field(default=None, repr=False)
    api_key: str | None = field(default=None, repr=False)


@dataclass(frozen=True, slots=True)
class Member:
    id: str
    name: str


@dataclass(frozen=True, slots=True)
class ForumPost:
    id: str
    author_id: str  # Empty for a guest.
    author: str
    posted_at: datetime  # In UTC.
    body: str  # Without the signature and the edit notice.
    markup: Markup
    url: str
    precision: Literal["second", "minute"] = "second"
    edited: bool = False  # The board shows that it was edited, or that later text was merged into it.
    edited_at: datetime | None = None
    subject: str = ""  # Of a private message, if it was written with this very one.


@dataclass(frozen=True, slots=True)
class FetchedPosts:
    posts: tuple[ForumPost, ...]  # In thread order.
    cursor: dict[str, Any]  # Stored with the posts, and passed to the next `read_tail`.


class ForumFault(StrEnum):
    BAD_URL = "bad_url"
    UNREACHABLE = "unreachable"
    PROXY = "proxy"  # The one that the server's environment names.
    SERVER = "server"
    TOO_LARGE = "too_large"
    UNKNOWN_ENGINE = "unknown_engine"
    LAYOUT = "layout"
    GARBLED = "garbled"
    NO_THREAD = "no_thread"
    LOGIN_NEEDED = "login_needed"
    PASSWORD = "password"
    CAPTCHA = "captcha"
    FLOOD = "flood"
    LOCKED = "locked"
    REFUSED = "refused"
    CANNOT_POST = "cannot_post"  # No account was given, or the engine's form is not known.
    BARS_ROBOTS = "bars_robots"  # The hosting lets only a browser send its forms.
    API_SCOPE = "api_scope"
    API_GUEST = "api_guest"  # The key acts for no member.
    AWAITS_APPROVAL = "awaits_approval"  # Written, but not yet in the thread.
    UNCLEAR_WRITE = "unclear_write"  # It may have been written.
    # Of private messages alone.
    MESSAGES_BARRED = "messages_barred"  # To our account, as to a new member.
    INBOX_FULL = "inbox_full"
    RECIPIENT_CLOSED = "recipient_closed"
    RECIPIENT_FULL = "recipient_full"


class ForumError(Exception):
    def __init__(self, fault: ForumFault, detail: str = "", retry_after: timedelta | None = None) -> None:
        super().__init__(str(fault))
        self.fault = fault
        self.detail = detail  # The board's own words.
        self.retry_after = retry_after


class Forum(Protocol):
    """Posts to publish are given as HTML of <p>, <br>, <b> and <a href> alone."""

    def read_tail(self, cursor: dict[str, Any]) -> FetchedPosts:
        """Every post since the cursor, and perhaps some before; with an empty cursor, the last page."""

    def read_since(self, moment: datetime) -> FetchedPosts:
        """Every post now in the thread that is stamped at or after the moment, and perhaps some before."""

    def publish(self, html: str) -> ForumPost:
        """Write once, and return the post as read back from the thread."""

    def source(self, html: str) -> str:
        """The post in the board's own markup, for the master to paste."""

    def close(self) -> None: ...
