"""What connecting to IMAP and to SMTP have in common."""

import ipaddress
import socket
import ssl
from typing import Literal

from service.mail.ports import MailAccount, MailError, MailFault, Server

Protocol = Literal["imap", "smtp"]

DEFAULT_TIMEOUT = 30.0
GOODBYE_TIMEOUT = 1.0
_LONGEST_DETAIL = 300


def server_of(account: MailAccount, protocol: Protocol) -> Server:
    return account.imap if protocol == "imap" else account.smtp


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def check_settings(account: MailAccount, protocol: Protocol) -> None:
    """Refuse, before anything is sent, what cannot work or would expose the password."""
    server = server_of(account, protocol)
    try:
        named = bool(server.host.encode("idna")) and server.host.isprintable()
    except UnicodeError:
        named = False
    if not named:
        raise MailError(MailFault.UNKNOWN_HOST, protocol)
    if not 0 < server.port < 65536:
        raise MailError(MailFault.UNREACHABLE, protocol)
    if server.security not in ("tls", "starttls") and not is_loopback(server.host):
        raise MailError(MailFault.INSECURE, protocol)
    credentials = account.login + account.password
    if not (credentials.isascii() and credentials.isprintable()):
        raise MailError(MailFault.PASSWORD_NOT_ASCII, protocol)


def tls_context(account: MailAccount, protocol: Protocol) -> ssl.SSLContext:
    context = ssl.create_default_context()
    if account.ca_file:
        try:
            context.load_verify_locations(account.ca_file)
        except OSError as error:
            raise MailError(MailFault.TLS, protocol, f"{account.ca_file}: {error}") from error
    return context


def network_fault(error: BaseException) -> MailFault | None:
    """smtplib and imaplib wrap the socket's error in their own, so look down the chain too."""
    for cause in (error, error.__context__):
        if isinstance(cause, socket.gaierror):
            return MailFault.UNKNOWN_HOST
        if isinstance(cause, TimeoutError):
            return MailFault.TIMEOUT
        if isinstance(cause, ConnectionError | ssl.SSLEOFError | ssl.SSLZeroReturnError):
            return MailFault.UNREACHABLE
        if isinstance(cause, ssl.SSLError):
            return MailFault.TLS
    return None


def detail(account: MailAccount, words: object) -> str:
    """The server's words, fit to be shown: one that rejects a command may repeat it, password and all."""
    text = words.decode("utf-8", "replace") if isinstance(words, bytes) else str(words)
    if text.startswith(("b'", 'b"')):
        text = text[2:-1]
    if account.password:
        text = text.replace(account.password, "***")
    return " ".join(text.split())[:_LONGEST_DETAIL]
