"""A game with no mailbox, whose letters and orders go by a forum's private messages."""

from datetime import timedelta

import pytest

from service.forums.ports import ThreadAddress
from service.play.master.intervene import end_game
from service.play.master.players import replace_player
from service.play.setup.start import start_game
from service.play.setup.threads import attach_thread, link_account
from service.store.models import Purpose
from tests.service.forums.message_pages import ENGINES
from tests.service.forums.pretend import ACCOUNT
from tests.service.forums.pretend_messages import forum_messages
from tests.support.club import TABLE, Club


@pytest.fixture
def club(tmp_path, monkeypatch):
    club = Club(tmp_path / "data", mailbox=False)
    monkeypatch.setattr("service.forums.forms.sleep", lambda seconds: None)
    monkeypatch.setattr("service.forums.visit.monotonic", lambda: club.clock().timestamp())
    yield club
    club.world.close()


@pytest.fixture
def forum(request, club):
    with forum_messages(club, getattr(request, "param", "phpbb")) as forum:
        yield forum


@pytest.fixture
def game(club, forum):
    game = club.new_game(start=False)
    forum.seat(game, "Юля", "Дима")
    game.do(start_game)
    return game


def wait(club, **time):
    club.at(club.clock() + timedelta(**time))


@pytest.mark.parametrize("forum", ENGINES, indirect=True)
def test_a_round_is_played(club, forum, night):
    forum.write("Юля", "Шпионю за Димой")
    wait(club, minutes=2)
    assert ["Юля", "spy", "Дима"] in night.standing
    night.finish_round()

    said = " ".join(letter.body for letter in forum.letters_to("Юля"))
    told = [words in said for words in ("Шпион", "/l/", "Принято", "Адвокат")]
    assert (told, club.alarms()) == ([forum.skin.engine != "mybb"] * 4, {})


def test_a_reply_to_a_question_answers_it(club, forum, night):
    forum.write("Юля", "Шпионю за Димой или Леной")
    wait(club, minutes=2)
    forum.write("Юля", "За Леной", reply_to=forum.letters_to("Юля")[-1])
    wait(club, minutes=2)

    assert ["Юля", "spy", "Лена"] in night.standing


def test_the_post_goes_first_under_the_shared_flood_limit_and_the_clock_waits_for_the_letters(club, forum):
    forum.rules.flood = timedelta(seconds=15)
    game = club.new_game(start=False)
    game.do(attach_thread, club.world.vault, Purpose.TALK, ThreadAddress(forum.url, **ACCOUNT))
    forum.seat(game, "Юля", "Дима")
    game.do(start_game)
    assert ("началась" in forum.posts[-1]["body"], forum.messages) == (True, [])

    for sent in range(1, 5):
        assert game.see(lambda tx: tx.phase.announced_at) is None
        wait(club, seconds=15)
        assert len(forum.messages) == sent
    assert (game.see(lambda tx: tx.phase.announced_at), club.alarms()) == (club.clock(), {})


def test_a_full_inbox_across_the_deadline_holds_the_night_and_loses_no_order(club, forum, night):
    forum.rules.capacity = 1
    chatter = forum.write("Гость", "Привет")
    wait(club, minutes=2)
    forum.write("Юля", "Шпионю за Димой")
    night.close_phase()
    assert night.phase == ("night", 1, "open")
    assert "Удалите на форуме старые сообщения" in " ".join(club.alarms().values())

    chatter.place = "deleted"
    wait(club, minutes=11)

    assert ["Юля", "spy", "Дима"] in night.standing


def test_a_message_in_the_deadlines_minute_goes_to_the_master(club, forum, night):
    club.at(night.deadline + timedelta(seconds=20), work=False)
    forum.write("Юля", "Шпионю за Димой")
    wait(club, minutes=2)

    assert list(night.held.values()) == ["deadline_minute"]


@pytest.mark.parametrize("forum", ["xenforo"], indirect=True)
def test_an_edited_order_goes_to_the_master(club, forum, night):
    message = forum.write("Юля", "Шпионю за Димой")
    wait(club, minutes=2)
    message.body = "Шпионю за Леной"
    for _ in range(3):
        wait(club, minutes=1)

    assert list(night.held.values()) == ["edited"]


def test_a_player_with_messages_switched_off_raises_an_alarm_and_the_others_get_their_cards(club, forum):
    forum.rules.switched_off.add("Юля")
    game = club.new_game(start=False)
    forum.seat(game, *TABLE)
    game.do(start_game)

    (alarm,) = club.alarms().values()
    assert ("Юля" in alarm, "включить" in alarm) == (True, True)
    assert all(forum.letters_to(name) for name in TABLE if name != "Юля")


def test_a_replaced_player_is_cut_off(club, forum, night):
    letters = len(forum.letters_to("Юля"))
    night.do(lambda tx: replace_player(tx, tx.seat("Юля"), None))
    message = forum.write("Юля", "Шпионю за Димой")
    wait(club, minutes=2)

    assert (message.opened, len(forum.letters_to("Юля"))) == (False, letters)


def test_an_account_that_loses_its_seat_in_the_thread_gets_no_more_of_its_letters(club, forum, game):
    game.do(attach_thread, club.world.vault, Purpose.TALK, ThreadAddress(forum.url, **ACCOUNT))
    game.do(lambda tx: link_account(tx, tx.seat("Юля"), str(forum.id_of("Юля"))))
    letters = len(forum.letters_to("Юля"))

    game.do(lambda tx: link_account(tx, tx.seat("Юля"), "777"))
    game.close_phase()

    assert len(forum.letters_to("Юля")) == letters


def test_what_a_player_wrote_between_games_is_not_read(club, forum, game):
    game.do(end_game)
    personal = forum.write("Юля", "Голосую против Паши, шучу")
    wait(club, hours=2)
    following = club.new_game(title="Зимняя игра", start=False)
    forum.seat(following, "Юля")
    following.do(start_game)
    wait(club, minutes=2)

    assert not personal.opened


@pytest.mark.parametrize("forum", ENGINES, indirect=True)
def test_an_order_in_the_title_is_read_with_the_first_message_alone(club, forum, night):
    first = forum.write("Юля", "Всё в теме", subject="Шпионю за Димой")
    wait(club, minutes=2)
    assert ["Юля", "spy", "Дима"] in night.standing

    forum.write("Юля", "Шпионю за Леной", reply_to=first)
    wait(club, minutes=2)
    forum.write("Юля", "Спасибо", reply_to=first)
    wait(club, minutes=2)
    assert ["Юля", "spy", "Лена"] in night.standing
    assert set(night.held.values()) <= {"no_order"}
