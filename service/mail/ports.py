"""What the game needs of a mailbox."""

import unicodedata
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any, Literal, Protocol

from service.private_channel import Arrival

Security = Literal["tls", "starttls", "plain"]  # "plain" is allowed on loopback only.


@dataclass(frozen=True, slots=True)
class Server:
    host: str
    port: int
    security: Security = "tls"


@dataclass(frozen=True, slots=True)
class MailAccount:
    address: str
    login: str
    password: str = field(repr=False)
    imap: Server
    smtp: Server
    ca_file: str | None = None  # Trusted beside the system's authorities.

    def __post_init__(self) -> None:
        # Providers show an app password in groups, and it is copied with their no-break spaces.
        kept = (
            char for char in self.password if char == " " or unicodedata.category(char) not in ("Zs", "Cf")
        )
        object.__setattr__(self, "password", "".join(kept))


class MailFault(StrEnum):
    UNKNOWN_HOST = "unknown_host"
    UNREACHABLE = "unreachable"
    TIMEOUT = "timeout"
    TLS = "tls"
    INSECURE = "insecure"
    PASSWORD = "password"
    PASSWORD_NOT_ASCII = "password_not_ascii"
    DAILY_LIMIT = "daily_limit"
    SERVER = "server"  # Any other trouble with the whole mailbox.
    # These concern one letter; the rest may still go.
    LETTER_DEFERRED = "letter_deferred"
    LETTER_REFUSED = "letter_refused"
    LETTER_SPAM = "letter_spam"  # If several different letters get it, the mailbox itself is blocked.
    LETTER_UNCONFIRMED = "letter_unconfirmed"  # All of it was sent, and no reply came: it may have gone.


class MailError(Exception):
    def __init__(
        self,
        fault: MailFault,
        protocol: Literal["imap", "smtp"],
        detail: str = "",
        retry_after: timedelta | None = None,
    ) -> None:
        super().__init__(f"{protocol}: {fault}")
        self.fault = fault
        self.protocol = protocol
        self.detail = detail  # The server's own words.
        self.retry_after = retry_after

    @property
    def concerns_one_letter(self) -> bool:
        return self.fault.name.startswith("LETTER_")


@dataclass(frozen=True, slots=True)
class Withheld:
    """A letter that the server lists but will not hand over. Every fetch asks for it again."""

    folder: str
    uid: int
    stamp: datetime | None


@dataclass(frozen=True, slots=True)
class MailBatch:
    arrivals: tuple[Arrival, ...]  # A letter past the size limit is cut just beyond it.
    cursor: dict[str, Any]  # Stored with the arrivals, and passed to the next fetch.
    complete: bool = True  # False: there is more, so fetch again.
    withheld: tuple[Withheld, ...] = ()


@dataclass(frozen=True, slots=True)
class Outgoing:
    message_id: str  # With its angle brackets.
    to: str
    sender_name: str
    subject: str
    text: str
    html: str
    date: datetime
    references: tuple[str, ...] = ()  # The last is the letter that this one answers.


class Inbox(Protocol):
    def fetch(self, cursor: dict[str, Any], since: datetime) -> MailBatch:
        """Letters past the cursor in the inbox and in spam, none older than `since`. May repeat some."""

    def wait(self, seconds: float) -> bool:
        """Block until there may be new mail (True) or the time is up (False)."""

    def close(self) -> None: ...


class Sender(Protocol):
    def send(self, letter: Outgoing) -> None: ...

    def close(self) -> None: ...
