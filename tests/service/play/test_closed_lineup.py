"""Where the line-up is closed, no answer to a player shows which roles the others have."""

import pytest

from service.play.setup.settings import change_options
from tests.service.play.test_rulebook_messages import CARDS, RULEBOOK


@pytest.fixture
def night(club):
    game = club.new_game(CARDS, ruleset="custom", rulebook=RULEBOOK, options={"open_lineup": False})
    game.all_vote("Паша")
    game.finish_round()
    return game


@pytest.mark.parametrize("text", ["Воскрешаю Диму", "Лечу Диму", "Вербую Диму", "Гадаю на Диму"])
def test_an_ability_that_is_in_the_game_gets_the_answer_of_one_that_is_not(night, text):
    night.reply("Вера", text)

    assert "Хода в вашем сообщении не нашлось" in night.last_letter("Вера")


def test_a_question_names_only_his_own_abilities(night):
    night.reply("Юля", "Вербую Диму")

    assert night.standing == []
    assert "вербовка" not in night.last_letter("Юля")
    assert "другой роли" not in night.last_letter("Юля")


def test_his_own_and_his_teams_orders_are_read_as_ever(night):
    night.reply("Юля", "Лечу Олега, гадаю на Диму")
    night.reply("Инна", "От ковена: вербуем Веру")

    assert sorted(night.standing) == [
        ["Инна", "charm", "Вера"],
        ["Юля", "heal", "Олег"],
        ["Юля", "seance", "Дима"],
    ]


def test_a_question_put_before_the_line_up_was_closed_can_still_be_answered(club):
    game = club.new_game(CARDS, ruleset="custom", rulebook=RULEBOOK)
    game.all_vote("Паша")
    game.finish_round()
    game.reply("Вера", "Лечу Диму или Лену")
    game.do(lambda tx: change_options(tx, tx.options.model_copy(update={"open_lineup": False})))
    game.reply("Вера", "Диму")

    assert "Не принято: «лечение: Дима»" in game.last_letter("Вера")


@pytest.fixture
def day(club):
    return club.new_game(CARDS, ruleset="custom", rulebook=RULEBOOK, options={"open_lineup": False})


@pytest.mark.parametrize("text", ["Стреляю в Диму", "Стреляю в Диму или Лену", "Отменяю выстрел"])
def test_a_post_with_anothers_public_ability_is_talk(day, text):
    letters = len(day.letters("Паша"))
    day.post("Паша", text)

    assert (len(day.letters("Паша")), day.held, day.standing) == (letters, {}, [])


def test_a_vote_beside_anothers_public_ability_counts_with_no_word_of_that(day):
    letters = len(day.letters("Паша"))
    for name in ("Олег", "Паша"):
        day.post(name, "Голосую за Веру и стреляю в Диму")

    assert day.standing == [["Олег", "shot", "Дима"], ["Олег", "vote", "Вера"], ["Паша", "vote", "Вера"]]
    assert len(day.letters("Паша")) == letters


@pytest.mark.parametrize(
    "text", ["Голосую за Веру или Юлю, стреляю в Диму", "Голосую за Веру, стреляю в Диму или Лену"]
)
def test_a_question_about_a_post_offers_only_what_he_has(day, text):
    day.post("Паша", text)

    assert "выстрел" not in day.last_letter("Паша")
    day.reply("Паша", "Вера")
    assert day.standing == [["Паша", "vote", "Вера"]]
