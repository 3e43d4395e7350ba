"""The pages of a game played by a master's own rulebook."""

import pytest

from engine.state import Card
from tests.support.browser import words

RULEBOOK = {
    "name": "Город",
    "sides": {
        "town": {"name": "мирные"},
        "mafia": {"name": "мафия", "wins": "parity", "knows_team": True, "abilities": ["hit"]},
        "coven": {"name": "ковен", "knows_team": True},
    },
    "roles": {
        "citizen": {"name": "Житель", "side": "town", "count": "rest"},
        "bomber": {"name": "Бомба", "side": "town", "count": 1, "abilities": ["blast"]},
        "don": {"name": "Дон", "side": "mafia", "count": 1, "abilities": ["seek"]},
        "mafioso": {"name": "Мафиози", "side": "mafia", "count": 1},
        "witch": {"name": "Ведьма", "side": "coven", "count": 2, "abilities": ["hush"]},
    },
    "abilities": {
        "hit": {"name": "выстрел", "do": "kill"},
        "seek": {"name": "проверка", "do": "learn", "what": "role"},
        "hush": {"name": "немота", "do": "silence"},
        "blast": {"name": "взрыв", "do": "kill", "when": "hanged"},
    },
    "day": {"pass": "neutral", "reveal": "role", "last_words": "hanged", "missed_vote": "nothing"},
}
CARDS = {
    **{name: Card("town", "citizen") for name in ("Юля", "Олег", "Инна")},
    "Паша": Card("town", "bomber"),
    "Дима": Card("mafia", "don"),
    "Лена": Card("mafia", "mafioso"),
    **{name: Card("coven", "witch") for name in ("Катя", "Вера")},
}


@pytest.fixture
def game(club):
    return club.new_game(CARDS, ruleset="custom", rulebook=RULEBOOK)


@pytest.fixture
def night(game):
    """Паша was hanged at dusk."""
    game.post("Юля", "Голосую против Паши")
    game.finish_round()
    return game


def test_an_abstention_is_marked_and_counted_and_no_own_goal_is_threatened(game, reader):
    citizen = reader(game, "Юля")
    assert "автогол" not in citizen.read("/me").lower()
    citizen.post("Воздерживаюсь")
    assert len(reader(game).select("", ".vote .good")) == 1
    assert "против казни" in reader(game).select("/votes", "tbody tr")[0].text()


def test_the_hanging_is_shown_at_dusk_with_the_role_that_was_announced(night, reader):
    assert [" ".join(each.text().split()) for each in reader(night).select("", ".gone li")] == [
        "Паша Бомба день 1"
    ]


def test_the_hanged_says_his_last_words_once_and_makes_his_last_move(club, night, reader):
    bomber = reader(night, "Паша")
    assert all(bomber.select(path, "form[action*=last-words]") for path in ("", "/me"))
    assert bomber.client.send(bomber.at("/last-words"), text="Я был <мирным>").status_code == 200
    assert bomber.client.send(bomber.at("/last-words"), text="И ещё").status_code == 422
    club.work()
    assert "Я был <мирным>" in reader(night).read()

    assert "последний ход" in bomber.read("/me")
    assert "Принято" in words(bomber.order("Взрываю Диму"))
    assert "Дима" in bomber.select("/me", "#standing")[0].text()


def test_a_seat_with_two_orders_sees_both(night, reader):
    don = reader(night, "Дима")
    don.order("Проверяю Юлю")
    don.order("Стреляем в Олега")
    assert all(name in don.select("/me", "#standing")[0].text() for name in ("Юля", "Олег"))


def test_each_team_has_a_room_of_its_own(night, reader):
    reader(night, "Дима").whisper("У фонтана")
    reader(night, "Катя").whisper("На Лысой горе")
    rooms = {name: reader(night, name).select("/me", "#talk p") for name in ("Лена", "Вера", "Юля")}
    assert [[said.text() for said in room] for room in rooms.values()] == [
        ["У фонтана"],
        ["На Лысой горе"],
        [],
    ]


def test_a_muted_player_cannot_post_and_is_told_why(night, reader):
    reader(night, "Катя").order("Немота: Юля")
    night.finish_round()
    muted = reader(night, "Юля")
    assert ("лишены слова" in muted.read(), muted.select("", "textarea")) == (True, [])
    assert muted.post("Это Катя!").status_code == 422
