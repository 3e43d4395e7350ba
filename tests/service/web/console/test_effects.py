"""Before an act the master is shown what it will really do."""

import pytest

from engine.orders import REMOVE, Act
from service.play.master.intervene import intervene
from service.play.master.take_back import take_back


def player_page(console, game, name):
    return console(game, f"/players/{game.see(lambda tx: tx.seat(name).id)}")


def test_a_removal_that_ends_the_game_says_so_and_waits(console, game):
    game.do(intervene, Act(REMOVE, "Дима"))
    screen = player_page(console, game, "Лена").ask("Применить", kind=REMOVE)
    assert "Игра закончится, и все роли будут раскрыты" in screen
    assert "Кто кем был" in screen
    assert "Лена" in game.alive
    assert not screen.ask("Да, закончить игру").game.see(lambda tx: tx.running)


def test_a_removal_shows_the_votes_that_it_voids(console, game):
    game.post("Юля", "Голосую за Пашу")
    screen = player_page(console, game, "Паша").ask("Применить", kind=REMOVE)
    assert screen.texts(".effects dt")[1:3] == ["Выбывает", "Перестанет действовать"]
    assert screen.texts(".effects dd")[2].startswith("Юля: ")


def test_he_is_asked_again_if_the_effects_changed_while_he_read(console, game):
    screen = player_page(console, game, "Паша").ask("Применить", kind=REMOVE)
    game.post("Юля", "Голосую за Пашу")
    assert "последствия теперь другие" in screen.ask("Да, сделать")
    assert "Паша" in game.alive
    screen.ask("Да, сделать")
    assert "Паша" not in game.alive


def test_an_earlier_deadline_is_shown_as_one(console, game):
    assert "на 7 ч раньше прежнего" in console(game, "/control").ask("Перенести", deadline="2025-03-10T14:00")


def test_closing_a_day_shows_the_night_that_follows_and_who_is_excused(club, console, game):
    game.all_vote("Паша", but=["Олег"])
    screen = console(game, "/control").ask("Закрыть приём ходов")
    facts = dict(zip(screen.texts(".effects dt"), screen.texts(".effects dd"), strict=True))
    assert facts["Ночь 1, срок"] == "сегодня в 23:00"
    assert "Олег" in facts["Войдёт в итоги"]
    club.at("08:03")
    assert screen.ask("Да, сделать").texts("h1") == ["Срок вышел"]


def test_a_take_back_shows_and_announces_the_acts_that_it_undoes(console, second_day):
    second_day.do(intervene, Act(REMOVE, "Олег"))
    second_day.all_vote("Дима")
    second_day.close_phase()
    screen = console(second_day, "/control").ask("Отозвать итоги")
    assert "Олег" in screen.texts(".effects dd")[1]
    assert "Отменено вместе с итогами" in screen
    assert "День 2: фаза отменена" in screen

    screen.ask("Да, сделать")
    assert "снова откроется день 2" in second_day.posts[-1]
    assert "Олег" in second_day.last_letter("Юля")
    assert "отменены вместе с итогами" in console(second_day, "/history")


def test_a_player_hears_that_a_charge_returned_to_him_is_spent_again(night):
    night.reply("Катя", "Стреляю в Олега")
    night.finish_round()
    night.do(intervene, Act("return_charge", "Катя"))
    night.do(take_back)
    assert "Больше не действует и то" in night.last_letter("Катя")
    assert "зарядов" in night.last_letter("Катя")


def test_closing_what_is_not_urgent_leaves_an_order_in_question_and_mails_nobody(club, console, game):
    game.reply("Юля", "Шпионю за Димой или за Леной")
    game.reply("Олег", "Как дела?")
    game.reply("Инна", "Спасибо за письмо")
    sent = len(club.mail.sent)
    console(game).press("Закрыть несрочные: 2")
    assert (list(game.held.values()), len(club.mail.sent)) == (["unsure"], sent)


@pytest.mark.parametrize("closed", [False, True])
def test_a_correction_that_changes_nothing_is_refused(console, spirits, closed):
    spirits.do(intervene, Act(REMOVE, "Олег"))
    if closed:
        spirits.close_phase()
    typed = {"kind": "set_hp", "seat__set_hp": "Олег", "value__set_hp": "5"}
    screen = console(spirits, "/preview").press("Применить к итогам", **typed)
    assert (screen.status, "ничего не меняет" in screen) == (422, True)


def test_a_correction_made_ahead_of_its_cause_is_not_reported_as_done(console, night):
    screen = console(night, "/preview").press("Применить к итогам", kind="revive", seat__revive="Инна")
    assert "пока ничего не меняет" in screen


def test_a_removal_leaves_an_unrelated_refusal_as_it_was(console, second_day):
    second_day.post("Юля", "Голосую против Паши")
    second_day.do(intervene, Act(REMOVE, "Олег"))
    assert "правила не принимают" in console(second_day).texts("#clear")[0]


def test_the_teams_optional_shot_is_awaited(console, night):
    for name, text in {"Юля": "Шпионю за Димой", "Дима": "Защищаю Лену"}.items():
        night.reply(name, text)
    assert any(line.startswith("Дима") and "по желанию" in line for line in console(night).texts("#debts li"))
    night.reply("Лена", "Стреляю в Олега")
    assert not any(line.startswith("Дима") for line in console(night).texts("#debts li"))


def test_a_change_in_how_to_vote_is_shown_and_then_announced(console, game):
    screen = console(game, "/settings").ask("Сохранить", bold_votes="on", silent_nights="on")
    news = "Голосуя в теме, выделяйте имя жирным.\nНочью писать в тему нельзя."
    assert screen.texts("h1") == ["Что произойдёт"]
    screen.ask("Да, сделать")
    assert news in game.last_letter("Юля")
