"""Open connections to accounts and threads, kept between jobs and renewed when their settings change."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Protocol, TypeVar, cast

from service.forums.ports import Forum, ThreadAddress
from service.mail.channel import MailChannel, mail_account
from service.mail.ports import Inbox, MailAccount, Sender
from service.private_channel import Credentials, PrivateChannel
from service.store.models import Account, Channel, Thread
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
    # The adapters of the channels other than mail, which is made of the inbox and the sender above.
    adapters: dict[Channel, Callable[[Credentials], PrivateChannel]] = field(default_factory=dict)
    # Letters that a server took but that could not be recorded yet, as on a full disk: their ids by token.
    handed_over: dict[str, tuple[str, ...]] = field(default_factory=dict)
    _kept: dict[Hashable, tuple[object, Any]] = field(default_factory=dict)

    def fetching(self, account: Account) -> PrivateChannel:
        return self._channel("fetching", account)

    def sending(self, account: Account) -> PrivateChannel:
        return self._channel("sending", account)

    def open_channel(self, channel: Channel, credentials: Credentials) -> PrivateChannel:
        if channel == Channel.MAIL:
            return MailChannel(credentials, self.open_inbox, self.open_sender)
        return self.adapters[channel](credentials)

    def forum(self, thread: Thread) -> Forum:
        if thread.url is None:
            return self.open_board(thread.game_id)
        address = self.address(thread)
        # A password that was typed anew is sealed anew, and deserves a new try even if it is the same.
        settings = (address, thread.sealed_password)
        return self._keep(("forum", thread.id), settings, lambda: self.open_forum(address))

    def credentials(self, account: Account) -> Credentials:
        return Credentials(
            address=account.address,
            settings=account.settings,
            password=account.sealed_password and self.vault.unseal(account.sealed_password),
            api_key=account.sealed_api_key and self.vault.unseal(account.sealed_api_key),
        )

    def account(self, mailbox: Account) -> MailAccount:
        return mail_account(self.credentials(mailbox))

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

    def drop(self, account: Account) -> None:
        """Closes the connection that was fetching an account which is no longer in use."""
        if kept := self._kept.pop(("fetching", account.id), None):
            kept[1].close()

    def _channel(self, job: str, account: Account) -> PrivateChannel:
        settings = (account.address, account.settings, account.sealed_password, account.sealed_api_key)
        return self._keep(
            (job, account.id), settings, lambda: self.open_channel(account.channel, self.credentials(account))
        )

    def _keep(self, key: Hashable, settings: object, connect: Callable[[], C]) -> C:
        kept_settings, kept = self._kept.get(key, (None, None))
        if kept is None or kept_settings != settings:
            if kept is not None:
                kept.close()
            kept = connect()
            self._kept[key] = (settings, kept)
        return cast(C, kept)
