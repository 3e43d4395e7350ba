"""What players wrote, as it came, and the orders that it holds."""

from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import ForeignKey, Index, String, UniqueConstraint, func, select
from sqlalchemy.engine.default import DefaultExecutionContext
from sqlalchemy.orm import Mapped, mapped_column, relationship

from parsers.document import Markup
from service.store.models.base import Base
from service.store.models.channels import Channel
from service.store.models.games import Phase, Seat, Thread


class Proof(StrEnum):
    """How we know who wrote a message."""

    CODE = "code"
    DMARC = "dmarc"
    ACCOUNT = "account"
    LINK = "link"
    ANSWER = "answer"
    MASTER = "master"


class Status(StrEnum):
    NEW = "new"
    IGNORED = "ignored"
    CLEAR = "clear"  # Its orders count; the master has not looked yet.
    HELD = "held"  # It awaits the master.
    CONFIRMED = "confirmed"
    CLOSED = "closed"  # Answered, dismissed or overtaken.
    REJECTED = "rejected"


class Reason(StrEnum):
    """Why a message is held, ignored or closed."""

    UNSURE = "unsure"
    UNVERIFIED = "unverified"
    WHICH_GAME = "which_game"
    BARE_NAME = "bare_name"
    IN_ROOM = "in_room"
    AMID_TEAM_TALK = "amid_team_talk"
    LATE_ANSWER = "late_answer"
    DEADLINE_MINUTE = "deadline_minute"
    EDITED = "edited"
    DELETED = "deleted"
    PUBLIC_ORDER = "public_order"
    UNREADABLE = "unreadable"
    AFTER_RESTORE = "after_restore"

    LATE = "late"
    NO_ORDER = "no_order"
    WRONG_PLACE = "wrong_place"
    NOT_BOLD = "not_bold"
    VOIDED = "voided"
    NOT_PLAYING = "not_playing"
    NO_SEAT = "no_seat"

    STRANGER = "stranger"
    BOUNCE = "bounce"
    AUTO_REPLY = "auto_reply"
    TALK = "talk"
    HOST = "host"
    LAST_WORDS = "last_words"
    JOINED = "joined"
    ANSWER = "answer"
    UNCLEAR_ANSWER = "unclear_answer"
    SIGNATURE = "signature"
    OVERTAKEN = "overtaken"
    OTHER_GAME = "other_game"
    DISOWNED = "disowned"


class Message(Base):
    __tablename__ = "messages"
    __table_args__ = (
        UniqueConstraint("source", "key"),
        Index(None, "source", "status", "id"),
        Index(None, "game_id", "status", "id"),
        Index(None, "seat_id", "status", "id"),
        Index(None, "thread_id", "posted_at"),
    )

    source: Mapped[str]  # "mailbox-3", "account-4", "thread-7" or "game-2".
    key: Mapped[str]  # A letter's bytes and stamp, hashed; a post's id.
    channel: Mapped[Channel]
    private: Mapped[bool] = mapped_column(default=True)
    stamp: Mapped[datetime]
    seen_at: Mapped[datetime]
    author: Mapped[str] = mapped_column(default="")  # An address, or an account's name.
    text: Mapped[str] = mapped_column(default="")  # The author's own words.

    raw: Mapped[bytes | None] = mapped_column(deferred=True)
    subject: Mapped[str] = mapped_column(default="")
    external_id: Mapped[str | None]  # By which our reply refers to it, such as its Message-ID.

    thread_id: Mapped[int | None] = mapped_column(ForeignKey("threads.id"))
    author_id: Mapped[str | None]
    url: Mapped[str | None]
    posted_at: Mapped[datetime | None]  # As the board shows it. Text added later moves only `stamp`.
    to_the_minute: Mapped[bool] = mapped_column(default=False)

    game_id: Mapped[int | None] = mapped_column(ForeignKey("games.id"))
    seat_id: Mapped[int | None] = mapped_column(ForeignKey("seats.id"))
    phase_id: Mapped[int | None] = mapped_column(ForeignKey("phases.id"), index=True)
    proof: Mapped[Proof | None]
    status: Mapped[Status] = mapped_column(default=Status.NEW)
    reason: Mapped[Reason | None]
    reading: Mapped[dict[str, Any] | None]
    # Not foreign keys: letters refer to messages, and a copy of the database goes table by table.
    replied_id: Mapped[int | None]  # The letter of ours that it replies to.
    question_id: Mapped[int | None] = mapped_column(index=True)  # The message whose question it answers.
    lost_phase: Mapped[int | None]  # The index of the phase that it was written in, if a restore lost that.

    seat: Mapped[Seat | None] = relationship()
    phase: Mapped[Phase | None] = relationship()
    thread: Mapped[Thread | None] = relationship()
    orders: Mapped[list["StoredOrder"]] = relationship(
        back_populates="message", cascade="all, delete-orphan", order_by="StoredOrder.id"
    )
    versions: Mapped[list["PostVersion"]] = relationship(back_populates="message", order_by="PostVersion.id")

    @property
    def was_withdrawn(self) -> bool:
        """Its writer closed the question about it without making it an order."""
        return self.reason in (Reason.DISOWNED, Reason.OVERTAKEN)

    @property
    def by_predecessor(self) -> bool:
        """Its writer has been replaced since. His words may name him, so the substitute never sees them."""
        return bool(self.seat and self.id and self.id <= self.seat.inherited_messages)

    def mark(self, status: Status, reason: Reason | None = None) -> None:
        self.status, self.reason = status, reason


