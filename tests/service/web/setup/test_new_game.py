from datetime import timedelta
from io import BytesIO
from pathlib import Path

import pytest
from openpyxl import Workbook

from service.play.core.calendar import Calendar
from service.play.core.options import Options
from service.play.setup.seating import reserve_of
from service.rulebooks.ready import RULESETS, rules_for
from tests.service.web.setup.forms import ROSTER, ask, press, refusals, values
from tests.support.browser import log_in, words
from tests.support.club import ClubGame

CREATE = "Создать игру"
LISTED = {"title": "Осень", "players": "list", "rules": "century", "roster": ROSTER}
EXAMPLES = Path(__file__).parents[4] / "docs" / "examples"


def create(master, changes=None):
    return press(master, "/games/new", CREATE, LISTED | (changes or {}))


def upload(content, name="file"):
    return BytesIO(content), name


@pytest.fixture
def made(club):
    return ClubGame(club, 1).see


@pytest.mark.parametrize("ruleset", [key for key in RULESETS if key != "city"])  # It needs eight players.
def test_a_title_and_a_roster_are_enough_and_the_rest_is_the_default(master, made, ruleset):
    page = create(master, {"rules": ruleset})

    assert page.request.path == "/games/1/deal"
    assert "легко спутать: Оля и Коля." in words(page)
    assert made(lambda tx: tx.game.rules_settings) == rules_for(ruleset, {}).settings()
    assert made(lambda tx: (tx.calendar, tx.options)) == (Calendar(), Options())
    assert made(lambda tx: (tx.seat("Оля").email, tx.seat("Оля").note)) == (
        "olya@example.com",
        "Маша",
    )


def test_house_rules_counts_calendar_and_wording_reach_the_game(master, made):
    changes = {
        "century.house_rules.vote_changes": "1",
        "century.house_rules.eliminated_act": "True",
        "century.table.town": "3",
        "century.table.mafia": "2",
        "century.role_names.vizier": "Комиссар",
        "timezone": "Asia/Omsk",
        "night": "90 мин",
        "weekdays_off": ["sat", "sun"],
        "dates_off": "1.01.2027",
        "autopilot": "on",
        "farewell": "Ваша Оливка",
    }
    create(master, changes)

    settings, calendar, options = made(lambda tx: (tx.game.rules_settings, tx.calendar, tx.options))
    assert (settings["house_rules"]["vote_changes"], settings["house_rules"]["eliminated_act"]) == (1, True)
    assert settings["table"] == {"town": 3, "mafia": 2}
    assert (calendar.timezone, calendar.night) == ("Asia/Omsk", timedelta(minutes=90))
    assert calendar.days_off == ("sat", "sun", "2027-01-01")
    assert options == Options(autopilot=True, role_names={"vizier": "Комиссар"}, farewell="Ваша Оливка")


def test_a_profession_is_added_changed_and_removed_on_the_form(master, made):
    changes = {
        "0.name": "",
        "1.amount": "15",
        "6.name": "Шаман",
        "6.effect": "seal",
        "6.lasts": "game",
        "6.amount": "9",
    }
    create(
        master, {"rules": "spirits"} | {f"spirits.professions.{key}": text for key, text in changes.items()}
    )

    professions = {it["name"]: it for it in made(lambda tx: tx.game.rules_settings["professions"]).values()}
    assert "Мечник" not in professions
    assert (professions["Лекарь"]["amount"], professions["Шаман"]["lasts"]) == (15, "game")


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"title": " "}, "Нужно название"),
        ({"roster": ROSTER + "\nАня, anya@"}, "Строка 6: «anya@» не похоже на адрес"),
        ({"roster": ROSTER + "\nАня, host@example.org"}, "и у игрока, и у ведущего"),
        ({"roster": "Оля\nДима"}, "Игроков слишком мало"),
        ({"night": "два"}, "Расписание, «Длина ночи»: не понимаю длительность «два»"),
        ({"votes_in": None}, "хотя бы одно место"),
        ({"century.table.town": "4"}, "Число игроков по сторонам → мафия: впишите число."),
        (
            {"rules": "spirits", "spirits.professions.1.amount": "много"},
            "Профессии → Лекарь → Сколько хп: нужно целое",
        ),
        ({"rules": "spirits", "spirits.professions.1.words": "меч"}, "уже названа профессия «Мечник»"),
    ],
)
def test_a_refused_form_says_why_and_keeps_all_that_was_typed(master, changes, cause):
    changes = {"title": "Осень", "roster": ROSTER, "greeting": "Салам", "post_votes": None} | changes

    page = create(master, changes)

    assert page.status_code == 422
    assert cause in refusals(page)
    kept = values(page, CREATE)
    assert {name: kept.get(name, [None])[0] for name in changes} == changes


def test_an_uploaded_roster_moves_into_the_text_when_the_form_is_refused(master, made):
    sheet = "Имя;Почта\nОля;olya@example.com\nДима;\nРустем;\n"

    page = create(master, {"roster": "", "roster_file": upload(sheet.encode("cp1251")), "day": "?"})

    assert values(page, CREATE)["roster"] == [sheet]
    press(master, page, CREATE, {"day": "1 день"})
    assert made(lambda tx: tx.state.alive) == ("Оля", "Дима", "Рустем")


