import re

import pytest

from service.play.outgoing.contacts import open_invitation
from service.play.setup.bot import stored_bot
from tests.service.web.setup.forms import ask, press, refusals
from tests.support.browser import words
from tests.support.telegram import TOKEN, Telegram
from tests.support.telegram_club import MASTERS_CHAT, ClubBot

SAVE = "Проверить и сохранить"


@pytest.fixture
def telegram(club):
    with Telegram(club.clock) as telegram:
        yield telegram


def test_a_bot_is_connected_and_its_token_is_never_shown(club, master, telegram):
    refused = press(master, "/telegram", SAVE, {"token": "1:wrong-token", "api_url": telegram.url})
    assert "не принял токен" in refusals(refused) and "wrong-token" not in refused.text

    page = press(master, refused, SAVE, {"token": TOKEN})

    assert "Подключён бот @nochnik_test_bot" in words(page) and TOKEN not in page.text
    assert "на связи" in press(master, page, "Проверить связь").text
    press(master, page, "Отключить")
    assert stored_bot(club.world, club.master_id) is None


def test_the_stored_token_is_not_sent_to_a_new_address(club, master, telegram):
    ClubBot(club, telegram)
    with Telegram() as other:
        page = press(master, "/telegram", SAVE, {"api_url": other.url})

    assert ("введите токен заново" in refusals(page), other.calls) == (True, [])
    assert not refusals(press(master, "/telegram", SAVE))


def test_the_master_takes_his_alarms_to_telegram_and_back(club, master, telegram):
    bot = ClubBot(club, telegram)
    bot.follow(MASTERS_CHAT, re.search(r'https://t\.me/nochnik[^"]+', master.get("/telegram").text)[0])

    page = press(master, "/telegram", "Больше не присылать")

    assert "Получать в Telegram" in words(page) and bot.alarms_link not in page.text


def test_leaving_a_bot_that_players_use_is_shown_first(club, master, telegram, game):
    bot = ClubBot(club, telegram)
    bot.follow(501, game.see(lambda tx: open_invitation(tx.seat("Юля"))))

    shown = ask(master, "/telegram", "Отключить")
    assert "Ведущий отключил бота" in words(shown) and stored_bot(club.world, club.master_id)
    ask(master, shown, "Да, сделать")
    assert stored_bot(club.world, club.master_id) is None
