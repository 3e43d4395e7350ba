from contextlib import closing
from dataclasses import replace
from datetime import timedelta

import pytest

from parsers.letters import read_headers
from service.mail.ports import MailError, MailFault
from service.mail.smtp import SmtpSender
from tests.service.mail.conftest import EVENING, outgoing
from tests.support.smtp import DAILY_LIMIT, DROP, HANG, NO_SUCH_USER, TRY_LATER, SmtpServer


@pytest.fixture
def sender(smtp):
    with closing(SmtpSender(smtp.account())) as sender:
        yield sender


def error_of(account, letter=None, **options):
    with closing(SmtpSender(account, **options)) as sender, pytest.raises(MailError) as caught:
        sender.send(letter or outgoing())
    return caught.value


@pytest.mark.parametrize("security", ["tls", "starttls", "plain"])
def test_a_letter_has_text_html_and_threading_headers(security):
    long_id = f"<{'a' * 90}@mail.example.com>"
    subject = "Великолепный век: ночь 2, ваш ход принят и будет исполнен [k7f3]"
    letter = outgoing(references=("<first@x>", long_id), subject=subject)
    with SmtpServer(security=security) as smtp, closing(SmtpSender(smtp.account())) as sender:
        sender.send(letter)
    (sent,) = smtp.letters
    message = sent.message
    assert (sent.to, sent.text) == (letter.to, letter.text)
    assert message.get_body(["html"]).get_content() == letter.html
    assert message["From"] == "Ведущая <master@nochnik.test>"
    assert (message["Subject"], message["Date"].datetime) == (subject, EVENING)
    assert message["Auto-Submitted"] == "auto-replied"
    headers = read_headers(sent.raw)
    assert (headers.message_id, headers.references) == (letter.message_id, letter.references)


def test_one_connection_carries_many_letters(smtp, sender):
    for _ in range(5):
        sender.send(outgoing())
    assert (len(smtp.letters), smtp.logins) == (5, 1)


def test_no_text_can_add_a_header(smtp, sender):
    extra = "\r\nBcc: spy@example.com"
    sender.send(
        outgoing(subject=f"Ночь{extra}", sender_name=f'"Я" <a@b>,{extra}', references=(f"<a@b>{extra}",))
    )
    (sent,) = smtp.letters
    assert "Bcc" not in sent.message
    assert "References" not in sent.message
    assert read_headers(sent.raw).sender == "master@nochnik.test"


@pytest.mark.parametrize(
    "changes",
    [
        {"to": "a@example.com\r\nBcc: b@example.com"},
        {"to": "a@x, b@x"},
        {"to": ""},
        {"message_id": "<a@b>\nX: y"},
    ],
)
def test_a_bad_address_or_id_refuses_that_letter(smtp, changes):
    assert error_of(smtp.account(), outgoing(**changes)).fault is MailFault.LETTER_REFUSED
    assert smtp.letters == []


def test_a_cyrillic_domain_goes_as_punycode(smtp, sender):
    sender.send(outgoing(to="inna@почта.рф"))
    assert smtp.letters[0].to == "inna@xn--80a1acny.xn--p1ai"


@pytest.mark.parametrize(
    ("at", "reply", "fault"),
    [
        ("RCPT", NO_SUCH_USER, MailFault.LETTER_REFUSED),
        ("RCPT", "552 5.2.2 Mailbox quota limit exceeded", MailFault.LETTER_REFUSED),
        ("RCPT", "451 4.5.1 The recipient has exceeded their message rate limit", MailFault.LETTER_DEFERRED),
        ("RCPT", "553 5.7.1 Sender address rejected: not owned by auth user", MailFault.SERVER),
        ("DATA", TRY_LATER, MailFault.LETTER_DEFERRED),
        ("DATA", "552 5.3.4 Message size limit exceeded", MailFault.LETTER_REFUSED),
        ("DATA", DAILY_LIMIT, MailFault.DAILY_LIMIT),
        ("DATA", "451 Ratelimit exceeded for mailbox. Try again later", MailFault.DAILY_LIMIT),
        ("DATA", DROP, MailFault.LETTER_UNCONFIRMED),
        ("RCPT", DROP, MailFault.UNREACHABLE),
        ("DATA", "554 5.7.1 Message rejected under suspicion of SPAM", MailFault.LETTER_SPAM),
        ("DATA", "550 spam message rejected. Please visit help.mail.ru", MailFault.LETTER_SPAM),
        ("MAIL", "421 4.3.2 Shutting down", MailFault.SERVER),
        ("MAIL", "530 5.7.0 Authentication required", MailFault.PASSWORD),
    ],
)
def test_a_refusal_is_classified_and_the_next_letter_goes(smtp, sender, at, reply, fault):
    smtp.answer(reply, at=at)
    with pytest.raises(MailError) as caught:
        sender.send(outgoing())
    assert caught.value.fault is fault
    sender.send(outgoing())
    assert len(smtp.letters) == 1


