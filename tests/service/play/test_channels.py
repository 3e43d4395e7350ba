"""The promises that hold on every private channel, tried on a bot and on a forum's messages."""

import json
from dataclasses import replace
from datetime import timedelta

import pytest

from parsers.document import Document
from service.play.core.errors import PlayError
from service.play.intake.pages import write_in_room
from service.play.master import players
from service.play.outgoing import contacts
from service.play.setup.accounts import connect_account, disconnect_account
from service.private_channel import Arrival, Batch, ChannelError, ChannelFault, Credentials, Opened
from service.store.models import Account, Channel, Master
from tests.support.club import address_of
from tests.support.telegram import Telegram

JULIA, STRANGER, HOST = 101, 102, 103
SPYING = ["Юля", "spy", "Дима"]


@pytest.fixture
def telegram(club):
    with Telegram(club.clock) as telegram:
        connect_account(club.world, club.master_id, Channel.TELEGRAM, telegram.credentials)
        yield telegram


def secret_of(game, name):
    return game.see(lambda tx: contacts.open_invitation(tx.seat(name))).rpartition("=")[2]


def join(game, telegram, name="Юля", user=JULIA):
    say(game.club, telegram, user, f"/start {secret_of(game, name)}")


def say(club, telegram, user, text, **fields):
    telegram.write(user, text, **fields)
    club.work()


def test_the_link_in_his_card_brings_the_card_to_a_chat_and_works_once(club, telegram, game):
    secret = secret_of(game, "Юля")
    assert f"?start={secret}" in game.letters("Юля")[0].text
    for user in (JULIA, STRANGER):
        say(club, telegram, user, f"/start {secret}")
    card, opening = telegram.texts(JULIA)
    assert ("Шпион" in card, "день 1" in opening, "письмо" in opening) == (True, True, False)
    assert ["одноразовую ссылку" in text for text in telegram.texts(STRANGER)] == [True]


def test_answers_go_where_he_wrote_and_the_rest_where_he_prefers(club, telegram, game):
    join(game, telegram)
    mailed = len(game.letters("Юля"))
    game.close_phase()
    assert ("ночь 1" in telegram.texts(JULIA)[-1], len(game.letters("Юля"))) == (True, mailed)
    game.reply("Юля", "Шпионю за Олегом")
    assert "Принято" in game.last_letter("Юля")
    say(club, telegram, JULIA, "Шпионю за Димой")
    assert ("Принято" in telegram.texts(JULIA)[-1], game.standing) == (True, [SPYING])


def test_a_questions_candidates_are_buttons_and_a_second_tap_changes_nothing(club, telegram, night):
    join(night, telegram)
    say(club, telegram, JULIA, "Шпионю за Катей или Димой")
    for _ in range(2):
        telegram.tap(JULIA, "Дима")
        club.work()
    assert (SPYING in night.standing, night.held) == (True, {})


def test_a_player_of_two_games_picks_one_by_a_button(club, telegram, game):
    second = club.new_game(title="Зимняя игра")
    for each in (game, second):
        join(each, telegram)
    for text in ("Спасибо", "Шпионю за Димой", "Голосую за Пашу"):
        say(club, telegram, JULIA, text)
    assert "«Шпионю за Димой», «Голосую за Пашу»" in telegram.texts(JULIA)[-1]
    telegram.tap(JULIA, "Зимняя")
    club.work()
    game.close_phase()
    assert (game.standing, second.standing) == ([], [SPYING, ["Юля", "vote", "Паша"]])
    assert game.held == second.held == {}


def test_the_room_is_relayed_between_a_chat_and_mail(club, telegram, game):
    join(game, telegram, "Дима")
    say(club, telegram, JULIA, "/team Сидим тихо")
    game.reply("Лена", "Договорились")
    say(club, telegram, JULIA, "Вот и славно", reply_to_message=telegram.chats[JULIA][-1])
    assert "Лена пишет в комнату команды:\n\nДоговорились" in telegram.texts(JULIA)[-1]
    assert "Дима пишет в комнату команды:\n\nВот и славно" in game.last_letter("Лена")


def test_words_typed_in_a_chat_amid_the_teams_talk_are_an_order_only_after_a_yes(club, telegram, night):
    join(night, telegram, "Лена")
    night.do(lambda tx: write_in_room(tx, tx.seat("Дима"), "Кого сегодня выберем?"))
    say(club, telegram, JULIA, "Стреляю в Инну")
    shot = ["Лена", "mafia_shot", "Лена", "Инна"]
    assert (shot in night.standing, "/team" in telegram.texts(JULIA)[-1]) == (False, True)
    say(club, telegram, JULIA, "да")
    assert shot in night.standing


def test_words_for_a_team_are_no_order_for_a_player_of_two_games(club, telegram, game):
    second = club.new_game(title="Зимняя игра")
    for each in (game, second):
        join(each, telegram, "Дима")
    say(club, telegram, JULIA, "/team Голосую за Пашу")
    assert "в нескольких играх" in telegram.texts(JULIA)[-1]
    assert (game.held, second.held, game.standing, second.standing) == ({}, {}, [], [])


def test_a_player_whose_only_contact_stays_closed_is_excused_in_each_phase(club, telegram, game):
    join(game, telegram)
    game.do(lambda tx: contacts.cut_off(tx, tx.seat("Юля"), Channel.MAIL))
    telegram.blocked.add(JULIA)
    for condemned in ("Паша", "Катя"):
        game.all_vote(condemned)
        game.finish_round()
    assert "Юля" in game.alive
    assert game.see(lambda tx: len(tx.phase.acts)) == 1


