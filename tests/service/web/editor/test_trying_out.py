"""The library, a role's card, «А что, если» and the check."""

from urllib.parse import urlencode

import pytest
from selectolax.lexbor import LexborHTMLParser

from engine.rulebook.writing import as_written
from service.rulebooks.ready import ready_rulebook
from tests.engine.random_rulebooks import random_rulebook
from tests.support.browser import words


@pytest.fixture
def city(editor_of):
    return editor_of(as_written(ready_rulebook("city")))


def what_if(editor, picks):
    """`picks` has the start of an option's text by the start of its field's label."""
    query = {"round": 1}
    for field in LexborHTMLParser(editor.get("/what-if").text).css("label"):
        for label, option in picks.items():
            if label in field.css_first("span").text():
                chosen = next(it for it in field.css("option") if option in it.text())
                query[field.css_first("select").attributes["name"]] = chosen.attributes["value"]
    return words(editor.get(f"/what-if?{urlencode(query)}")).partition("Ходы")[0]


def test_a_tap_in_the_library_seats_a_role_with_its_ability(city):
    page = city.send("/library", role="tramp")
    city.send("/library", role="tramp")

    assert "Бомж за столом: 1" in words(page)
    assert city.book.roles["tramp"].count == 2
    assert city.book.abilities["doorstep"].do.what == "visitors"
    assert city.send("/library", role="nobody").status_code == 404


def test_a_role_from_the_library_gets_a_step_in_the_masters_own_night(editor_of):
    century = editor_of(as_written(ready_rulebook("century")))
    century.send("/library", role="driver")
    assert century.book.night.order[:2] == (("block",), ("swap",))


def test_a_roles_page_shows_its_card_and_reads_a_phrase(city):
    assert "Одного игрока нельзя называть две ночи подряд" in words(city.get("/roles/edit?key=doctor"))
    assert "Ночник поймёт так: лечение: Боря" in words(
        city.get("/roles/edit?key=doctor&phrase=Лечение: Боря")
    )
    assert "Хода здесь Ночник не найдёт" in words(city.get("/roles/edit?key=doctor&phrase=Всем привет"))


def test_a_made_up_night_is_told_step_by_step(city):
    told = what_if(city, {"Мафия: выстрел": "Комиссар", "лечение": "Комиссар", "проверка": "Дон"})

    assert "остаётся в живых (выстрел): спасает защита." in told
    assert "Ночью никто не погиб." in told
    assert told.count("— мафия.") == 2, "the sergeant is told too"


def test_a_made_up_round_has_its_hanging_and_its_refusals(city):
    told = what_if(city, {"проголосовали": "Доктор", "лечение": "Дон", "убийство": "Маньяк"})

    assert "на виселицу отправляется" in told
    assert "Выбывшие игроки не ходят" in told
    assert "Себя называть нельзя" in told


def test_the_check_warns_of_a_game_that_ends_at_once_and_says_what_its_games_are_not(editor_of):
    book = as_written(ready_rulebook("classic"))
    book["roles"]["mafioso"]["count"] = 6
    page = words(editor_of(book).get("/check"))

    assert "Игра кончается сразу" in page
    assert "не мера баланса" in page


@pytest.mark.parametrize("seed", range(3))
def test_the_pages_open_for_any_rulebook_and_any_address(editor_of, seed, monkeypatch):
    monkeypatch.setattr("service.rulebooks.review.MOST_MOVES", 500)
    editor = editor_of(random_rulebook(seed))
    names = [it.attributes["name"] for it in LexborHTMLParser(editor.get("/what-if").text).css("select")]
    everything = urlencode(dict.fromkeys(names, "Боря") | {"round": "-3", "seed": "x"})
    for page in ("/check", "/library", f"/what-if?{everything}", "/roles/edit?key=r2&phrase={{7}}<b>"):
        assert editor.get(page).status_code == 200
