"""A real SMTP server on loopback that records letters, and misbehaves when told to."""

import asyncio
import logging
import ssl
import tempfile
import threading
from collections import defaultdict, deque
from dataclasses import dataclass
from email import message_from_bytes, policy
from pathlib import Path

import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from service.mail.ports import MailAccount, Server
from tests.support.dovecot import HOST, MASTER, PASSWORD, free_port

TRY_LATER = "451 4.3.0 Temporary local problem"
NO_SUCH_USER = "550 5.1.1 No such user"
DAILY_LIMIT = "550 5.4.5 Daily user sending limit exceeded"
DROP = "drop"
HANG = "hang"

# aiosmtpd warns of its own deprecated attribute at every login.
logging.getLogger("mail.log").setLevel(logging.ERROR)


@dataclass(frozen=True)
class AcceptedLetter:
    sender: str
    to: str
    raw: bytes

    @property
    def message(self):
        return message_from_bytes(self.raw, policy=policy.default)

    @property
    def text(self):
        return self.message.get_body(["plain"]).get_content()


class SmtpServer:
    """`with SmtpServer(dovecot) as smtp:`. Letters to Dovecot's users are delivered, stamped `now()`."""

    def __init__(self, dovecot=None, *, security="tls", now=lambda: None):
        self.letters = []
        self.logins = 0
        self.daily_limit = None  # How many letters it takes in all.
        self.checking_seconds = 0  # Between a letter's final dot and the reply.
        self.server = Server(HOST, free_port(), security)
        self._dovecot = dovecot
        self._now = now
        self._answers = defaultdict(deque)
        self._arrived = threading.Condition()
        self._controller = None
        self._sessions = []

    def __enter__(self):
        self._folder = tempfile.TemporaryDirectory()
        self.ca_file = str(Path(self._folder.name) / "ca.pem")
        authority = self._dovecot.authority if self._dovecot else trustme.CA()
        authority.cert_pem.write_to_path(self.ca_file)
        self._tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        authority.issue_cert(HOST).configure_cert(self._tls)
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        self._folder.cleanup()

    def account(self, user=None):
        if self._dovecot:
            return self._dovecot.account(user, smtp=self.server)
        user = user or MASTER
        return MailAccount(user, user, PASSWORD, Server(HOST, free_port()), self.server, self.ca_file)

    def start(self):
        self._controller = Controller(
            self,
            hostname=HOST,
            port=self.server.port,
            server_hostname=HOST,
            ready_timeout=30,
            ssl_context=self._tls if self.server.security == "tls" else None,
            tls_context=self._tls if self.server.security == "starttls" else None,
            authenticator=self._authenticate,
            auth_require_tls=self.server.security == "starttls",
        )
        self._controller.start()

    def stop(self):
        if self._controller is not None:
            self.drop_connections()
            self._controller.stop()
            self._controller = None

    def drop_connections(self):
        async def drop():
            while self._sessions:
                if transport := self._sessions.pop().transport:
                    transport.abort()
            await asyncio.sleep(0)

        asyncio.run_coroutine_threadsafe(drop(), self._controller.loop).result()

    def answer(self, reply, *, at="DATA", times=1):
        """Give this reply, or DROP or HANG, to the next MAIL, RCPT or DATA commands."""
        self._answers[at].extend([reply] * times)

    def wait_for(self, count, timeout=30):
        with self._arrived:
            arrived = self._arrived.wait_for(lambda: len(self.letters) >= count, timeout)
        assert arrived, f"{len(self.letters)} letters of {count} came"
        return self.letters

    async def handle_MAIL(self, server, _session, envelope, address, _options):
        if refusal := await self._scripted("MAIL", server):
            return refusal
        if self.daily_limit is not None and len(self.letters) >= self.daily_limit:
            return DAILY_LIMIT
        envelope.mail_from = address
        return "250 OK"

    async def handle_RCPT(self, server, _session, envelope, address, _options):
        if refusal := await self._scripted("RCPT", server):
            return refusal
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, _session, envelope):
        if refusal := await self._scripted("DATA", server):
            return refusal
        await asyncio.sleep(self.checking_seconds)
        for recipient in envelope.rcpt_tos:
            if self._dovecot and recipient in self._dovecot.users:
                await asyncio.to_thread(self._dovecot.deliver, envelope.content, self._now(), recipient)
            with self._arrived:
                self.letters.append(AcceptedLetter(envelope.mail_from, recipient, envelope.content))
                self._arrived.notify_all()
        return "250 OK"

    async def _scripted(self, command, server):
        reply = self._answers[command].popleft() if self._answers[command] else None
        if reply == DROP:
            server.transport.abort()
        if reply in (DROP, HANG):
            await asyncio.Event().wait()  # Until the session is cancelled.
        return reply

    def _authenticate(self, server, _session, _envelope, _mechanism, given):
        self.logins += 1
        self._sessions.append(server)
        return AuthResult(success=given.password == PASSWORD.encode(), handled=False)