def test_letters_to_a_blocked_bot_go_by_mail(club, telegram, game):
    join(game, telegram)
    telegram.blocked.add(JULIA)
    game.close_phase()
    assert ("ночь 1" in game.last_letter("Юля"), club.alarms()) == (True, {})


def test_a_phase_waits_for_a_chat_that_is_down_only_if_one_of_its_players_is_there(club, telegram, game):
    other = club.new_game(title="Зимняя игра")
    join(game, telegram)
    club.at("20:59")
    telegram.down = True
    telegram.write(JULIA, "Голосую за Пашу")
    game.close_phase()
    assert (game.phase[0], other.phase[0]) == ("day", "night")
    telegram.down = False
    club.at("21:03")
    assert ["Юля", "vote", "Паша"] in game.standing


def test_a_replaced_player_is_cut_off_from_the_chat(club, telegram, game):
    join(game, telegram)
    told = len(telegram.texts(JULIA))
    game.do(lambda tx: players.replace_player(tx, tx.seat("Юля"), "new@example.com"))
    say(club, telegram, JULIA, "Голосую за Пашу")
    game.close_phase()
    assert (game.standing, len(telegram.texts(JULIA))) == ([], told)


def test_the_master_gets_alarms_in_a_chat_from_which_he_cannot_play(club, telegram, game):
    with club.world.db.write() as session:
        master = session.get_one(Master, club.master_id)
        secret = contacts.alarm_contact(session, master, master.account_on(Channel.TELEGRAM)).invitation
    say(club, telegram, HOST, f"/start {secret}")
    join(game, telegram, user=HOST)
    assert "ведущий не может играть" in telegram.texts(HOST)[-1]
    bounce = {"X-Failed-Recipients": address_of("Юля"), "Return-Path": "<>"}
    club.deliver("mailer-daemon@example.com", "", subject="Mail failure", headers=bounce)
    assert "вернулось" in telegram.texts(HOST)[-1]


def test_players_of_a_disconnected_bot_are_told_by_mail(club, telegram, game):
    join(game, telegram)
    disconnect_account(club.world, 2)
    club.work()
    assert "отключил бота" in game.last_letter("Юля")


class FakeMessages:
    """A forum's private messages, stamped to the minute."""

    def __init__(self, club):
        self.club, self.inbox, self.sent, self.errors, self.outage = club, {}, [], [], ""

    def say(self, text, key="1"):
        raw = json.dumps(text).encode()
        new = Arrival(raw, self.club.clock().replace(second=0), key, to_the_minute=True)
        self.inbox[key] = replace(self.inbox[key], raw=raw, edited=True) if key in self.inbox else new

    def fetch(self, cursor, since, senders):
        return Batch(tuple(self.inbox.values()), {}, outage=self.outage)

    def open(self, raw, ours=()):
        return Opened("57", Document(json.loads(raw)))

    def send(self, parcel):
        self.sent.append(parcel)
        if self.errors:
            raise self.errors.pop()
        return ()

    def close(self):
        pass


@pytest.fixture
def messages(club, night):
    messages = FakeMessages(club)
    club.world.connections.adapters[Channel.FORUM] = lambda credentials: messages
    credentials = Credentials("Ведущая", {"url": "https://forum.example/"})
    account_id = connect_account(club.world, club.master_id, Channel.FORUM, credentials)
    messages.link = lambda name: night.do(
        lambda tx: contacts.add_contact(tx, tx.seat(name), tx.session.get_one(Account, account_id), "57")
    )
    messages.link("Юля")
    return messages


def test_one_member_cannot_hold_two_seats(messages):
    with pytest.raises(PlayError, match="другим игроком"):
        messages.link("Олег")


def test_an_edited_message_goes_to_the_master_with_both_versions(club, night, messages):
    messages.say("Шпионю за Димой")
    club.at("21:05")
    assert SPYING in night.standing
    messages.say("Шпионю за Олегом")
    for when in ("21:10", "21:15"):
        club.at(when)
    assert list(night.held.values()) == ["edited"]
    versions = night.on_message(*night.held, lambda tx, message: [each.text for each in message.versions])
    assert versions == ["Шпионю за Димой", "Шпионю за Олегом"]


def test_a_message_of_the_deadlines_minute_goes_to_the_master(club, night, messages):
    club.at("22:59:55")
    club.at("23:00:20", work=False)
    messages.say("Шпионю за Димой")
    night.close_phase()
    assert list(night.held.values()) == ["deadline_minute"]


def test_a_full_inbox_is_an_outage_and_what_it_holds_still_counts(club, night, messages):
    messages.outage = "Папка «Входящие» заполнена."
    messages.say("Шпионю за Димой")
    night.close_phase()
    assert (SPYING in night.standing, night.phase[2]) == (True, "open")
    assert "заполнена" in club.alarms()["fetch-2"]


def test_a_flood_limit_only_delays_and_an_unclear_send_is_looked_for(club, night, messages):
    too_fast = ChannelError(ChannelFault.TOO_FAST, retry_after=timedelta(seconds=15))
    messages.errors = [ChannelError(ChannelFault.UNCLEAR), *[too_fast] * 4]
    messages.say("Шпионю за Димой")
    for _ in range(8):
        club.at(club.clock() + timedelta(minutes=1))
    assert [bool(parcel.tried_since) for parcel in messages.sent] == [False] * 5 + [True]
    assert club.alarms() == {}
