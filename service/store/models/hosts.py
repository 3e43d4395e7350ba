"""The installation, its masters and their mailboxes."""

from datetime import datetime

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column, relationship

from service.store.models.base import Base, Source


class Installation(Base):
    """A single row."""

    __tablename__ = "installation"

    public_url: Mapped[str | None]  # As the owner gave it.
    local_url: Mapped[str]  # Where the console last listened.
    heartbeat: Mapped[datetime | None]
    pages_through: Mapped[datetime | None]  # The web server has handled every request stamped before this.

    @property
    def url(self) -> str:
        return self.public_url or self.local_url


class Master(Base):
    __tablename__ = "masters"

    login: Mapped[str] = mapped_column(unique=True)
    password_hash: Mapped[str]
    email: Mapped[str | None]  # For alarms; without it they go to his mailbox.
    admin: Mapped[bool] = mapped_column(default=False)  # May add masters, but sees only his own games.

    mailbox: Mapped["Mailbox | None"] = relationship(back_populates="master")


class Mailbox(Source, Base):
    __tablename__ = "mailboxes"

    master_id: Mapped[int] = mapped_column(ForeignKey("masters.id"), unique=True)
    address: Mapped[str] = mapped_column(unique=True)
    login: Mapped[str]
    sealed_password: Mapped[str]
    imap_host: Mapped[str]
    imap_port: Mapped[int]
    imap_security: Mapped[str]
    smtp_host: Mapped[str]
    smtp_port: Mapped[int]
    smtp_security: Mapped[str]
    ca_file: Mapped[str | None]
    daily_limit: Mapped[int | None]
    connected_at: Mapped[datetime]  # Older letters are the master's own affair.

    master: Mapped[Master] = relationship(back_populates="mailbox")


class Alarm(Base):
    """Something that a master must know of. It is shown until it is cleared."""

    __tablename__ = "alarms"
    __table_args__ = (Index(None, "master_id", "cleared_at"),)

    master_id: Mapped[int] = mapped_column(ForeignKey("masters.id"))
    game_id: Mapped[int | None] = mapped_column(ForeignKey("games.id"))  # None: about his mailbox.
    topic: Mapped[str]
    text: Mapped[str]
    raised_at: Mapped[datetime]
    cleared_at: Mapped[datetime | None]


class Claim(Base):
    """A row for a worker to lock on PostgreSQL while it does the job."""

    __tablename__ = "claims"

    job: Mapped[str] = mapped_column(unique=True)
