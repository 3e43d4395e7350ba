from datetime import timedelta

import pytest

from service.play.core.errors import PlayError
from service.play.flow.forecast import forecast
from service.play.master import morning, review, timekeeping


@pytest.fixture
def closed(night):
    night.reply("Юля", "Шпионю за Димой")
    night.close_phase()
    return night


def test_the_preview_has_the_account_the_post_and_every_letter(console, closed):
    screen = console(closed, "/preview")
    assert any("Паша" in step for step in screen.texts(".account li"))
    assert "Начинается день 2" in screen
    letters = dict(zip(closed.alive, screen.texts(".entry .quote"), strict=True))
    assert ("Адвокат" in letters["Юля"], "Адвокат" in letters["Олег"]) == (True, False)


def test_a_confirmed_morning_goes_out_at_its_time(club, console, closed):
    assert "Итоги подтверждены" in console(closed, "/preview").press("Подтвердить итоги")
    club.at("23:30")
    assert closed.phase == ("day", 2, "open")


@pytest.mark.parametrize("path", ["", "/preview"])
def test_a_confirmed_morning_is_published_early_once_and_logged(club, console, closed, path):
    assert "Опубликовать сейчас" not in console(closed, path)
    closed.confirm()
    first, second = console(closed, path), console(closed, path)

    assert "Итоги вышли" in first.press("Опубликовать сейчас")
    assert (closed.phase, closed.deadline) == (("day", 2, "open"), club.moment("21:00"))
    assert second.press("Опубликовать сейчас").status == 422
    club.at("23:30")
    assert sum("Начинается день 2" in post for post in closed.posts) == 1
    assert "master Ночь 1: итоги вышли досрочно" in console(closed, "/history/log")


def test_a_phase_that_opens_early_keeps_its_minimum_length(club, console, spirits):
    while spirits.phase[0] != "night":
        spirits.finish_round()
    club.at("20:00", work=False)
    spirits.do(timekeeping.close_early)
    spirits.close_phase()
    spirits.confirm()

    console(spirits).press("Опубликовать сейчас")

    assert spirits.phase[::2] == ("day", "open")
    assert spirits.deadline - club.clock() >= timedelta(hours=12)


@pytest.mark.parametrize(
    "meanwhile",
    [
        timekeeping.pause,
        lambda tx: timekeeping.extend(tx, tx.now + timedelta(minutes=5)),
        lambda tx: review.enter(tx, tx.seat("Юля"), "Шпионю за Леной", tx.phase.deadline),
    ],
)
def test_nothing_is_published_early_from_a_stale_page(console, closed, meanwhile):
    closed.confirm()
    screen = console(closed)
    closed.do(meanwhile)

    assert screen.press("Опубликовать сейчас").status == 422
    assert closed.phase[:2] == ("night", 1)
    assert "Опубликовать сейчас" not in screen.texts("button")


def test_nothing_is_published_early_before_the_last_fetch(club, night):
    club.at("23:00:05")
    assert night.phase == ("night", 1, "open")
    with pytest.raises(PlayError, match="не закрыт"):
        night.do(lambda tx: morning.publish_now(tx, forecast(tx).fingerprint))


def test_a_confirmation_does_not_hold_if_something_changed_after_he_looked(club, console, closed):
    screen = console(closed, "/preview")
    stamp = closed.deadline
    closed.do(lambda tx: review.enter(tx, tx.seat("Юля"), "Шпионю за Леной", stamp))
    assert "что-то изменилось" in screen.press("Подтвердить итоги")
    club.at("23:30")
    assert closed.phase == ("night", 1, "closed")


def test_there_is_nothing_to_confirm_before_the_deadline_or_with_a_doubt_left(console, night):
    night.reply("Юля", "Шпионю за Димой или за Леной")
    assert "Подтвердить итоги" not in console(night, "/preview").texts("button")
    night.close_phase()
    screen = console(night, "/preview")
    assert "Сначала разберите 1 сообщение" in screen
    assert "Подтвердить итоги" not in screen.texts("button")


def test_a_story_joins_the_post_as_text_and_a_role_in_it_is_pointed_out(console, closed):
    screen = console(closed, "/preview").press("Сохранить рассказ", story="<i>Шпиона</i> видели в саду")
    assert "названа спецроль: Шпион" in screen
    assert "<i>Шпиона</i> видели в саду" in screen.texts("div.quote")[0]


def test_an_outcome_is_overruled_and_the_ruling_withdrawn(console, closed):
    screen = console(closed, "/preview")
    assert screen.texts(".entry .badge") == ["выбывает"]
    assert screen.press("Применить к итогам", kind="revive", seat__revive="Паша").texts(".entry .badge") == []
    assert screen.press("Отменить").texts(".entry .badge") == ["выбывает"]


def test_a_second_click_withdraws_no_second_ruling(console, closed):
    for name in ("Олег", "Инна"):
        console(closed, "/preview").press("Применить к итогам", kind="remove", seat__remove=name)
    first, second = console(closed, "/preview"), console(closed, "/preview")
    first.press("Отменить")
    assert second.press("Отменить").status == 422
    assert "Вывести из игры: Инна" in second


def test_a_rulesets_own_act_gets_a_form_and_its_error_is_put_into_words(console, spirits):
    screen = console(spirits, "/preview")
    screen.press("Применить к итогам", kind="set_hp", seat__set_hp="Юля", value__set_hp="много")
    assert screen.status == 422
    assert screen.html.css_first("[name=value-set_hp]").attributes["value"] == "много"
    assert "Ваше здоровье: 7 хп" in screen.press("Применить к итогам", value__set_hp="7")


def test_by_day_the_preview_waits_but_takes_rulings(console, game):
    screen = console(game, "/preview")
    assert "Итоги появятся позже" in screen
    assert "Вывести из игры: Олег" in screen.press("Применить к итогам", kind="remove", seat__remove="Олег")