class PostVersion(Base):
    """A post as it was seen once. A deletion is a version with no body."""

    __tablename__ = "post_versions"
    __table_args__ = (Index(None, "unread"),)

    message_id: Mapped[int] = mapped_column(ForeignKey("messages.id"), index=True)
    body: Mapped[str | None]
    markup: Mapped[Markup] = mapped_column(String(16))
    text: Mapped[str] = mapped_column(default="")
    seen_at: Mapped[datetime]
    edited_at: Mapped[datetime | None]  # If the board shows an edit: the latest that it can have been.
    unread: Mapped[bool] = mapped_column(default=True)

    message: Mapped[Message] = relationship(back_populates="versions")


class StoredOrder(Base):
    """An order that counts, if the rules accept it. Which of them stands follows from the stamps."""

    __tablename__ = "orders"
    __table_args__ = (Index(None, "game_id", "phase_id"),)

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"))
    message_id: Mapped[int] = mapped_column(ForeignKey("messages.id"), index=True)
    seat_id: Mapped[int] = mapped_column(ForeignKey("seats.id"))
    phase_id: Mapped[int | None] = mapped_column(ForeignKey("phases.id"))  # None: its phase is yet to open.
    parts: Mapped[list[str]]
    void: Mapped[bool] = mapped_column(default=False)  # The master removed a player whom it named.

    message: Mapped[Message] = relationship(back_populates="orders")
    seat: Mapped[Seat] = relationship()


def _next_number(context: DefaultExecutionContext) -> int:
    row = context.get_current_parameters()  # type: ignore[no-untyped-call]
    same_place = (BoardPost.game_id == row["game_id"], BoardPost.side == row["side"])
    return (context.connection.scalar(select(func.max(BoardPost.number)).where(*same_place)) or 0) + 1


class BoardPost(Base):
    """A post on the built-in board or, if it has a side, in that team's room."""

    __tablename__ = "board_posts"
    __table_args__ = (Index(None, "game_id", "side", "id"), Index(None, "game_id", "side", "number"))

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"))
    side: Mapped[str | None]
    # Links use this: gaps in the ids would show when the room was written in.
    number: Mapped[int] = mapped_column(default=_next_number)
    seat_id: Mapped[int | None] = mapped_column(ForeignKey("seats.id"))  # None: our own post, in HTML.
    body: Mapped[str]
    posted_at: Mapped[datetime]

    seat: Mapped[Seat | None] = relationship()
