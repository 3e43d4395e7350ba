"""The questions that are drawn from the format's declarations, and what comes of the answers."""

from dataclasses import replace
from urllib.parse import quote

import pytest

from engine.rulebook.writing import as_written
from service.rulebooks.night_order import steps_in_use
from service.rulebooks.ready import ready_rulebook
from tests.engine.random_rulebooks import random_rulebook
from tests.engine.small_rulebook import small_with
from tests.service.web.setup.forms import refusals
from tests.support.browser import words

COP = "/roles/edit?key=cop"


def meaning(book):
    """Less what the forms rightly drop: unused steps, and keys that mean nothing where they stand."""
    written = as_written(replace(book, night=replace(book.night, order=None)))
    for ability in written["abilities"].values():
        for effect in (ability, *ability.get("also", ())):
            if effect.get("what") != "is_role":
                effect.pop("role", None)
            if effect.get("from") != "hanging":
                effect.pop("covers", None)
            if not effect.get("only_if"):
                effect.pop("only_if", None)
    return unordered(written), steps_in_use(book)


def unordered(node):
    if isinstance(node, dict):
        return {key: unordered(value) for key, value in node.items()}
    return sorted(set(map(repr, map(unordered, node)))) if isinstance(node, list) else node


@pytest.mark.parametrize("source", ["century", "classic", *range(3)])
def test_all_that_a_rulebook_says_survives_being_saved_through_its_forms(editor_of, source):
    editor = editor_of(
        as_written(ready_rulebook(source)) if isinstance(source, str) else random_rulebook(source)
    )
    before = editor.book
    pages = [f"/{s}/edit?key={key}" for s in ("roles", "sides", "abilities") for key in getattr(before, s)]

    for page in (*pages, "/day", "/night", "/sides", "/pools", "/about"):
        assert refusals(editor.press(page)) == "", page
    assert meaning(editor.book) == meaning(before)


def test_a_role_of_ones_own_is_made_on_one_page(editor):
    answers = {"name": "Знахарка", "new.name": "отвар", "new.do": "protect", "new.self": "once"}
    editor.press("/roles/edit", changes=answers | {"new.charges": "2", "new.words": "поить, заваривать"})

    written = as_written(editor.book)
    assert written["roles"]["role1"] == {
        "name": "Знахарка",
        "side": "town",
        "count": 1,
        "abilities": ["ability1"],
    }
    assert written["abilities"]["ability1"] == {
        "name": "отвар",
        "do": "protect",
        "self": "once",
        "charges": 2,
        "words": ["поить", "заваривать"],
    }
    assert "За столом 11 игроков" in words(editor.get())


def test_an_ability_gains_and_loses_a_further_effect(editor):
    editor.press(COP, changes={"0.also.0.do": "ballot", "0.also.0.ballot.weight": "0"})
    assert as_written(editor.book)["abilities"]["check"]["also"] == [{"do": "ballot", "weight": 0}]

    editor.press(COP, changes={"0.also.0.do": "", "0.do": "block"})
    assert as_written(editor.book)["abilities"]["check"] == {"name": "проверка", "do": "block"}


def test_a_count_may_go_by_the_size_of_the_table(editor):
    editor.press("/roles/edit?key=goon", changes={"count": "by_size", "count.by_size": "с 7 — 1; 10: 2"})
    assert editor.book.roles["goon"].count == ((7, 1), (10, 2))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"name": " "}, "Дайте роли название."),
        ({"name": "бандит"}, "Название «бандит» в этих правилах уже занято."),
        ({"new.do": "kill"}, "Дайте способности название"),
        ({"count": "rest"}, "Роль «Коп» → «Сколько таких игроков?». «Все остальные» уже отданы"),
        ({"count": "by_size", "count.by_size": "7"}, "Запишите парами"),
        ({"0.charges": "много"}, "Способность «проверка» → «Сколько раз за игру?». Нужно целое число"),
        ({"0.do": "convert"}, "«Какую роль получит цель?». На этот вопрос нужен ответ."),
        (
            {"0.also.0.do": "ballot"},
            "→ «За сколько будет считаться голос цели?». На этот вопрос нужен ответ.",
        ),
        ({"succeeds": "cop"}, "Роли наследуют друг другу по кругу"),
    ],
)
def test_a_refusal_names_the_question_and_keeps_what_was_typed(editor, changes, message):
    before = editor.book
    page = editor.press(COP, changes={"description": "Мой <b>текст</b>"} | changes)

    assert message in refusals(page)
    assert "Мой &lt;b&gt;текст" in page.text
    assert editor.book == before


