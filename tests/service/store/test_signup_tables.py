"""The sign-up's row locks and the deletion of a game, on both databases."""

import re

from sqlalchemy import select

from service.store.models import Seat, Signup
from service.web.app import create_app
from tests.service.web.setup.forms import press
from tests.support.browser import visitor, words


def test_a_table_is_gathered_dealt_confirmed_and_taken_apart(club):
    app = create_app(club.world)
    master, player = visitor(app), visitor(app)
    master.log_in()
    plan = {"title": "Осень", "rules": "century", "roster": "Олег\nИнна\nПаша"}
    form = re.search(r"/join/\w+", press(master, "/games/new", "Создать игру", plan).text)[0]
    press(player, form, "Записаться", {"name": "Юля", "email": "yulia@example.com"})
    press(master, "/signups/1", "Принять всех")
    deal = press(master, press(master, "/signups/1", "Раздать роли"), "Выдать карточки")
    club.work()

    link = re.search(r"/e/[\w-]+", club.letters_to("yulia@example.com")[0].text)[0]
    assert "ваша роль готова" in words(press(player, link, "Да, это я"))
    club.work()
    assert "/l/" in club.letters_to("yulia@example.com")[1].text

    press(master, press(master, deal, "Отменить раздачу"), "Удалить")
    with club.world.db.read() as session:
        assert (session.scalars(select(Seat)).all(), session.scalars(select(Signup)).all()) == ([], [])
