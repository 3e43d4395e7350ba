import pytest

from tests.service.web.setup.forms import press, refusals, values
from tests.support.browser import visitor
from tests.support.club import PASSWORD, address_of

NEW = {"current": PASSWORD, "password": "another horse", "again": "another horse"}


def test_a_new_password_keeps_this_browser_in_and_the_others_out(app, master):
    elsewhere = visitor(app)
    elsewhere.log_in()

    press(master, "/account", "Сменить пароль", NEW)

    assert (master.get("/account").status_code, elsewhere.get("/account").status_code) == (200, 302)
    assert elsewhere.log_in(password="another horse").status_code == 302


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"current": "wrong horse"}, "введён неверно"),
        ({"again": "other horse"}, "не совпадают"),
        ({"password": "horse", "again": "horse"}, "слишком короткий"),
    ],
)
def test_a_refused_password_is_neither_stored_nor_shown(master, stranger, changes, cause):
    page = press(master, "/account", "Сменить пароль", NEW | changes)

    assert cause in refusals(page)
    assert "horse" not in page.text
    assert stranger.log_in().status_code == 302


def test_the_address_for_alarms_cannot_be_a_players(master, game):
    save = "Сохранить адрес"

    assert "и у игрока" in refusals(press(master, "/account", save, {"email": address_of("Юля")}))
    assert values(press(master, "/account", save, {"email": "Me@example.org"}), save)["email"] == [
        "me@example.org"
    ]
