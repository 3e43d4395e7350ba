"""A game played through the bot."""

from datetime import timedelta

import pytest

from service.mail.ports import MailError, MailFault
from service.play.outgoing.contacts import open_invitation
from service.upkeep.emergency_mail import STALLED_ROUNDS, EmergencyMailer
from tests.support.telegram import too_many_requests
from tests.support.telegram_club import MASTERS_CHAT, chat_id

JULIA, DIMA, LENA = map(chat_id, ("Юля", "Дима", "Лена"))


@pytest.fixture
def night(night, bot):
    bot.join(night, "Юля")
    return night


def spying(game):
    return [order[2] for order in game.standing if order[1] == "spy"]


def test_a_link_brings_the_card_to_the_chat_and_works_once(game, bot, telegram):
    link = game.see(lambda tx: open_invitation(tx.seat("Юля")))
    bot.follow(JULIA, link)
    bot.follow(777, link)

    role = game.see(lambda tx: tx.narrator.role("spy"))
    assert role in telegram.texts(JULIA)[0]
    assert len(telegram.texts(777)) == 1 and role not in telegram.texts(777)[0]


def test_an_order_gets_its_receipt_in_the_chat_and_an_edit_replaces_it(night, bot, telegram):
    letters = len(night.letters("Юля"))
    message = bot.say(JULIA, "Шпионю за Олегом")
    assert "Олег" in bot.last("Юля")
    telegram.edit(message, "Шпионю за Димой")
    bot.fetch()

    assert (spying(night), len(night.letters("Юля"))) == (["Дима"], letters)


def test_a_question_is_answered_by_a_button_and_a_second_tap_changes_nothing(night, bot, telegram):
    bot.say(JULIA, "Шпионю за Олегом или за Димой")
    for _ in range(2):
        telegram.tap(JULIA, "Дима")
        bot.fetch()

    assert (spying(night), night.held) == (["Дима"], {})


@pytest.mark.parametrize(
    "fields",
    [
        {"voice": {"file_id": "x", "file_unique_id": "x", "duration": 3}},
        {
            "text": "Шпионю за Димой",
            "forward_origin": {"type": "hidden_user", "date": 1, "sender_user_name": "Х"},
        },
    ],
)
def test_a_voice_or_a_forward_goes_to_the_master(night, bot, fields):
    bot.say(JULIA, **fields)

    assert (spying(night), len(night.held)) == ([], 1)


def test_the_room_is_relayed_under_clone_names(night, bot, telegram):
    bot.join(night, "Дима")
    bot.join(night, "Лена")
    bot.say(DIMA, "/team сидим тихо")
    assert "Дима" in bot.last("Лена") and "сидим тихо" in bot.last("Лена")
    bot.say(LENA, "согласна, ждём", reply_to_message=telegram.chats[LENA][-1])

    assert "согласна, ждём" in bot.last("Дима")
    assert not any("тихо" in text for text in telegram.texts(JULIA))


def test_a_flood_limit_only_delays_a_receipt(club, night, bot, telegram):
    before = len(telegram.texts(JULIA))
    telegram.answer("sendMessage", too_many_requests(20))
    bot.say(JULIA, "Шпионю за Димой")
    assert len(telegram.texts(JULIA)) == before
    bot.fetch()

    assert (len(telegram.texts(JULIA)), club.alarms()) == (before + 1, {})


def test_a_player_who_blocks_the_bot_gets_his_result_by_mail(night, bot, telegram):
    bot.say(JULIA, "Шпионю за Димой")
    telegram.blocked.add(JULIA)
    night.finish_round()

    assert night.see(lambda tx: tx.narrator.role("advocate")).lower() in night.last_letter("Юля").lower()


def test_an_outage_longer_than_a_day_pauses_the_game(club, bot, telegram):
    game = club.new_game(calendar={"day": "5d"})
    bot.join(game, "Юля")
    telegram.down = True
    club.at(club.clock() + timedelta(hours=25))
    telegram.down = False
    bot.fetch()

    assert game.see(lambda tx: tx.game.paused_at)


def test_the_master_hears_of_a_broken_mailbox_in_his_chat(club, bot, telegram):
    bot.follow(MASTERS_CHAT, bot.alarms_link)
    club.mail.fetch_error = MailError(MailFault.PASSWORD, "imap")
    bot.fetch()
    assert "не принял логин" in telegram.texts(MASTERS_CHAT)[-1]

    mailer = EmergencyMailer(club.world)
    for _ in range(STALLED_ROUNDS + 1):
        mailer.look()
    assert "nochnik doctor" in telegram.texts(MASTERS_CHAT)[-1]
