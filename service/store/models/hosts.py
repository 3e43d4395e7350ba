"""The installation, its masters and their alarms."""

from datetime import datetime

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column, relationship

from service.store.models.base import Base
from service.store.models.channels import Account, Channel, Contact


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

    all_accounts: Mapped[list[Account]] = relationship(back_populates="master", order_by=Account.id)
    contacts: Mapped[list[Contact]] = relationship(back_populates="master", cascade="all, delete")

    @property
    def accounts(self) -> list[Account]:
        return [account for account in self.all_accounts if account.active]

    def account_on(self, channel: Channel) -> Account | None:
        return next((account for account in self.accounts if account.channel == channel), None)

    @property
    def mailbox(self) -> Account | None:
        return self.account_on(Channel.MAIL)


class Alarm(Base):
    """Something that a master must know of. It is shown until it is cleared."""

    __tablename__ = "alarms"
    __table_args__ = (Index(None, "master_id", "cleared_at"),)

    master_id: Mapped[int] = mapped_column(ForeignKey("masters.id"))
    game_id: Mapped[int | None] = mapped_column(ForeignKey("games.id"))  # None: about one of his accounts.
    topic: Mapped[str]
    text: Mapped[str]
    raised_at: Mapped[datetime]
    cleared_at: Mapped[datetime | None]


class Claim(Base):
    """A row for a worker to lock on PostgreSQL while it does the job."""

    __tablename__ = "claims"

    job: Mapped[str] = mapped_column(unique=True)
