from datetime import timedelta

import pytest

from engine.orders import Order
from service.play.master import review
from service.play.setup.start import send_cards, start_game
from tests.support.club import address_of


def test_the_deadlines_own_second_counts_and_the_next_is_an_own_goal(club, game):
    game.all_vote("Паша", but=["Юля", "Олег"])
    club.at(club.moment("21:00:00") + timedelta(milliseconds=999), work=False)
    game.post("Юля", "Голосую за Пашу", work=False)
    club.at("21:00:01", work=False)
    game.post("Олег", "Голосую за Пашу", work=False)
    club.clock.jump_to(club.moment("21:04"))
    club.work()

    assert game.phase == ("night", 1, "open")
    assert ["Юля", "vote", "Паша"] in game.standing
    assert "Автогол: Олег" in game.posts[-1]
    assert any("Опоздание" in letter.text for letter in game.letters("Олег"))


def test_a_board_where_the_deadlines_second_is_late(club):
    game = club.new_game(house_rules={"deadline_inclusive": False})
    club.at("21:00:00", work=False)
    game.post("Юля", "Голосую за Пашу")
    assert (game.standing, list(game.held.values())) == ([], ["late"])


def test_a_late_vote_never_changes_one_that_was_on_time(night):
    night.post("Юля", "Переголосовываю: Олег")
    assert ["Юля", "vote", "Паша"] in night.standing


def test_a_vote_past_the_allowed_changes_is_refused_in_private(club):
    game = club.new_game(house_rules={"vote_changes": 0})
    posts = len(game.posts)
    game.post("Юля", "Голосую за Пашу")
    game.post("Юля", "Голосую за Олега")
    assert game.standing == [["Юля", "vote", "Паша"]]
    assert "Не принято" in game.last_letter("Юля")
    assert len(game.posts) == posts


def test_a_vote_that_is_still_unsure_is_posted_as_such_and_can_be_settled_at_night(game):
    game.all_vote("Паша", but=["Юля"])
    game.post("Юля", "Голосую за Олега или Диму")
    game.close_phase()
    assert "уточняется: Юля" in game.posts[-1]
    assert "втогол" not in game.posts[-1]

    game.on_message(*game.held, review.accept, [Order("vote", ("Дима",))])
    game.finish_round()
    assert "<b>Дима</b> — 1" in game.posts[-1]


def test_a_doubtful_night_order_sent_by_day_does_not_show_in_the_count(game):
    game.reply("Юля", "Шпионю за Олегом или Димой")
    game.close_phase()
    assert "уточняется" not in game.posts[-1]


def test_the_count_can_be_switched_off(club):
    game = club.new_game(options={"post_votes": False})
    game.all_vote("Паша")
    game.close_phase()
    assert len(game.posts) == 1


def test_a_count_is_posted_on_request_but_not_at_every_request(club, game):
    game.post("Юля", "Голосую за Пашу")
    for _ in range(3):
        game.post("Олег", "Ночник, какой счёт?")
    assert sum("на эту минуту" in post for post in game.posts) == 1
    assert '/posts/2">Юля</a>' in game.posts[-1]
    club.at("08:16")
    game.post("Олег", "счёт")
    assert sum("на эту минуту" in post for post in game.posts) == 2


def test_counts_are_posted_on_the_masters_schedule(club):
    game = club.new_game(options={"post_votes_every": "4h"})
    for hour in ("11:59", "12:00", "15:00", "16:00"):
        club.at(hour)
    assert sum("на эту минуту" in post for post in game.posts) == 2


@pytest.mark.parametrize(
    ("options", "counted", "told"),
    [
        ({"bold_votes": True}, "Голосую за **Олега**", "жирным"),
        ({"vote_colour": "red"}, "Сегодня [color=#ff0000]Олег[/color]", "красным"),
        ({"vote_colour": "red", "bold_votes": True}, "[b][color=red]Олег[/color][/b]", "жирным и красным"),
        ({"votes_in": ["private"]}, None, "только лично"),
    ],
)
def test_a_player_whose_vote_is_not_in_the_chosen_form_or_place_is_told(club, options, counted, told):
    game = club.new_game(options=options)
    game.post("Юля", "Голосую за Пашу")
    assert game.standing == []
    assert told in game.last_letter("Юля")
    game.post("Юля", counted) if counted else game.reply("Юля", "Голосую за Олега")
    assert game.standing == [["Юля", "vote", "Олег"]]


def test_only_those_who_owe_a_vote_are_reminded_and_once(club, game):
    game.all_vote("Паша", but=["Катя"])
    sent = len(club.mail.sent)
    club.at("18:00")
    club.at("19:00")
    assert [letter.to for letter in club.mail.sent[sent:]] == [address_of("Катя")]


def test_a_night_order_in_the_thread_goes_to_the_master_and_is_not_acknowledged(club, night):
    posts, letters = len(night.posts), len(night.letters("Юля"))
    night.post("Юля", "Шпионю за Димой")
    assert list(night.held.values()) == ["public_order"]
    assert (len(night.posts), len(night.letters("Юля"))) == (posts, letters)
    night.on_message(*night.held, review.accept, [Order("spy", ("Дима",))])
    assert ["Юля", "spy", "Дима"] in night.standing
    assert len(night.posts) == posts


def test_a_request_for_the_count_is_answered_whatever_role_the_post_suggests(game):
    game.post("Юля", "Шпионю за Олегом.\nсчёт")
    assert "на эту минуту" in game.posts[-1]


def test_a_night_order_does_not_carry_a_vote_past_the_chosen_place(club):
    game = club.new_game(options={"votes_in": ["talk"]})
    game.reply("Юля", "Голосую против Паши. Шпионю за Олегом.")
    game.close_phase()
    assert game.standing == [["Юля", "spy", "Олег"]]


def test_a_doubtful_vote_sent_before_the_start_is_no_own_goal(club):
    game = club.new_game(start=False)
    game.do(send_cards)
    game.reply("Юля", "Голосую за Пашу или Олега")
    club.at("09:00")
    game.do(start_game)
    game.close_phase()
    assert "уточняется: Юля" in game.posts[-1]
