"""What the game needs of a private channel: mail, a forum's private messages or a messenger."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any, Literal, Protocol

from parsers.document import Document
from parsers.reading import Reading


@dataclass(frozen=True, slots=True)
class Credentials:
    """A master's account, unsealed. Each adapter defines its own settings."""

    address: str  # How players know it: a mailbox's address, a bot's name, a member of a forum.
    settings: Mapping[str, Any]
    password: str | None = field(default=None, repr=False)  # Or a bot's token.
    api_key: str | None = field(default=None, repr=False)


class ChannelFault(StrEnum):
    """What the queue should do about a failure. Its cause is in the error's words."""

    OUTAGE = "outage"  # Try again soon; the master hears of it if it lasts.
    NEEDS_MASTER = "needs_master"  # A wrong password, a full inbox of ours: an outage with an alarm at once.
    TOO_FAST = "too_fast"  # A flood limit: wait for `retry_after`, and alarm nobody.
    # These concern one letter, and the rest may still go.
    DEFERRED = "deferred"
    REFUSED = "refused"
    SUSPECTED = "suspected"  # Taken for spam. If several are, the account itself is blocked.
    UNCLEAR = "unclear"  # It may have gone.
    CONTACT_CLOSED = "contact_closed"  # He blocked the bot or switched messages off, until he writes again.


class ChannelError(Exception):
    def __init__(self, fault: ChannelFault, why: str = "", retry_after: timedelta | None = None) -> None:
        super().__init__(str(fault))
        self.fault = fault
        self.why = why  # For the master, in Russian: what is wrong and how to mend it.
        self.retry_after = retry_after


@dataclass(frozen=True, slots=True)
class Arrival:
    raw: bytes  # All that `open` needs. It is stored, and must be the same at every fetch until it is edited.
    stamp: datetime  # The server's, in UTC.
    # Its id on the account; without one it is known by its bytes and stamp.
    # A known key with other bytes is a new version of that message.
    key: str | None = None
    to_the_minute: bool = False  # The server shows no seconds.
    edited: bool = False  # The server shows that it was changed after its stamp.


@dataclass(frozen=True, slots=True)
class Batch:
    arrivals: tuple[Arrival, ...]
    cursor: dict[str, Any]  # Stored with the arrivals, and only then passed to the next fetch.
    complete: bool = True  # False: there is more, so fetch again.
    lost_since: datetime | None = None  # The server may have thrown away messages from this moment on.
    outage: str = (
        ""  # Why more may be waiting unseen, as behind a full inbox. It is an outage, with an alarm.
    )
    withheld: tuple[
        datetime | None, ...
    ] = ()  # The stamps of messages that the server lists but will not give.


@dataclass(frozen=True, slots=True)
class Opened:
    """An arrival, read. What only a person can make out, such as a forward or a picture, has a flaw."""

    sender: str  # A contact's address: an email address, a member's id or a chat's.
    document: Document
    author: str = ""  # The sender's name, for the master.
    vouched: bool = True  # The server, and not the writer, says who the sender is.
    # Where it does not: the seats' codes that the message shows, and a slower proof, to try if they fail.
    codes: tuple[str, ...] = ()
    is_signed: Callable[[], bool] | None = None
    subject: str = ""
    id: str | None = None  # Comes back as `Parcel.in_reply_to`.
    # What it answers: ids that `send` returned, or a parcel's token that a button carried.
    replies_to: tuple[str, ...] = ()
    invitation: str | None = None  # The secret of a one-time link by which a player joins the channel.
    to_room: bool = False  # He said that it is for his team.
    automatic: Literal["bounce", "auto_reply"] | None = None
    # If it is only worded like an auto-reply: whether it is one, given what the parser saw in it.
    is_away_notice: Callable[[Reading], bool] | None = None
    failed_recipients: tuple[str, ...] = ()  # Of a bounce. Its `replies_to` are the letters returned.


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    answer: str  # At most 16 bytes. A tap arrives as a message with this text that replies to the parcel.


@dataclass(frozen=True, slots=True)
class Parcel:
    """A letter in its channel's envelope."""

    token: str  # 24 hex digits, the same at every try.
    to: str  # A contact's address.
    subject: str
    text: str  # Plain, of any length. A channel with no subjects may leave the subject out.
    date: datetime
    code: str | None = None  # The seat's, for a channel that cannot vouch for a sender.
    in_reply_to: str | None = None
    buttons: tuple[Button, ...] = ()  # The text lists the same choices, so they may be left out.
    links: tuple[str, ...] = ()  # Our own addresses in the text. Nothing else may be made a link.
    tried_since: datetime | None = None  # A try at or after this moment may have got through.


class PrivateChannel(Protocol):
    """One instance fetches and another sends, each in one thread at a time. Making one does no I/O."""

    def fetch(self, cursor: dict[str, Any], since: datetime, senders: Collection[str]) -> Batch:
        """Messages past the cursor, none older than `since`. May repeat some. Raises ChannelError.

        `senders` are the players' addresses, for an account whose other messages are not ours to read.
        """

    def wait(self, seconds: float) -> bool:
        """Block until there may be news (True) or the time is up (False). Raises ChannelError."""

    def open(self, raw: bytes, ours: Sequence[str] = ()) -> Opened:
        """No I/O. `ours` are the texts of our latest letters to the sender, in case he quotes one."""

    def send(self, parcel: Parcel) -> tuple[str, ...]:
        """The ids by which replies will refer to it, if there are any. Raises ChannelError."""

    def close(self) -> None: ...
