"""A phase that closes by itself."""

import pytest

from service.play.master import timekeeping
from tests.service.play.test_rulebook_messages import CARDS, RULEBOOK
from tests.support.club import TABLE

MAJORITY = ["Юля", "Олег", "Инна", "Катя"]


@pytest.fixture
def by_majority(club):
    game = club.new_game(options={"close_on_majority": True}, house_rules={"removal_after": 1})
    for name in MAJORITY:
        assert game.deadline == club.moment("21:00")
        game.post(name, "Голосую за Пашу")
    return game


def test_a_majority_closes_the_day_after_a_notice_and_nobody_is_punished(club, by_majority):
    assert by_majority.deadline == club.moment("08:10")
    assert "большинство" in by_majority.last_letter("Дима")
    by_majority.close_phase()
    assert (by_majority.phase, by_majority.deadline) == (("night", 1, "open"), club.moment("23:00"))
    by_majority.reply("Юля", "Шпионю за Димой")
    by_majority.finish_round()
    assert set(TABLE) - set(by_majority.alive) == {"Паша"}


def test_the_deadline_goes_back_when_the_majority_does(club, by_majority):
    by_majority.post("Юля", "Голосую за Диму")
    assert by_majority.deadline == club.moment("21:00")
    assert "прежний срок" in by_majority.posts[-1]


def test_changing_a_vote_back_and_forth_does_not_mail_everyone_without_end(club, by_majority):
    for name in ["Диму", "Пашу"] * 6:
        by_majority.post("Юля", f"Голосую за {name}")
    assert sum("Набралось большинство" in post for post in by_majority.posts) == 3
    assert by_majority.deadline == club.moment("21:00")


def test_the_masters_extension_stands_against_the_majority(club, by_majority):
    by_majority.do(timekeeping.extend, club.moment("12:00"))
    assert by_majority.deadline == club.moment("12:00")


def test_a_night_waits_for_every_player_and_for_the_teams_optional_move(club):
    game = club.new_game(options={"close_when_all_moved": True})
    game.all_vote("Паша")
    game.close_phase()
    assert "с ролью и без" in game.last_letter("Олег")
    moves = [("Юля", "Шпионю за Димой"), ("Дима", "Стреляю в Олега")]
    moves += [(name, "Пропускаю ход") for name in ("Паша", "Катя", "Дима", "Лена", "Инна", "Олег")]
    for name, text in moves:
        assert game.deadline == club.moment("23:00"), name
        game.reply(name, text)
    assert game.deadline == club.moment("08:21")


@pytest.mark.parametrize("public", [True, False])
@pytest.mark.parametrize("hunter_wrote", [None, "Стреляю в Диму или Лену"])
def test_a_day_closes_on_the_votes_alone_and_a_day_move_can_still_be_made(club, public, hunter_wrote):
    shot = RULEBOOK["abilities"]["shot"] | {"public": public}
    rulebook = RULEBOOK | {"abilities": RULEBOOK["abilities"] | {"shot": shot}}
    game = club.new_game(CARDS, ruleset="custom", rulebook=rulebook, options={"close_when_all_moved": True})
    if hunter_wrote:
        game.reply("Олег", hunter_wrote)
    game.all_vote("Паша", but=["Вера"])
    assert game.deadline > club.moment("08:10")
    game.post("Вера", "Паша")
    assert (game.deadline, "Все проголосовали" in game.posts[-1]) == (club.moment("08:10"), True)
    game.reply("Олег", "Стреляю в Диму")
    assert (["Олег", "shot", "Дима"] in game.standing, game.deadline) == (True, club.moment("08:10"))
