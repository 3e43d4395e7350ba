from datetime import timedelta

from service.play.core.options import Options
from service.store.models import GameStatus
from tests.service.web.setup.forms import press, refusals, values
from tests.support.browser import words
from tests.support.club import BRIEF_RULES, TABLE

SETTINGS = "/games/1/settings"


def test_saving_untouched_forms_changes_nothing(club, master):
    game = club.new_game(
        calendar={
            "timezone": "Etc/GMT-3",
            "deadline": None,
            "day": "36h 30s",
            "min_night": "0",
            "days_off": "вс 1.01.2027",
        },
        options={
            "post_votes_every": "6h",
            "votes_in": ["private"],
            "role_names": {"spy": "Лазутчик"},
            "greeting": "А\nБ",
        },
    )
    before = game.see(lambda tx: (tx.calendar, tx.options))

    for button in ("Сохранить настройки", "Сохранить расписание"):
        assert press(master, SETTINGS, button).status_code == 200

    assert game.see(lambda tx: (tx.calendar, tx.options)) == before


def test_options_change_during_a_game(master, game):
    press(
        master, SETTINGS, "Сохранить настройки", {"autopilot": "on", "post_votes": None, "votes_in": ["talk"]}
    )

    assert game.see(lambda tx: tx.options) == Options(
        **BRIEF_RULES, autopilot=True, post_votes=False, votes_in=["talk"]
    )


def test_clones_can_be_revealed_after_the_end(master, draft):
    draft.do(lambda tx: setattr(tx.game, "status", GameStatus.FINISHED))

    press(master, SETTINGS, "Сохранить настройки", {"reveal_clones": "on"})

    assert draft.see(lambda tx: tx.options.reveal_clones)


def test_a_new_calendar_leaves_the_announced_deadline(master, game):
    deadline = game.deadline

    press(master, SETTINGS, "Сохранить расписание", {"deadline": "19.30", "night": "3 часа"})

    assert (game.see(lambda tx: tx.calendar.night), game.deadline) == (timedelta(hours=3), deadline)


def test_a_refused_calendar_keeps_what_was_typed_and_leaves_the_other_form_alone(master, game):
    page = press(master, SETTINGS, "Сохранить расписание", {"day": "36 ч"})

    assert "целое число суток" in refusals(page)
    assert values(page, "Сохранить расписание")["day"] == ["36 ч"]
    assert values(page, "Сохранить настройки")["post_votes"] == ["on"]


def test_only_the_owner_adds_and_removes_cohosts(master, anna, game):
    assert "«nobody» нет" in refusals(press(master, SETTINGS, "Добавить соведущего", {"login": "nobody"}))

    press(master, SETTINGS, "Добавить соведущего", {"login": "Anna"})
    assert anna.get(SETTINGS).status_code == 200
    assert anna.send(SETTINGS + "/cohosts", login="master").status_code == 403
    assert anna.send(SETTINGS + "/cohosts/remove", login="anna").status_code == 403

    press(master, SETTINGS, "Убрать")
    assert anna.get(SETTINGS).status_code == 404


def test_a_game_with_no_vote_is_not_asked_about_votes(club, master):
    game = club.new_game(dict.fromkeys(TABLE), ruleset="spirits", start=False)

    offered = values(master.get(SETTINGS), "Сохранить настройки")
    press(master, SETTINGS, "Сохранить настройки")

    assert "votes_in" in offered
    assert not offered.keys() & {"post_votes", "post_votes_every"}
    assert game.see(lambda tx: tx.options) == Options(**BRIEF_RULES)
    assert "голос" not in words(master.get("/games/1/forum")).lower()


def test_every_option_has_a_field(master, game):
    pages = "".join(master.get(f"/games/1/settings{page}").text for page in ("", "/rules"))
    named_otherwise = {"rules_text", "role_names", "role_descriptions"}

    assert [
        key for key in Options.model_fields.keys() - named_otherwise if f'name="{key}"' not in pages
    ] == []


def test_early_closing_a_quota_and_a_range_of_holidays_are_taken_and_told_to_the_players(master, game):
    options = {"close_on_majority": "on", "closing_notice": "5 мин", "posts_per_day": "3"}
    press(master, "/games/1/settings", "Сохранить настройки", options)
    press(master, "/games/1/settings", "Сохранить расписание", {"dates_off": "31.12.2026 – 02.01.2027"})

    rules = words(master.get("/games/1/settings/rules"))
    assert all(part in rules for part in ("с предупреждением за 5 мин", "не меньше 3", "01.01.2027"))


def test_either_button_saves_all_that_was_typed_and_a_refusal_keeps_it(master, game):
    typed = {"autopilot": "on", "night": "три"}
    refused = press(master, SETTINGS, "Сохранить настройки", typed)
    assert not game.see(lambda tx: tx.options.autopilot)

    press(master, refused, "Сохранить расписание", {"night": "3 ч"})

    assert game.see(lambda tx: (tx.options.autopilot, tx.calendar.night)) == (True, timedelta(hours=3))
