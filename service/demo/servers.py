"""Real SMTP and IMAP servers on loopback, in a thread of this process so that none can outlive it."""

import asyncio
import logging
import re
import secrets
import smtplib
import ssl
import threading
from argparse import Namespace
from collections.abc import Callable, Coroutine
from contextlib import ExitStack, suppress
from datetime import datetime
from pathlib import Path
from typing import Any, Self, TypeVar

import trustme
from aiosmtpd.smtp import SMTP, AuthResult, Envelope, LoginPassword, Session
from proxyprotocol.reader import ProxyProtocolReader
from pymap.backend.dict import DictBackend
from pymap.imap import IMAPServer
from pymap.parsing.message import AppendMessage
from pysasl.hashing import Cleartext

from service.mail.ports import MailAccount, Server

T = TypeVar("T")

HOST = "127.0.0.1"
_TIMEOUT = 30.0

# aiosmtpd warns of its own deprecated attribute at every login.
logging.getLogger("mail.log").setLevel(logging.ERROR)


class LocalMail:
    """The master's mail provider. `on_letter(recipient, raw)` is called from a thread of the server's."""

    account: MailAccount

    def __init__(
        self,
        folder: Path,
        now: Callable[[], datetime],
        address: str = "master@nochnik.test",
        on_letter: Callable[[str, bytes], None] | None = None,
    ) -> None:
        self._folder = folder
        self._now = now
        self._address = address
        self._on_letter = on_letter
        self._password = secrets.token_hex(12)
        self._servers: list[asyncio.Server] = []

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            self._loop = asyncio.new_event_loop()
            stack.callback(self._loop.close)
            thread = threading.Thread(target=self._loop.run_forever, name="local-mail", daemon=True)
            thread.start()
            stack.callback(thread.join)
            stack.callback(self._loop.call_soon_threadsafe, self._loop.stop)
            stack.callback(lambda: self._await(self._stop()))
            self.account = self._await(self._start())
            self._cleanup = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    def post(self, sender: str, raw: bytes) -> None:
        """Send a player's letter to the master; on return it is in the mailbox."""
        context = ssl.create_default_context(cafile=self.account.ca_file)
        with smtplib.SMTP_SSL(
            HOST, self.account.smtp.port, "player", timeout=_TIMEOUT, context=context
        ) as smtp:
            smtp.sendmail(sender, [self._address], re.sub(rb"\r?\n", b"\r\n", raw))

    async def handle_DATA(self, _server: SMTP, session: Session, envelope: Envelope) -> str:
        """aiosmtpd's hook. Like any provider, this one relays only for its own user."""
        raw = envelope.original_content or b""
        if not session.authenticated and not all(map(self._is_master, envelope.rcpt_tos)):
            return "550 5.7.1 Relaying denied"
        for recipient in envelope.rcpt_tos:
            if self._is_master(recipient):
                await self._deliver(raw)
            if self._on_letter:
                # Off the loop, so that the callback may itself post a letter.
                await asyncio.to_thread(self._on_letter, recipient, raw)
        return "250 OK"

    def _is_master(self, recipient: str) -> bool:
        return recipient.lower() == self._address.lower()

    async def _deliver(self, raw: bytes) -> None:
        async with self._backend.login.demo_user_identity.new_session() as session:
            inbox = await session.mailbox_set.get_mailbox("INBOX")
            await inbox.append(AppendMessage(raw, self._now()), recent=True)

    def _await(self, coroutine: Coroutine[Any, Any, T]) -> T:
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(_TIMEOUT)

    async def _start(self) -> MailAccount:
        authority = trustme.CA()
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        authority.issue_cert(HOST).configure_cert(context)
        self._folder.mkdir(parents=True, exist_ok=True)
        ca_file = self._folder / "local-mail-ca.pem"
        authority.cert_pem.write_to_path(str(ca_file))

        self._servers.append(await self._start_imap(context))
        self._servers.append(await self._loop.create_server(self._smtp_session, HOST, 0, ssl=context))
        imap, smtp = (Server(HOST, server.sockets[0].getsockname()[1]) for server in self._servers)
        return MailAccount(self._address, self._address, self._password, imap, smtp, str(ca_file))

    async def _start_imap(self, context: ssl.SSLContext) -> asyncio.Server:
        # What pymap's command line would give. Its own TLS is STARTTLS; the listener's is used instead.
        unset = dict.fromkeys(("host", "port", "debug", "cert", "key", "tls", "proxy_protocol", "demo_data"))
        options = Namespace(**unset, demo_user=self._address, demo_password=self._password)
        self._backend, config = await DictBackend.init(options, hash_context=Cleartext(), ssl_context=context)
        serve = ProxyProtocolReader(config.proxy_protocol).get_callback(
            IMAPServer(self._backend.login, config)
        )

        async def imap_session(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
            with suppress(OSError, EOFError, asyncio.CancelledError):
                await serve(reader, writer)

        return await asyncio.start_server(imap_session, HOST, 0, ssl=context)

    def _smtp_session(self) -> SMTP:
        return SMTP(self, hostname=HOST, authenticator=self._authenticate, auth_require_tls=False)

    def _authenticate(
        self, _server: SMTP, _session: Session, _envelope: Envelope, _how: str, given: Any
    ) -> AuthResult:
        expected = LoginPassword(self._address.encode(), self._password.encode())
        return AuthResult(success=given == expected, handled=False)

    async def _stop(self) -> None:
        for server in self._servers:
            server.close()
        # A cancelled session closes its connection, and may start another task as it does.
        while sessions := asyncio.all_tasks() - {asyncio.current_task()}:
            for session in sessions:
                session.cancel()
            await asyncio.wait(sessions, timeout=0.1)
        await self._loop.shutdown_default_executor()
