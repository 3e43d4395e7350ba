import pytest

from service.mail.providers import GMAIL, MAIL_RU
from service.store.models import Master
from tests.service.web.setup.forms import ask, press, refusals, values
from tests.support.browser import words
from tests.support.club import ACCOUNT
from tests.support.dovecot import Dovecot
from tests.support.smtp import SmtpServer

SAVE, AGREE = "Проверить и сохранить", "Да, сделать"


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


def test_leaving_a_mailbox_first_shows_what_it_does_in_each_game(club, master, game):
    club.new_game(title="Вторая")
    posts = len(game.posts)

    shown = ask(master, "/mailbox", "Отключить")
    club.work()
    for said in ("В игре «Осенняя игра»", "В игре «Вторая»", "Ведущий отключил почту", "Войдёт в итоги"):
        assert said in words(shown)
    assert (stored(club), len(game.posts)) == (ACCOUNT, posts)

    page = ask(master, shown, AGREE)
    club.work()
    assert ("Подключить ящик" in words(page), len(game.posts)) == (True, posts + 1)


def test_a_new_address_is_shown_first_and_its_password_is_not(club, master, game, tried):
    shown = ask(master, "/mailbox", SAVE, {"address": "other@example.org", "password": "new-secret"})
    assert "сменил почтовый ящик" in words(shown)
    assert ("new-secret" in shown.text, stored(club)) == (False, ACCOUNT)

    ask(master, shown, AGREE)
    assert (stored(club).address, stored(club).password) == ("other@example.org", "new-secret")


def test_a_change_that_no_player_notices_is_saved_at_once(club, master, game, tried):
    ask(master, "/mailbox", SAVE, {"password": "new-secret"})
    assert stored(club).password == "new-secret"


def test_a_mailbox_connected_in_mid_game_shows_the_cards_that_will_go(club, master, tried):
    press(master, "/mailbox", "Отключить")
    club.new_game()

    shown = ask(master, "/mailbox", SAVE, fields(ACCOUNT))
    assert "Личные письма получат 7 игроков" in words(shown)
    assert "Подключён ящик" in words(ask(master, shown, AGREE))


def test_a_broken_game_does_not_keep_him_from_leaving_a_mailbox(club, master, game):
    with club.world.change(game.id) as tx:
        tx.phase.state = {}

    assert "Подключить ящик" in words(press(master, "/mailbox", "Отключить"))


def test_an_app_password_is_taken_with_its_no_break_spaces(club, master, monkeypatch):
    monkeypatch.setattr("service.web.setup.mailbox.check_account", lambda account: [])
    typed = {"address": "host@gmail.com", "provider": "", "password": "abcd\xa0efgh\xa0ijkl\xa0mnop"}

    press(master, "/mailbox", SAVE, typed)

    assert stored(club).password.replace(" ", "") == "abcdefghijklmnop"
