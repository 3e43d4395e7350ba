"""What lies around the games: sign-ups, a master's series, invitations, and logins that were ended."""

from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from service.store.models.base import Base
from service.store.models.channels import Contact
from service.store.models.games import Game, GameStatus
from service.store.models.hosts import Master


class Signup(Base):
    """A game that is looking for players. Once it is dealt, this keeps its reserve."""

    __tablename__ = "signups"

    master_id: Mapped[int] = mapped_column(ForeignKey("masters.id"), index=True)
    game_id: Mapped[int | None] = mapped_column(ForeignKey("games.id"), unique=True)
    slug: Mapped[str] = mapped_column(unique=True)  # Names the public form.
    title: Mapped[str]
    ruleset: Mapped[str]
    rules_settings: Mapped[dict[str, Any]]
    calendar: Mapped[dict[str, Any]]
    options: Mapped[dict[str, Any]]
    is_open: Mapped[bool] = mapped_column(default=True)
    thread_url: Mapped[str | None]  # Where people write «Пишусь».
    created_at: Mapped[datetime]

    master: Mapped[Master] = relationship()
    game: Mapped[Game | None] = relationship()
    applicants: Mapped[list["Applicant"]] = relationship(
        back_populates="signup", order_by="Applicant.id", cascade="all, delete-orphan"
    )

    @property
    def takes_entries(self) -> bool:
        return self.is_open and not (self.game and self.game.status == GameStatus.FINISHED)


class Admission(StrEnum):
    NEW = "new"
    ACCEPTED = "accepted"
    RESERVE = "reserve"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"


class Applicant(Base):
    __tablename__ = "applicants"

    signup_id: Mapped[int] = mapped_column(ForeignKey("signups.id"), index=True)
    name: Mapped[str]
    admission: Mapped[Admission] = mapped_column(default=Admission.NEW)
    comment: Mapped[str] = mapped_column(default="")  # What he wrote to the hosts.
    email: Mapped[str | None]
    email_token: Mapped[str | None] = mapped_column(unique=True)  # Mailed to him. None: nothing to confirm.
    account_id: Mapped[str | None]  # On the forum of the sign-up thread.
    contact_id: Mapped[int | None] = mapped_column(ForeignKey("contacts.id"))  # Until his seat takes it.
    token: Mapped[str | None] = mapped_column(unique=True)  # Opens the page of an entry made by the form.
    # The personal link of the seat that he was given. When the seat gets a new one, he has lost it.
    seat_link: Mapped[str | None]
    created_at: Mapped[datetime]

    signup: Mapped[Signup] = relationship(back_populates="applicants")
    contact: Mapped[Contact | None] = relationship(cascade="save-update, delete")

    @property
    def confirmed_email(self) -> str | None:
        return None if self.email_token else self.email


class Series(Base):
    """How a master shows his finished games."""

    __tablename__ = "series"

    master_id: Mapped[int] = mapped_column(ForeignKey("masters.id"), unique=True)
    slug: Mapped[str] = mapped_column(unique=True)
    title: Mapped[str]
    public: Mapped[bool] = mapped_column(default=False)


class Invitation(Base):
    """A link that lets one person become a master. It is deleted when it is used."""

    __tablename__ = "invitations"

    token: Mapped[str] = mapped_column(unique=True)
    note: Mapped[str]  # Whom it is for.
    expires_at: Mapped[datetime]


class EndedLogin(Base):
    """A cookie whose holder pressed «Выйти». A copy of it opens nothing."""

    __tablename__ = "ended_logins"

    token: Mapped[str] = mapped_column(unique=True)
    ended_at: Mapped[datetime]
