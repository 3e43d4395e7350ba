"""A game, its seats and threads, and its history phase by phase."""

from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import JSON, BigInteger, Column, ForeignKey, String, Table
from sqlalchemy.orm import Mapped, mapped_column, relationship

from engine.orders import PhaseKind
from service.store.models.base import Base, Source
from service.store.models.channels import Channel, Contact
from service.store.models.hosts import Master

cohosts = Table(
    "cohosts",
    Base.metadata,
    Column("game_id", ForeignKey("games.id"), primary_key=True),
    Column("master_id", ForeignKey("masters.id"), primary_key=True),
)


class GameStatus(StrEnum):
    DRAFT = "draft"  # Dealt, but only the master has seen the cards.
    DEALT = "dealt"
    RUNNING = "running"
    FINISHED = "finished"


class Game(Base):
    __tablename__ = "games"

    master_id: Mapped[int] = mapped_column(ForeignKey("masters.id"), index=True)
    slug: Mapped[str] = mapped_column(unique=True)  # Names the public page.
    secret: Mapped[str]  # Message-IDs and the marks of posts are derived from it.
    seed: Mapped[int] = mapped_column(BigInteger)
    title: Mapped[str]
    ruleset: Mapped[str]
    rules_settings: Mapped[dict[str, Any]]
    calendar: Mapped[dict[str, Any]]
    options: Mapped[dict[str, Any]]
    deal: Mapped[dict[str, Any]]  # The opening state.
    status: Mapped[GameStatus] = mapped_column(default=GameStatus.DRAFT)
    created_at: Mapped[datetime]
    paused_at: Mapped[datetime | None]
    wake_at: Mapped[datetime | None] = mapped_column(index=True)  # When the worker next looks at it.
    master_told_at: Mapped[datetime | None]  # When he was last mailed that messages await him.
    tally_at: Mapped[datetime | None]  # When the votes were last posted.
    # After a restore: what had been sent since the backup, by token.
    sent_before: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    restored: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))  # A `RestorePoint`.

    master: Mapped[Master] = relationship()
    cohosts: Mapped[list[Master]] = relationship(secondary=cohosts)
    seats: Mapped[list["Seat"]] = relationship(
        back_populates="game", order_by="Seat.number", cascade="all, delete-orphan"
    )
    all_phases: Mapped[list["Phase"]] = relationship(order_by="Phase.id")
    all_threads: Mapped[list["Thread"]] = relationship(order_by="Thread.id")

    @property
    def phases(self) -> list["Phase"]:
        return [phase for phase in self.all_phases if phase.status != PhaseStatus.VOID]

    @property
    def threads(self) -> list["Thread"]:
        return [thread for thread in self.all_threads if thread.active]

    @property
    def hosts(self) -> list[Master]:
        return [self.master, *self.cohosts]


class Seat(Base):
    __tablename__ = "seats"

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"), index=True)
    number: Mapped[int]
    name: Mapped[str]
    aliases: Mapped[list[str]]
    note: Mapped[str]  # Who is behind the clone.
    code: Mapped[str] = mapped_column(unique=True)  # Proves his letters.
    link: Mapped[str] = mapped_column(unique=True)  # Opens his pages.
    account_id: Mapped[str | None]  # On the outside forum.
    account_name: Mapped[str | None]
    heard_at: Mapped[datetime | None]  # His last sign of life, by any channel.
    # Up to these ids, the seat's messages and letters were those of a player who has been replaced.
    inherited_messages: Mapped[int] = mapped_column(default=0)
    inherited_letters: Mapped[int] = mapped_column(default=0)

    game: Mapped[Game] = relationship(back_populates="seats")
    contacts: Mapped[list[Contact]] = relationship(
        back_populates="seat", order_by=Contact.id, cascade="all, delete-orphan"
    )

    @property
    def email(self) -> str | None:
        return next((contact.address for contact in self.contacts if contact.channel == Channel.MAIL), None)

    @email.setter
    def email(self, address: str | None) -> None:
        if address != self.email:
            others = [contact for contact in self.contacts if contact.channel != Channel.MAIL]
            self.contacts = [Contact(channel=Channel.MAIL, address=address), *others] if address else others


