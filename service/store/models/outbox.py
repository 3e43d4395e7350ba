"""Letters and posts. Each is stored with its cause, and goes out afterwards."""

from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column, relationship

from service.store.models.base import Base
from service.store.models.channels import Account
from service.store.models.games import Phase, Seat, Thread
from service.store.models.messages import Message


class Delivery(StrEnum):
    PENDING = "pending"
    SENT = "sent"
    KEPT = "kept"  # A letter that is only shown on the player's page.
    FAILED = "failed"
    DROPPED = "dropped"  # Outdated before it left.
    BY_HAND = "by_hand"  # A post that the master must paste.
    AWAITING = "awaiting"  # A post that a moderator must approve.


class LetterKind(StrEnum):
    CARD = "card"
    OPENING = "opening"
    RESULT = "result"
    NOTICE = "notice"
    ALERT = "alert"  # To a master.
    RECEIPT = "receipt"
    QUESTION = "question"
    NO_ORDER = "no_order"
    UNVERIFIED = "unverified"
    WHICH_GAME = "which_game"
    PARTNER = "partner"
    REMINDER = "reminder"
    ROOM = "room"
    WITHHELD = "withheld"  # The end of his letter was not relayed to the room.


class Queued:
    """The columns that letters and posts share."""

    token: Mapped[str] = mapped_column(unique=True)  # The same whenever the same cause recurs.
    status: Mapped[Delivery] = mapped_column(default=Delivery.PENDING)
    phase_id: Mapped[int | None] = mapped_column(ForeignKey("phases.id"))
    opens_phase: Mapped[bool] = mapped_column(default=False)  # The phase's clock waits for it.
    created_at: Mapped[datetime]
    attempts: Mapped[int] = mapped_column(default=0)
    sent_at: Mapped[datetime | None]


class Letter(Queued, Base):
    """The address, the code and the deadline are put on it as it leaves, so they are never stale."""

    __tablename__ = "letters"
    __table_args__ = (
        Index(None, "status", "account_id", "priority", "id"),
        Index(None, "phase_id", "status"),
        Index(None, "account_id", "sent_at"),
        Index(None, "seat_id", "created_at"),
    )

    account_id: Mapped[int | None] = mapped_column(ForeignKey("accounts.id"))
    game_id: Mapped[int | None] = mapped_column(ForeignKey("games.id"))
    seat_id: Mapped[int | None] = mapped_column(ForeignKey("seats.id"))
    to: Mapped[str | None]  # The address, where there is no seat.
    kind: Mapped[LetterKind]
    priority: Mapped[int]  # The lowest goes first.
    topic: Mapped[str]
    text: Mapped[str]
    stands: Mapped[str] = mapped_column(default="", server_default="")  # His orders as they were then.
    buttons: Mapped[list[Any] | None]  # A question's answers, each a label and the words that it sends.
    answers_id: Mapped[int | None] = mapped_column(ForeignKey("messages.id"), index=True)
    send_at: Mapped[datetime]
    tried_at: Mapped[datetime | None]  # The first try that may have got through unrecorded.
    sent_as: Mapped[list[str] | None]  # The channel's ids for it, by which a reply refers to it.
    refused_by: Mapped[list[Any] | None]  # The ids of the accounts that could not deliver it.

    seat: Mapped[Seat | None] = relationship()
    phase: Mapped[Phase | None] = relationship()
    answers: Mapped[Message | None] = relationship()

    def route(self, account: Account | None, now: datetime) -> None:
        """Queues it afresh on this account. With none, it is only shown on the player's page."""
        self.status, self.account_id = (Delivery.PENDING, account.id) if account else (Delivery.KEPT, None)
        self.send_at, self.attempts, self.tried_at, self.sent_at = now, 0, None, None

    @property
    def body(self) -> str:
        return f"{self.text}\n\n{self.stands}".strip()


class Post(Queued, Base):
    __tablename__ = "posts"
    __table_args__ = (Index(None, "status", "thread_id"), Index(None, "phase_id", "status"))

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"), index=True)
    thread_id: Mapped[int] = mapped_column(ForeignKey("threads.id"))
    kind: Mapped[str]  # Its template.
    html: Mapped[str]
    url: Mapped[str | None]

    thread: Mapped[Thread] = relationship()
