import pytest

from service.mail.providers import GMAIL, MAIL_RU
from service.store.models import Master
from tests.service.web.setup.forms import press, refusals, values
from tests.support.browser import words
from tests.support.club import ACCOUNT
from tests.support.dovecot import Dovecot
from tests.support.smtp import SmtpServer

SAVE = "Проверить и сохранить"


def stored(club, master_id=1):
    with club.world.db.read() as session:
        return club.world.connections.account(session.get_one(Master, master_id).mailbox)


def fields(account):
    typed = {"provider": "own", "address": account.address, "login": "", "password": account.password}
    for key, server in (("imap", account.imap), ("smtp", account.smtp)):
        typed |= {f"{key}_host": server.host, f"{key}_port": str(server.port)}
    return typed


@pytest.fixture
def tried(monkeypatch):
    """The accounts that were put to the test, which they all pass without a connection."""
    accounts = []
    monkeypatch.setattr(
        "service.web.setup.mailbox.check_account", lambda account: accounts.append(account) or []
    )
    return accounts


def test_own_servers_are_tried_and_stored_only_if_they_work(club, master):
    with Dovecot() as dovecot, SmtpServer(dovecot) as smtp:
        account = smtp.account()
        typed = fields(account) | {"ca_file": account.ca_file}

        page = press(master, "/mailbox", SAVE, typed | {"password": "not-this-one"})
        assert "пароль" in refusals(page)
        assert "not-this-one" not in page.text
        assert stored(club) == ACCOUNT

        page = press(master, page, SAVE, {"password": account.password})
        assert stored(club) == account
        assert account.password not in page.text
        assert "Всё в порядке" in words(press(master, page, "Проверить связь"))

        smtp.stop()
        assert "SMTP" in refusals(press(master, "/mailbox", "Проверить связь"))
        smtp.start()


@pytest.mark.parametrize(
    ("address", "chosen", "provider"), [("a@bk.ru", "", MAIL_RU), ("a@example.org", "gmail", GMAIL)]
)
def test_a_preset_brings_its_servers_and_its_limit(club, anna, tried, address, chosen, provider):
    page = press(anna, "/mailbox", SAVE, {"address": address, "provider": chosen, "password": "secret"})

    assert tried == [stored(club, 2)]
    assert (tried[0].imap, tried[0].smtp) == (provider.imap, provider.smtp)
    assert values(page, SAVE)["provider"] == [chosen]
    assert values(page, SAVE)["daily_limit"] == [str(provider.daily_limit)]


def test_a_blank_password_keeps_the_stored_one(club, master, tried):
    assert press(master, "/mailbox", SAVE, {"daily_limit": "40"}).status_code == 200
    assert tried == [ACCOUNT] == [stored(club)]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"smtp_port": "2465"}, "пароль нужно ввести заново"),
        ({"imap_host": "localhost"}, "пароль нужно ввести заново"),
        ({"imap_security": "plain"}, "пароль нужно ввести заново"),
        ({"provider": ""}, "Выберите почтовую службу"),
        ({"imap_port": "сто"}, "порт сервера входящей почты"),
        ({"daily_limit": "0"}, "целое число больше нуля"),
        ({"address": "host"}, "не похоже на адрес"),
    ],
)
def test_what_is_missing_is_named_before_any_server_is_tried(master, tried, changes, cause):
    page = press(master, "/mailbox", SAVE, changes)

    assert cause in refusals(page)
    assert all(values(page, SAVE)[name] == [text] for name, text in changes.items())
    assert not tried


def test_only_the_admin_names_a_file_on_the_server(anna, tried):
    typed = fields(ACCOUNT) | {"address": "anna@example.org", "imap_security": "tls", "smtp_security": "tls"}

    anna.send("/mailbox", **typed, ca_file="ca.pem")

    assert tried[0].ca_file is None


def test_a_mailbox_in_use_is_left_only_with_consent_and_the_players_are_told(club, master, game):
    posts = len(game.posts)
    moved = {"address": "other@example.org"}
    assert "идёт игра" in refusals(press(master, "/mailbox", SAVE, moved))
    assert "идёт игра" in refusals(press(master, "/mailbox", "Отключить"))
    assert stored(club) == ACCOUNT

    page = press(master, "/mailbox", "Отключить", {"leave": "on"})
    club.work()

    assert "Подключить ящик" in words(page)
    assert len(game.posts) == posts + 1


def test_an_app_password_is_taken_with_its_no_break_spaces(club, master, monkeypatch):
    monkeypatch.setattr("service.web.setup.mailbox.check_account", lambda account: [])
    typed = {"address": "host@gmail.com", "provider": "", "password": "abcd\xa0efgh\xa0ijkl\xa0mnop"}

    press(master, "/mailbox", SAVE, typed)

    assert stored(club).password.replace(" ", "") == "abcdefghijklmnop"
