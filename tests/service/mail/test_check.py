import socket
from dataclasses import replace
from datetime import timedelta

import pytest

from service.mail.check import check_account, explain
from service.mail.ports import MailAccount, MailError, MailFault, Server
from service.mail.providers import GMAIL, MAIL_RU, PROVIDERS, YANDEX
from tests.support.smtp import SmtpServer


def account_at(provider):
    address = f"master@{provider.domains[0]}"
    return MailAccount(address, address, "secret", provider.imap, provider.smtp)


def test_a_check_logs_in_to_both_servers_and_sends_nothing(dovecot):
    with SmtpServer(dovecot) as smtp:
        assert check_account(smtp.account()) == []
        assert (smtp.logins, smtp.letters) == (1, [])
        errors = check_account(replace(smtp.account(), password="wrong"))
    assert [(each.protocol, each.fault) for each in errors] == [("imap", "password"), ("smtp", "password")]


@pytest.mark.parametrize(
    ("server", "fault"),
    [
        (Server("mail.example.test", 143, "plain"), MailFault.INSECURE),
        (Server("mail.example.test", 993), MailFault.UNKNOWN_HOST),
        (Server("mail..test", 993), MailFault.UNKNOWN_HOST),
        (Server("", 993), MailFault.UNKNOWN_HOST),
        (Server("127.0.0.1", 70_000), MailFault.UNREACHABLE),
    ],
)
def test_a_server_that_cannot_be_used_is_named(monkeypatch, server, fault):
    def no_such_host(*_, **__):
        raise socket.gaierror

    monkeypatch.setattr(socket, "getaddrinfo", no_such_host)
    errors = check_account(MailAccount("a@example.test", "a", "secret", server, server))
    assert [error.fault for error in errors] == [fault, fault]


@pytest.mark.parametrize("protocol", ["imap", "smtp"])
def test_every_fault_has_words_of_its_own(protocol):
    for provider in PROVIDERS:
        texts = {explain(MailError(fault, protocol, "550 no"), account_at(provider)) for fault in MailFault}
        assert len(texts) == len(MailFault)
        assert all(text.endswith("«550 no».") and "secret" not in text for text in texts)


@pytest.mark.parametrize(
    ("provider", "advice"),
    [
        (YANDEX, "включите доступ по протоколу IMAP"),
        (MAIL_RU, "внешнего приложения"),
        (GMAIL, "apppasswords"),
    ],
)
def test_a_refused_password_gets_the_providers_own_advice(provider, advice):
    assert advice in explain(MailError(MailFault.PASSWORD, "imap"), account_at(provider))


def test_a_mistyped_server_is_shown_beside_the_usual_one():
    account = replace(account_at(YANDEX), imap=Server("imap.yandx.ru", 993))
    text = explain(MailError(MailFault.UNKNOWN_HOST, "imap"), account)
    assert "imap.yandx.ru:993" in text
    assert "сервер imap.yandex.ru, порт 993" in text


def test_a_daily_limit_says_how_long_the_wait_is():
    error = MailError(MailFault.DAILY_LIMIT, "smtp", retry_after=timedelta(hours=25))
    assert "через 25 часов" in explain(error, account_at(YANDEX))