@pytest.mark.parametrize(
    ("headings", "columns", "names"),
    [
        ("Ваше имя, Имя в игре", ["note", "name"], ("Хюррем", "Нигяр", "Валиде")),
        ("Имя в игре, Ник на форуме", ["name", "note"], ("Мария", "Ольга", "Вера")),
    ],
)
def test_a_table_is_shown_as_it_was_read_and_seats_people_by_his_choice(
    club, master, made, headings, columns, names
):
    roster = f"{headings}\nМария, Хюррем\nОльга, Нигяр\nВера, Валиде"

    page = ask(master, "/games/new", CREATE, LISTED | {"roster": roster})

    assert ("Так прочитан список: 3 игрока" in words(page), master.get("/games/1/deal").status_code) == (
        True,
        404,
    )
    ask(master, page, CREATE, {"column": columns})
    assert made(lambda tx: tx.state.alive) == names


def test_a_choice_of_columns_is_not_applied_to_another_text(master):
    page = ask(master, "/games/new", CREATE, LISTED | {"roster": "Имя, Заметка\nОля, а\nДима, б\nВера, в"})

    page = ask(master, page, CREATE, {"roster": "Заметка, Имя\nа, Оля\nб, Дима\nв, Вера"})

    assert values(page, CREATE)["column"] == ["note", "name"]


def test_a_workbook_is_read_and_its_reserve_is_kept_for_substitutes(master, made):
    book, saved = Workbook(), BytesIO()
    for row in (["Ник", "Почта"], ["Оля", "olya@example.com"], ["Дима"], ["Рустем"], ["Запасные:"], ["Вера"]):
        book.active.append(row)
    book.save(saved)

    create(master, {"roster": "", "roster_file": upload(saved.getvalue(), "состав.xlsx")})

    assert made(lambda tx: tx.state.alive) == ("Оля", "Дима", "Рустем")
    assert made(lambda tx: [each.name for each in reserve_of(tx)]) == ["Вера"]


def test_a_whole_game_file_is_uploaded(master, made):
    press(master, "/games/new/file", CREATE, {"file": upload((EXAMPLES / "spirits.yaml").read_bytes())})

    assert made(lambda tx: (tx.game.title, tx.state.cards["Мрак"].role)) == ("Зимние духи", "leader")


def test_an_uploaded_game_file_reads_only_the_roster_that_came_with_it(master, made, tmp_path):
    (tmp_path / "roster.csv").write_text(ROSTER, encoding="utf-8")
    game = f"title: Осень\nrules: century\nplayers: {tmp_path / 'roster.csv'}"

    page = press(master, "/games/new/file", CREATE, {"file": upload(game.encode())})

    assert "Приложите этот файл" in refusals(page)
    press(master, page, CREATE, {"roster_file": upload("Аня\nБорис\nВера".encode())})
    assert made(lambda tx: tx.state.alive) == ("Аня", "Борис", "Вера")


def test_a_draft_is_revised_on_the_same_form_and_loses_nothing(master, made):
    press(master, "/games/new/file", CREATE, {"file": upload((EXAMPLES / "spirits.yaml").read_bytes())})
    before = made(lambda tx: (tx.game.rules_settings, tx.calendar, tx.options))
    page, save = master.get("/games/1/edit"), "Сохранить и раздать заново"

    press(master, page, save, {"roster": values(page, save)["roster"][0].replace("Гром", "Град")})

    assert made(lambda tx: (tx.game.rules_settings, tx.calendar, tx.options)) == before
    assert made(lambda tx: tx.seat("Град").email) == "grom@example.org"


def test_in_a_browser_fields_appear_as_they_become_relevant(app, visit, made):
    page = visit(app, width=390)
    log_in(page)
    page.goto("/games/new")
    page.get_by_label("Название", exact=True).fill("Зима")
    page.get_by_label("Список уже есть").check()
    page.get_by_label("Игроки", exact=True).fill(ROSTER)
    assert not page.get_by_text("Профессии", exact=True).is_visible()

    page.get_by_text("Ход игры", exact=True).click()
    page.get_by_label("Промежуточный счёт").fill("иногда")

    page.get_by_role("radio", name="Духи").check()
    assert not page.get_by_label("Промежуточный счёт").is_visible()
    assert "голос" not in page.locator("details", has_text="Автопилот").inner_text().lower()
    page.get_by_text("Профессии", exact=True).click()
    assert not page.get_by_label("Профессия 8").is_visible()
    page.get_by_label("Профессия 7").fill("Шаман")
    assert page.get_by_label("Профессия 8").is_visible()
    seventh = page.locator(".profession").nth(6)
    seventh.get_by_label("Что делает ночью").select_option(label="печать")
    assert not seventh.get_by_label("Сколько хп").is_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 390

    page.get_by_role("button", name=CREATE).click()
    for button in ("Столбцы верны", "Начать игру", "Да, сделать"):
        page.get_by_role("button", name=button).click()
    page.wait_for_url("**/games/1")
    assert made(lambda tx: (tx.running, len(tx.rules.professions))) == (True, 7)