@pytest.mark.parametrize("reply", [DAILY_LIMIT, "554 5.7.1 Message rejected under suspicion of SPAM"])
def test_yandex_is_left_alone_for_longer_than_its_block(smtp, reply):
    smtp.answer(reply, at="MAIL")
    error = error_of(smtp.account("master@yandex.ru"))
    assert error.fault is MailFault.DAILY_LIMIT
    assert error.retry_after > timedelta(hours=24)


def test_a_daily_limit_is_not_tried_a_second_time(smtp, sender):
    smtp.daily_limit = 1
    sender.send(outgoing())
    with pytest.raises(MailError) as caught:
        sender.send(outgoing())
    assert (caught.value.fault, smtp.logins) == (MailFault.DAILY_LIMIT, 1)


def test_a_stale_connection_is_replaced_without_an_error(smtp, sender):
    sender.send(outgoing())
    smtp.drop_connections()
    sender.send(outgoing())
    smtp.answer("421 4.7.0 Too many messages on this connection", at="MAIL")
    sender.send(outgoing())
    assert (len(smtp.letters), smtp.logins) == (3, 3)


def test_a_server_that_hangs_times_out(smtp, mute_server):
    assert error_of(replace(smtp.account(), smtp=mute_server), timeout=0.1).fault is MailFault.TIMEOUT
    smtp.answer(HANG, at="RCPT")
    assert error_of(smtp.account(), timeout=0.5).fault is MailFault.TIMEOUT


def test_the_reply_to_a_whole_letter_is_awaited_longer_than_any_other(smtp):
    smtp.checking_seconds = 1.5
    with closing(SmtpSender(smtp.account(), timeout=1)) as sender:
        sender.send(outgoing())
    assert len(smtp.letters) == 1


def test_an_app_password_may_be_copied_with_no_break_spaces(smtp):
    good = smtp.account()
    copied = replace(good, password=f"\u200b{good.password[:4]}\xa0{good.password[4:]}\u202f")
    with closing(SmtpSender(copied)) as sender:
        sender.send(outgoing())
    assert len(smtp.letters) == 1


def test_a_subject_that_looks_encoded_stays_as_it_is(smtp, sender):
    sender.send(outgoing(subject="Игра =?utf-8?q?=0ABcc:_a@b?=", html=""))
    assert smtp.letters[0].message["Subject"] == "Игра =?utf-8?q?=0ABcc:_a@b?="


def test_bad_settings_are_told_apart(smtp):
    good = smtp.account()
    assert error_of(replace(good, password="wrong")).fault is MailFault.PASSWORD
    assert smtp.logins == 1
    assert error_of(replace(good, password="пароль")).fault is MailFault.PASSWORD_NOT_ASCII
    assert error_of(replace(good, ca_file=None)).fault is MailFault.TLS
    smtp.stop()
    assert error_of(good).fault is MailFault.UNREACHABLE


def test_the_password_is_kept_from_a_server_that_offers_no_starttls():
    with SmtpServer(security="plain") as smtp:
        account = replace(smtp.account(), smtp=replace(smtp.server, security="starttls"))
        assert (error_of(account).fault, smtp.logins) == (MailFault.INSECURE, 0)
