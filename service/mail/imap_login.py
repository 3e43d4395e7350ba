"""An IMAP session: opening it, looking into a folder, and saying why it failed."""

import logging
import re
import socket
from contextlib import suppress
from typing import Any, NamedTuple

from imapclient import IMAPClient
from imapclient.exceptions import CapabilityError, IMAPClientAbortError, LoginError

from service.mail.connection import check_settings, detail, network_fault, tls_context
from service.mail.ports import MailAccount, MailError, MailFault

# At lower levels the library logs whole letters.
logging.getLogger("imapclient").setLevel(logging.WARNING)

INBOX = "INBOX"

_NOT_THE_PASSWORD = re.compile(
    r"UNAVAILABLE|SERVERBUG|INUSE|\[LIMIT|too many|temporar|try (?:again )?later", re.I
)


class FolderState(NamedTuple):
    validity: int
    next_uid: int | None  # Not every server tells.
    letters: int


class Client(IMAPClient):  # type: ignore[misc]
    _open_inbox: FolderState | None = None  # As it was when it was opened, while it stays open.

    def examine(self, folder: str) -> FolderState:
        """Open a folder read-only, so that nothing is ever marked, and say how it stands now."""
        # Opening costs a server more the more letters there are, so an unchanged inbox is left open.
        known, self._open_inbox = self._open_inbox, None
        if folder == INBOX and known and known.letters and known.next_uid:
            self.noop()
            if not self.uids_from(known.next_uid):
                self._open_inbox = known
                return known
        answer = self.select_folder(folder, readonly=True)
        state = FolderState(answer[b"UIDVALIDITY"], answer.get(b"UIDNEXT"), answer[b"EXISTS"])
        self._open_inbox = state if folder == INBOX else None
        return state

    def uids_from(self, first: int, *criteria: object) -> list[int]:
        # «N:*» matches the last letter even when its UID is below N.
        return sorted(uid for uid in self.search(["UID", f"{first}:*", *criteria]) if uid >= first)

    def _poll_socket(self, sock: socket.socket, timeout: float | None = None) -> Any:
        """Make `idle_check(0)` read in any case.

        News that came in one packet with the start of IDLE is already in the client's buffer,
        where polling the socket cannot see it.
        """
        return timeout == 0 or super()._poll_socket(sock, timeout)


def log_in(account: MailAccount, timeout: float) -> Client:
    check_settings(account, "imap")
    server = account.imap
    context = None if server.security == "plain" else tls_context(account, "imap")
    client = Client(
        server.host, server.port, ssl=server.security == "tls", ssl_context=context, timeout=timeout
    )
    try:
        client.normalise_times = False
        client.socket().setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if server.security == "starttls":
            client.starttls(context)
        client.login(account.login, account.password)
    except BaseException:
        hang_up(client)
        raise
    return client


def hang_up(client: Client) -> None:
    with suppress(OSError):
        client.shutdown()


def imap_error(account: MailAccount, error: Exception) -> MailError:
    if isinstance(error, MailError):
        return error
    return MailError(network_fault(error) or _fault(error), "imap", detail(account, error))


def _fault(error: Exception) -> MailFault:
    if isinstance(error, OSError | IMAPClientAbortError) or isinstance(
        error.__context__, IMAPClientAbortError
    ):
        return MailFault.UNREACHABLE
    if isinstance(error, CapabilityError) or "PRIVACYREQUIRED" in str(error):
        return MailFault.INSECURE
    if isinstance(error, LoginError) and not _NOT_THE_PASSWORD.search(str(error)):
        return MailFault.PASSWORD
    return MailFault.SERVER
