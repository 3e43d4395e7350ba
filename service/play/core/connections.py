"""Open connections to mailboxes and forums, kept between jobs and renewed when their settings change."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Protocol, TypeVar, cast

from service.forums.ports import Forum, ThreadAddress
from service.mail.ports import Inbox, MailAccount, Security, Sender, Server
from service.store.models import Mailbox, Thread
from service.store.vault import Vault


class Closable(Protocol):
    def close(self) -> None: ...


C = TypeVar("C", bound=Closable)


@dataclass
class Connections:
    """A connection is used only under the claim of its job, so by one thread at a time."""

    vault: Vault
    open_inbox: Callable[[MailAccount], Inbox]
    open_sender: Callable[[MailAccount], Sender]
    open_forum: Callable[[ThreadAddress], Forum]
    open_board: Callable[[int], Forum]
    # Tokens of letters that SMTP took but that could not be recorded yet, as on a full disk.
    handed_over: set[str] = field(default_factory=set)
    _kept: dict[Hashable, tuple[object, Any]] = field(default_factory=dict)

    def inbox(self, mailbox: Mailbox) -> Inbox:
        account = self.account(mailbox)
        return self._keep(("inbox", mailbox.id), account, lambda: self.open_inbox(account))

    def sender(self, mailbox: Mailbox) -> Sender:
        account = self.account(mailbox)
        return self._keep(("sender", mailbox.id), account, lambda: self.open_sender(account))

    def forum(self, thread: Thread) -> Forum:
        if thread.url is None:
            return self.open_board(thread.game_id)
        address = self.address(thread)
        # A password that was typed anew is sealed anew, and deserves a new try even if it is the same.
        settings = (address, thread.sealed_password)
        return self._keep(("forum", thread.id), settings, lambda: self.open_forum(address))

    def account(self, mailbox: Mailbox) -> MailAccount:
        return MailAccount(
            address=mailbox.address,
            login=mailbox.login,
            password=self.vault.unseal(mailbox.sealed_password),
            imap=Server(mailbox.imap_host, mailbox.imap_port, cast(Security, mailbox.imap_security)),
            smtp=Server(mailbox.smtp_host, mailbox.smtp_port, cast(Security, mailbox.smtp_security)),
            ca_file=mailbox.ca_file,
        )

    def address(self, thread: Thread) -> ThreadAddress:
        return ThreadAddress(
            url=thread.url or "",
            engine=thread.engine,
            timezone=thread.timezone or "UTC",
            login=thread.login,
            password=thread.sealed_password and self.vault.unseal(thread.sealed_password),
            api_key=thread.sealed_api_key and self.vault.unseal(thread.sealed_api_key),
        )

    def close(self) -> None:
        while self._kept:
            _, (_, connection) = self._kept.popitem()
            with suppress(Exception):  # A job that outlasted the stop may still be using it.
                connection.close()

    def _keep(self, key: Hashable, settings: object, connect: Callable[[], C]) -> C:
        kept_settings, kept = self._kept.get(key, (None, None))
        if kept is None or kept_settings != settings:
            if kept is not None:
                kept.close()
            kept = connect()
            self._kept[key] = (settings, kept)
        return cast(C, kept)
