"""Messages in games with a dusk, several teams, several orders a seat, and letters taken as they are."""

import pytest

from engine.state import Card
from service.play.intake.pages import write_in_room
from service.play.intake.room import room_of
from service.rulebooks.ready import ready_text
from service.userfiles import load_yaml

RULEBOOK = {
    "name": "Ковен",
    "sides": {
        "town": {"name": "мирные"},
        "mafia": {"name": "мафия", "wins": "parity", "knows_team": True, "abilities": ["hit"]},
        "coven": {"name": "ковен", "wins": "parity", "knows_team": True, "abilities": ["charm"]},
    },
    "roles": {
        "citizen": {"name": "Мирный житель", "side": "town", "count": "rest"},
        "hunter": {"name": "Охотник", "side": "town", "count": 1, "abilities": ["shot"]},
        "doctor": {"name": "Доктор", "side": "town", "count": 1, "abilities": ["heal", "seance"]},
        "mafioso": {"name": "Мафиози", "side": "mafia", "count": 2},
        "witch": {"name": "Ведьма", "side": "coven", "count": 2},
    },
    "abilities": {
        "hit": {"name": "убийство", "do": "kill"},
        "charm": {"name": "вербовка", "do": "convert", "to": "witch"},
        "shot": {"name": "выстрел", "do": "kill", "when": "day", "public": True},
        "heal": {"name": "лечение", "do": "protect"},
        "seance": {"name": "гадание", "do": "manual", "extra": True, "words": ["гадать"]},
    },
    "day": {"last_words": "hanged"},
}
CARDS = {
    "Юля": Card("town", "doctor"),
    "Олег": Card("town", "hunter"),
    "Паша": Card("town", "citizen"),
    "Вера": Card("town", "citizen"),
    "Дима": Card("mafia", "mafioso"),
    "Лена": Card("mafia", "mafioso"),
    "Инна": Card("coven", "witch"),
    "Катя": Card("coven", "witch"),
}


@pytest.fixture
def game(club):
    return club.new_game(CARDS, ruleset="custom", rulebook=RULEBOOK)


@pytest.fixture
def night(game):
    game.all_vote("Паша")
    game.finish_round()
    return game


def test_a_seat_gives_two_orders_in_one_letter_and_cancels_one_by_its_name(night):
    night.reply("Юля", "Лечу Олега, гадаю на Диму")
    assert night.standing == [["Юля", "heal", "Олег"], ["Юля", "seance", "Дима"]]
    assert night.last_letter("Юля").count("Принято") == 2
    night.reply("Юля", "Отменяю гадание")
    assert night.standing == [["Юля", "heal", "Олег"]]


def test_a_public_day_ability_is_taken_from_the_thread_and_refused_in_private_to_others(game):
    posts = len(game.posts)
    for name in ("Олег", "Паша"):
        game.post(name, "Стреляю в Диму")
    assert game.standing == [["Олег", "shot", "Дима"]]
    assert ("Не принято" in game.last_letter("Паша"), len(game.posts)) == (True, posts)


def test_a_night_order_sent_by_day_outlives_the_dusk(game):
    game.reply("Юля", "Голосую против Паши. Ночью лечу Олега.")
    game.finish_round()
    assert game.standing == [["Юля", "heal", "Олег"]]


def test_each_team_has_its_room_and_a_convert_changes_his(night):
    night.do(lambda tx: write_in_room(tx, tx.seat("Лена"), "Сидим тихо до утра"))
    relay = night.letters("Дима")[-1]
    assert not any("Сидим тихо" in letter.text for letter in night.letters("Инна"))
    night.reply("Инна", "Вербуем Диму")
    night.finish_round()
    assert night.see(lambda tx: room_of(tx, tx.seat("Дима"))) == "coven"

    night.reply("Дима", "Я всё ещё с вами", to=relay)
    assert not any("с вами" in letter.text for name in ("Лена", "Инна") for letter in night.letters(name))
    night.do(lambda tx: write_in_room(tx, tx.seat("Инна"), "Добро пожаловать"))
    assert "Добро пожаловать" in night.last_letter("Дима")


def test_last_words_are_posted_without_the_signature_and_only_if_so_headed(night):
    night.reply("Паша", "А я ведь знал, кто мафия")
    night.reply("Паша", "Последнее слово: вы ещё пожалеете!\n\nПавел Сидоров, инженер")
    assert "вы ещё пожалеете!" in night.posts[-1]
    assert not any(word in post for word in ("Сидоров", "ведь знал") for post in night.posts)


def test_the_free_game_collects_each_night_letter_as_it_is(club):
    cards = dict.fromkeys(CARDS)
    game = club.new_game(cards, ruleset="custom", rulebook=load_yaml(ready_text("free")))
    game.finish_round()
    letters = ["Иду к Олегу или к Диме, как выйдет", "И ещё голосую за Пашу"]
    for text in (*letters, "Спасибо!"):
        game.reply("Юля", text)
    assert game.standing == sorted(["Юля", "letter", text] for text in letters)
    assert all(part in game.letters("Юля")[-2].text for part in (letters[1], "принято 2 сообщения"))
