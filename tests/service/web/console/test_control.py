from datetime import timedelta

import pytest

from tests.support.club import MOSCOW

PAGES = ("", "/preview", "/players", "/players/1", "/control", "/history", "/history/log", "/enter")


def test_a_game_is_paused_and_resumed_with_a_deadline_in_its_own_zone(console, game):
    assert "Игра на паузе" in console(game, "/control").press("Поставить на паузу")
    console(game, "/control").press("Продолжить игру", deadline="2025-03-11T19:15")
    assert f"{game.deadline.astimezone(MOSCOW):%d %H:%M}" == "11 19:15"


def test_a_second_click_does_not_extend_twice(console, game):
    deadline = game.deadline
    for screen in (console(game, "/control"), console(game, "/control")):
        screen.press("+ 30 мин")
    assert game.deadline - deadline == timedelta(minutes=30)


def test_a_deadline_in_the_past_is_refused(console, game):
    screen = console(game, "/control").press("Перенести", deadline="2025-03-01T10:00")
    assert (screen.status, "должен быть в будущем" in screen) == (422, True)


def test_a_page_left_open_does_not_close_the_next_phase(club, console, game):
    stale = console(game, "/control")
    console(game, "/control").press("Закрыть приём ходов")
    club.at("08:01")
    assert "игра ушла вперёд" in stale.press("Закрыть приём ходов")
    club.at("08:02")
    assert game.phase == ("night", 1, "open")


def test_one_morning_is_taken_back_however_often_he_clicks(console, spirits):
    spirits.finish_round()
    spirits.finish_round()
    for screen in (console(spirits, "/control"), console(spirits, "/control")):
        screen.press("Отозвать итоги", why="Ошибка в подсчёте")
    assert spirits.phase == ("day", 1, "closed")
    assert "Ошибка в подсчёте" in spirits.last_letter("Юля")
    assert "отозваны" in console(spirits, "/history")


@pytest.mark.parametrize(
    ("button", "typed", "ending"),
    [("Объявить", {"value__name_winner": "mafia"}, "Победила мафия"), ("Прекратить", {}, "без победителя")],
)
def test_he_ends_the_game_and_every_page_still_opens(console, game, button, typed, ending):
    screen = console(game, "/control").press(button, **typed)
    assert screen.texts("h1") == ["Игра окончена"]
    assert ending in screen
    assert all(console(game, path).texts("h1") for path in PAGES)


def test_no_order_can_be_entered_after_the_end(console, game):
    game.post("Юля", "Голосую против Олега или Димы")
    left_open = console(game, "/enter")
    console(game, "/control").press("Прекратить")

    assert left_open.press("Внести", seat="Юля", text="Против Олега").status == 422
    for screen in (left_open, console(game, "/enter"), console(game)):
        assert "Игра окончена" in screen
        assert not screen.html.css("main [name=seat], main form[action$=accept]")


@pytest.mark.parametrize(
    "button", ["Закрыть приём ходов", "Отозвать итоги", "Прекратить", "Поставить на паузу", "+ 30 мин"]
)
def test_an_act_that_players_will_notice_is_first_shown_and_not_done(club, console, second_day, button):
    before = (second_day.phase, second_day.deadline, second_day.posts, len(club.mail.sent))
    screen = console(second_day, "/control").ask(button)
    assert screen.texts("h1") == ["Что произойдёт"]
    assert (second_day.phase, second_day.deadline, second_day.posts, len(club.mail.sent)) == before


def test_a_phase_closed_early_shows_no_time_left(console, game):
    assert console(game, "/control").press("Закрыть приём ходов").texts("h1") == ["Срок вышел"]


def test_no_winner_is_chosen_for_him(console, game):
    screen = console(game, "/control").press("Объявить")
    assert "Выберите в списке" in screen
    assert (screen.status, game.see(lambda table: table.running)) == (422, True)