class PhaseStatus(StrEnum):
    OPEN = "open"
    CLOSED = "closed"  # Every message is in; its orders await an outcome.
    SETTLED = "settled"
    VOID = "void"  # It followed an outcome that was taken back.


class Phase(Base):
    __tablename__ = "phases"

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"), index=True)
    kind: Mapped[PhaseKind] = mapped_column(String(16))
    number: Mapped[int]
    state: Mapped[dict[str, Any]]
    status: Mapped[PhaseStatus] = mapped_column(default=PhaseStatus.OPEN)
    starts_at: Mapped[datetime]
    deadline: Mapped[datetime]
    review_seconds: Mapped[int] = mapped_column(default=0)  # From its deadline to its outcome.
    planned_deadline: Mapped[datetime | None]  # What it was, if the phase has been cut short.
    # Whether those who have not moved are excused at the deadline. None: only if the phase was too short.
    spare_silent: Mapped[bool | None]
    closes_itself: Mapped[bool] = mapped_column(
        default=False
    )  # The players' moves brought the deadline near.
    closing_notices: Mapped[int] = mapped_column(default=0)  # How often they have.
    announced_at: Mapped[datetime | None]  # Its clock runs only once its letters and post are out.
    told_deadline: Mapped[datetime | None]  # The deadline as its first letter or post gave it.
    reminded: Mapped[bool] = mapped_column(default=False)
    acts: Mapped[list[Any]] = mapped_column(default=list)  # The master's, to be applied to the outcome.
    interventions: Mapped[list[Any]] = mapped_column(default=list)  # Events of acts applied at once.
    story: Mapped[str] = mapped_column(default="")
    own_post: Mapped[str | None]  # The master's text in place of the outcome's post.
    own_post_basis: Mapped[str | None]  # The fingerprint of the post that he rewrote.
    confirmed: Mapped[str | None]  # The fingerprint of the forecast that the master confirmed.

    outcomes: Mapped[list["Outcome"]] = relationship(order_by="Outcome.id")

    @property
    def outcome(self) -> "Outcome | None":
        return next((outcome for outcome in self.outcomes if not outcome.taken_back_at), None)


class Outcome(Base):
    __tablename__ = "outcomes"

    phase_id: Mapped[int] = mapped_column(ForeignKey("phases.id"), index=True)
    orders: Mapped[list[Any]]
    acts: Mapped[list[Any]]
    events: Mapped[list[Any]]
    state: Mapped[dict[str, Any]]
    published_at: Mapped[datetime]
    taken_back_at: Mapped[datetime | None]


class Purpose(StrEnum):
    TALK = "talk"
    VOTES = "votes"
    TEAM = "team"
    SEAT = "seat"


class Thread(Source, Base):
    __tablename__ = "threads"

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"), index=True)
    purpose: Mapped[Purpose]
    active: Mapped[bool] = mapped_column(default=True)
    url: Mapped[str | None]  # None: the built-in board.
    engine: Mapped[str | None]
    timezone: Mapped[str | None]
    login: Mapped[str | None]
    sealed_password: Mapped[str | None]
    sealed_api_key: Mapped[str | None]
    host_accounts: Mapped[list[str]] = mapped_column(default=list)  # Their posts are never orders.
    reread_at: Mapped[datetime | None]  # When the last reading of the whole round began.

    @property
    def private(self) -> bool:
        return self.purpose in (Purpose.TEAM, Purpose.SEAT)


class LogEntry(Base):
    __tablename__ = "log"

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"), index=True)
    at: Mapped[datetime]
    actor: Mapped[str | None]  # A master's login; None for the worker.
    code: Mapped[str]
    text: Mapped[str]
