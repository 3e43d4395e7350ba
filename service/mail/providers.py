"""The mail providers that masters mostly use."""

from dataclasses import dataclass

from service.mail.ports import Server


@dataclass(frozen=True, slots=True)
class Provider:
    key: str
    title: str
    domains: tuple[str, ...]
    imap: Server
    smtp: Server
    daily_limit: int  # Letters; the low end of what is reported.
    other_hosts: tuple[str, ...] = ()


YANDEX = Provider(
    key="yandex",
    title="Яндекс Почта",
    domains=("yandex.ru", "ya.ru", "yandex.com", "yandex.by", "yandex.kz", "narod.ru"),
    imap=Server("imap.yandex.ru", 993),
    smtp=Server("smtp.yandex.ru", 465),
    daily_limit=300,
    other_hosts=("imap.yandex.com", "smtp.yandex.com", "imap.ya.ru", "smtp.ya.ru"),
)
MAIL_RU = Provider(
    key="mailru",
    title="Почта Mail.ru",
    domains=("mail.ru", "inbox.ru", "list.ru", "bk.ru", "internet.ru"),
    imap=Server("imap.mail.ru", 993),
    smtp=Server("smtp.mail.ru", 465),
    daily_limit=300,  # It publishes none.
)
GMAIL = Provider(
    key="gmail",
    title="Gmail",
    domains=("gmail.com", "googlemail.com"),
    imap=Server("imap.gmail.com", 993),
    smtp=Server("smtp.gmail.com", 465),
    daily_limit=500,
    other_hosts=("imap.googlemail.com", "smtp.googlemail.com"),
)
PROVIDERS = (YANDEX, MAIL_RU, GMAIL)


def provider_for(address: str) -> Provider | None:
    domain = address.strip().rpartition("@")[2].lower()
    return next((provider for provider in PROVIDERS if domain in provider.domains), None)


def provider_at(server: Server) -> Provider | None:
    """By the server, which also knows a mailbox on its owner's own domain."""
    host = server.host.lower().rstrip(".")
    return next(
        (each for each in PROVIDERS if host in (each.imap.host, each.smtp.host, *each.other_hosts)), None
    )
