"""Sends letters over one SMTP connection that is kept open. One thread uses it at a time."""

import smtplib
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from service.mail.compose import compose, wire_address
from service.mail.connection import (
    DEFAULT_TIMEOUT,
    GOODBYE_TIMEOUT,
    check_settings,
    detail,
    is_loopback,
    network_fault,
    tls_context,
)
from service.mail.ports import MailAccount, MailError, MailFault, Outgoing
from service.mail.smtp_replies import Step, refusal

# The machine's own name is nobody's business, and looking it up can take seconds.
_OUR_NAME = "[127.0.0.1]"
# RFC 5321 gives a server ten minutes to check a letter, against half a minute for any other reply.
_PATIENCE_AFTER_DATA = 20


class SmtpSender:
    def __init__(self, account: MailAccount, *, timeout: float = DEFAULT_TIMEOUT) -> None:
        self._account = account
        self._timeout = timeout
        self._client: smtplib.SMTP | None = None

    def connect(self) -> None:
        """Log in now; `send` does so by itself."""
        with self._as_mail_errors():
            self._connected()

    def send(self, letter: Outgoing) -> None:
        try:
            sender = wire_address(self._account.address)
        except ValueError as error:
            raise MailError(MailFault.SERVER, "smtp", f"From: {error}") from None
        try:
            recipient, content = wire_address(letter.to), compose(letter, sender)
        except ValueError as error:
            raise MailError(MailFault.LETTER_REFUSED, "smtp", str(error)) from None
        client = self._begin_letter(sender)
        with self._as_mail_errors():
            self._expect("recipient", client.rcpt(recipient))
            if (reply := client.docmd("DATA"))[0] != 354:
                raise refusal(self._account, "data", *reply)
            # Every part is base64 and every header starts with a letter or a space, so no dot needs doubling.
            client.send(content + b".\r\n")
            self._expect("data", self._final_reply(client))

    def close(self) -> None:
        if self._client is not None and self._client.sock is not None:
            with suppress(OSError):
                self._client.sock.settimeout(GOODBYE_TIMEOUT)
                self._client.quit()
        self._drop()

    def _final_reply(self, client: smtplib.SMTP) -> tuple[int, bytes]:
        assert client.sock is not None
        client.sock.settimeout(self._timeout * _PATIENCE_AFTER_DATA)
        try:
            reply = client.getreply()
        except OSError as error:
            self._drop()
            raise MailError(MailFault.LETTER_UNCONFIRMED, "smtp", detail(self._account, error)) from None
        client.sock.settimeout(self._timeout)
        return reply

    def _begin_letter(self, sender: str) -> smtplib.SMTP:
        """Only here is it safe to try again by ourselves: nothing of the letter has been sent."""
        while True:
            reused = self._client is not None
            try:
                with self._as_mail_errors():
                    client = self._connected()
                    self._expect("sender", client.mail(sender))
                    return client
            except MailError as error:
                # 421 ends a connection that was quiet for long or has carried too many letters.
                stale = error.fault is not MailFault.DAILY_LIMIT or error.detail.startswith("421")
                if not (reused and stale):
                    raise

    def _connected(self) -> smtplib.SMTP:
        if self._client is not None:
            return self._client
        account, server = self._account, self._account.smtp
        check_settings(account, "smtp")
        if server.security == "tls":
            context = tls_context(account, "smtp")
            client: smtplib.SMTP = smtplib.SMTP_SSL(
                server.host, server.port, _OUR_NAME, timeout=self._timeout, context=context
            )
        else:
            client = smtplib.SMTP(server.host, server.port, _OUR_NAME, timeout=self._timeout)
        self._client = client
        if client.sock is not None:
            client.sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if server.security == "starttls":
            client.ehlo_or_helo_if_needed()
            if not client.has_extn("starttls"):
                raise MailError(MailFault.INSECURE, "smtp", "STARTTLS is not offered")
            client.starttls(context=tls_context(account, "smtp"))
        self._log_in(client)
        return client

    def _log_in(self, client: smtplib.SMTP) -> None:
        client.ehlo_or_helo_if_needed()
        if is_loopback(self._account.smtp.host) and not client.has_extn("auth"):
            return  # A relay on this machine may need no login.
        # One method only: `login` tries each in turn, which counts as several wrong passwords,
        # and hides the refusal if the server hangs up after the first.
        if "PLAIN" in client.esmtp_features.get("auth", "").upper().split():
            client.esmtp_features["auth"] = "PLAIN"
        try:
            client.login(self._account.login, self._account.password)
        except smtplib.SMTPAuthenticationError as error:
            raise refusal(self._account, "login", error.smtp_code, error.smtp_error) from None

    def _expect(self, step: Step, reply: tuple[int, bytes]) -> None:
        if not 200 <= reply[0] < 300:
            raise refusal(self._account, step, *reply)

    @contextmanager
    def _as_mail_errors(self) -> Iterator[None]:
        try:
            yield
        except MailError as error:
            if not (error.concerns_one_letter and self._reset()):
                self._drop()
            raise
        except (OSError, ValueError) as error:  # smtplib's own errors are OSErrors.
            self._drop()
            lost = isinstance(error, smtplib.SMTPServerDisconnected) or type(error) is OSError
            fault = network_fault(error) or (MailFault.UNREACHABLE if lost else MailFault.SERVER)
            raise MailError(fault, "smtp", detail(self._account, error)) from None

    def _reset(self) -> bool:
        try:
            return self._client is not None and self._client.rset()[0] == 250
        except OSError:
            return False

    def _drop(self) -> None:
        if self._client is not None:
            with suppress(OSError):
                self._client.close()
        self._client = None