def test_a_deleted_role_takes_its_mentions_and_its_own_ability_along(editor_of):
    editor = editor_of(small_with({"roles.citizen.succeeds": "cop", "night.order": ["check", "kill"]}))
    editor.press(COP, "Удалить роль")

    book = editor.book
    assert (list(book.roles), list(book.abilities)) == (["citizen", "goon"], ["hit"])
    assert (book.roles["citizen"].succeeds, book.night.order) == (None, (("kill",),))


@pytest.mark.parametrize(
    ("page", "button", "needed_by"),
    [
        ("/roles/edit?key=goon", "Удалить роль", "способность «проверка»"),
        ("/sides/edit?key=mafia", "Удалить сторону", "роль «Бандит»"),
    ],
)
def test_what_another_entry_is_built_on_cannot_be_deleted(editor_of, page, button, needed_by):
    editor = editor_of(small_with({"abilities.check.what": "is_role", "abilities.check.role": "goon"}))
    assert needed_by in refusals(editor.press(page, button))


def test_a_key_may_be_any_text(editor_of):
    key = "../я/«он» & #1"
    editor = editor_of(small_with({"roles": {key: {"side": "town", "count": "rest"}}}))

    assert editor.press(f"/roles/edit?key={quote(key)}", changes={"vote_weight": "2"}).status_code == 200
    assert editor.book.roles[key].vote_weight == 2


def test_the_days_rules_are_set_and_a_hanging_by_night_gets_its_step(editor):
    editor.send("/night/order", change="earlier learn")
    editor.press(
        "/day", changes={"day.hanging": "night", "removal_after": "number", "removal_after.number": "3"}
    )

    assert editor.book.removal_after == 3
    assert editor.book.night.order == (("hanging",), ("learn",), ("kill",))


def test_abilities_of_one_name_are_told_apart_by_their_holders(editor_of):
    duel = {"name": "выстрел", "do": "kill", "when": "day"}
    editor = editor_of(small_with({"abilities.duel": duel, "roles.cop.abilities": ["check", "duel"]}))

    page = words(editor.get("/night"))
    assert "выстрел (мафия), выстрел (Коп) — днём" in page
    assert "Свой шаг: выстрел (Коп)" in page
    assert "проверка (" not in page


def test_the_night_is_rearranged_step_by_step(editor_of):
    editor = editor_of(small_with({"abilities.stab": {"do": "kill"}, "roles.goon.abilities": ["stab"]}))

    def after(change):
        editor.send("/night/order", change=change)
        return steps_in_use(editor.book)

    assert after("later kill") == [["learn"], ["kill"]]
    assert after("single_out stab") == [["learn"], ["stab"], ["kill"]]
    assert after("join stab") == [["learn", "stab"], ["kill"]]
    assert after("part learn") == [["stab"], ["learn"], ["kill"]]
    assert after("earlier nothing") == after("earlier stab") == [["stab"], ["learn"], ["kill"]]
    assert after("return stab") == [["learn"], ["kill"]]
    assert after("usual ") == [["kill"], ["learn"]]


def test_an_ability_taken_from_its_last_holder_is_gone_and_a_ready_one_can_be_shared(editor):
    editor.press("/roles/edit?key=goon", changes={"spare": "check"})
    editor.press(COP, changes={"0.drop": "on"})
    assert [role.abilities for role in editor.book.roles.values()] == [(), (), ("check",)]

    editor.press("/roles/edit?key=goon", changes={"0.drop": "on"})
    assert list(editor.book.abilities) == ["hit"]
