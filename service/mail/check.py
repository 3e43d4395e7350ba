"""Tries a mailbox's settings, and puts what went wrong into words."""

import math
from contextlib import closing

from service.mail.connection import server_of
from service.mail.imap import ImapInbox
from service.mail.ports import MailAccount, MailError
from service.mail.providers import provider_at, provider_for
from service.mail.smtp import SmtpSender
from service.texts.render import phrase


def check_account(account: MailAccount, *, timeout: float = 10.0) -> list[MailError]:
    """Logs in to both servers and sends nothing; an empty list means that all is well."""
    errors = []
    adapters: list[ImapInbox | SmtpSender] = [
        ImapInbox(account, timeout=timeout),
        SmtpSender(account, timeout=timeout),
    ]
    for adapter in adapters:
        with closing(adapter):
            try:
                adapter.connect()
            except MailError as error:
                errors.append(error)
    return errors


def explain(error: MailError, account: MailAccount) -> str:
    """For the master, in Russian: what is wrong and how to mend it."""
    server = server_of(account, error.protocol)
    provider = provider_at(server) or provider_for(account.address)
    usual = provider and (provider.imap if error.protocol == "imap" else provider.smtp)
    facts = {
        "protocol": error.protocol,
        "server": server,
        "name": phrase("mail/faults", "server_name", protocol=error.protocol, server=server),
        "login": account.login,
        "provider": provider,
        "usual": usual,
        "detail": error.detail,
        "hours": error.retry_after and math.ceil(error.retry_after.total_seconds() / 3600),
    }
    blocks = [error.fault.value, "usual_settings", "server_words"]
    return " ".join(
        " ".join(phrase("mail/faults", block, fault=error.fault, **facts) for block in blocks).split()
    )
