"""The two ends of a private channel: the master's account, and a player's contact on it."""

from datetime import datetime
from enum import StrEnum
from typing import TYPE_CHECKING, Any

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from service.store.models.base import Base, Source

if TYPE_CHECKING:
    from service.store.models.games import Seat
    from service.store.models.hosts import Master


class Channel(StrEnum):
    """The way by which a message came. The first three have accounts."""

    MAIL = "mail"
    FORUM = "forum"  # A forum's private messages.
    TELEGRAM = "telegram"
    THREAD = "thread"
    PAGE = "page"  # The player's private page.
    MASTER = "master"  # Entered by the master.


class Account(Source, Base):
    """A mailbox, a member of a forum or a bot. It serves all of its master's games."""

    __tablename__ = "accounts"

    master_id: Mapped[int] = mapped_column(ForeignKey("masters.id"), index=True)
    channel: Mapped[Channel]
    address: Mapped[str]
    settings: Mapped[dict[str, Any]]  # As its adapter defines them.
    sealed_password: Mapped[str | None]
    sealed_api_key: Mapped[str | None]
    active: Mapped[bool] = mapped_column(default=True)  # A disconnected one stays for its letters' sake.
    can_send: Mapped[bool] = mapped_column(default=True)
    daily_limit: Mapped[int | None]
    connected_at: Mapped[datetime]  # Older messages are the master's own affair.
    withheld_at: Mapped[datetime | None]  # The stamp of the latest message that the server will not give.
    suspicions: Mapped[int] = mapped_column(default=0)  # Letters in a row that were taken for spam.

    master: Mapped["Master"] = relationship(back_populates="all_accounts")

    @property
    def source_name(self) -> str:
        """Its `Message.source`, which is half of the key against repeats and so never changes."""
        return f"{'mailbox' if self.channel == Channel.MAIL else 'account'}-{self.id}"


class Contact(Base):
    """Where a player, or a master who wants his alarms there, is written to and known by."""

    __tablename__ = "contacts"

    # With neither, it belongs to someone who has signed up and has no seat yet.
    seat_id: Mapped[int | None] = mapped_column(ForeignKey("seats.id"), index=True)
    master_id: Mapped[int | None] = mapped_column(ForeignKey("masters.id"), index=True)
    channel: Mapped[Channel]
    # None for an email address, which any mailbox of the game's master can reach.
    account_id: Mapped[int | None] = mapped_column(ForeignKey("accounts.id"))
    address: Mapped[str | None] = mapped_column(index=True)  # None until the invitation is followed.
    invitation: Mapped[str | None] = mapped_column(unique=True)  # The secret of a one-time link.
    name: Mapped[str] = mapped_column(default="")  # As the channel shows it. Only masters see it.
    preferred: Mapped[bool] = mapped_column(default=False)
    closed_at: Mapped[datetime | None]  # It refuses our letters, until he writes from it again.

    seat: Mapped["Seat | None"] = relationship(back_populates="contacts")
    master: Mapped["Master | None"] = relationship(back_populates="contacts")
    account: Mapped[Account | None] = relationship()

    def is_on(self, account: Account) -> bool:
        return self.channel == account.channel and self.account_id in (None, account.id)
