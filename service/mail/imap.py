"""The master's inbox over IMAP. One thread uses it at a time."""

import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from typing import Any, TypeVar

from imapclient.exceptions import IMAPClientAbortError, IMAPClientError

from service.mail.connection import DEFAULT_TIMEOUT, GOODBYE_TIMEOUT, network_fault
from service.mail.imap_fetch import MailboxFetch
from service.mail.imap_login import INBOX, Client, FolderState, hang_up, imap_error, log_in
from service.mail.ports import MailAccount, MailBatch, MailFault

T = TypeVar("T")

# Far below the 29 minutes that the standard allows: renewing is what reveals a dead connection.
_IDLE_SECONDS = 60.0
_MOST_HANG_UPS = 20


class ImapInbox:
    def __init__(
        self,
        account: MailAccount,
        *,
        timeout: float = DEFAULT_TIMEOUT,
        batch_size: int = 100,
        poll_seconds: float = 5.0,
    ) -> None:
        self._account = account
        self._timeout = timeout
        self._batch_size = batch_size
        self._poll_seconds = poll_seconds
        self._client: Client | None = None
        self._can_idle = False
        self._idle_until: float | None = None
        self._quiet_since = self._next_poll = 0.0
        self._known: FolderState | None = None  # The inbox as the caller last heard of it.

    def connect(self) -> None:
        """Log in and open the inbox now; `fetch` and `wait` do so by themselves."""
        self._run(lambda client: self._not_idling(client).examine(INBOX))

    def fetch(self, cursor: dict[str, Any], since: datetime) -> MailBatch:
        # Dovecot does not refuse a letter that it cannot read, but hangs up. Twice is no accident.
        hang_ups = Counter[tuple[str, int]]()

        def fetch_with(client: Client) -> MailBatch | None:
            fatal = [letter for letter, times in hang_ups.items() if times > 1]
            fetch = MailboxFetch(self._not_idling(client), cursor, since, self._batch_size, fatal)
            try:
                batch = fetch.run()
            except IMAPClientAbortError as cause:
                if not fetch.asking_for or network_fault(cause) or hang_ups.total() == _MOST_HANG_UPS:
                    raise
                hang_ups[fetch.asking_for] += 1
                self._drop()
                return None
            self._note(fetch.inbox_state)
            return batch

        while (batch := self._run(fetch_with)) is None:
            pass
        return batch

    def wait(self, seconds: float) -> bool:
        """Watches the inbox alone: new spam is found by the next `fetch`."""
        return self._run(lambda client: (self._idle if self._can_idle else self._poll)(client, seconds))

    def close(self) -> None:
        if self._client is not None:
            with suppress(OSError, IMAPClientError):
                self._client.socket().settimeout(GOODBYE_TIMEOUT)
                self._not_idling(self._client).logout()
        self._drop()

    def _run(self, action: Callable[[Client], T]) -> T:
        """Servers drop quiet connections, so one that was already open gets a second try."""
        while True:
            reused = self._client is not None
            try:
                return action(self._connected())
            except Exception as cause:  # A malformed answer can raise anything in the library's parser.
                self._drop()
                error = imap_error(self._account, cause)
                if not (reused and error.fault in (MailFault.UNREACHABLE, MailFault.TLS)):
                    raise error from None

    def _connected(self) -> Client:
        if self._client is None:
            self._client = log_in(self._account, self._timeout)
            self._can_idle = self._client.has_capability("IDLE")
        return self._client

    def _drop(self) -> None:
        if self._client is not None:
            hang_up(self._client)
        self._client = self._idle_until = None

    def _idle(self, client: Client, seconds: float) -> bool:
        if self._idle_until is None and (self._inbox_changed(client) or not self._start_idling(client)):
            return True
        started = time.monotonic()
        news = client.idle_check(0) or client.idle_check(max(seconds, 0))
        now = time.monotonic()
        # An early return with no news is how the library reports a closed connection.
        if news or now - started < 0.9 * seconds or now > (self._idle_until or 0):
            return self._inbox_changed(self._not_idling(client))
        return False

    def _start_idling(self, client: Client) -> bool:
        try:
            client.idle()
        except IMAPClientAbortError:
            raise
        except IMAPClientError as refusal:
            if "EXISTS" in str(refusal):
                self._drop()  # Mail came just then, and the library has lost its place in the dialogue.
            else:
                self._can_idle = False
            return False
        # Some servers never report what came just before IDLE began, which is likeliest in a burst.
        now = time.monotonic()
        self._idle_until = now + min(_IDLE_SECONDS, now - self._quiet_since)
        return True

    def _not_idling(self, client: Client) -> Client:
        if self._idle_until is not None:
            self._idle_until = None
            client.idle_done()
        return client

    def _poll(self, client: Client, seconds: float) -> bool:
        deadline = time.monotonic() + seconds
        while self._next_poll <= deadline:
            time.sleep(max(0, self._next_poll - time.monotonic()))
            self._next_poll = time.monotonic() + self._poll_seconds
            if self._inbox_changed(client):
                return True
        time.sleep(max(0, deadline - time.monotonic()))
        return False

    def _inbox_changed(self, client: Client) -> bool:
        return self._note(client.examine(INBOX))

    def _note(self, state: FolderState | None) -> bool:
        changed, self._known = state != self._known, state
        if changed:
            self._quiet_since = time.monotonic()
        return changed
