import json
import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

from service.cli.adjudicate import app
from tests.engine.small_rulebook import SMALL
from tests.engine.tables import BOOKS

GUIDE = (Path(__file__).parents[3] / "docs" / "adjudicate.md").read_text(encoding="utf-8")
SCENARIOS, ANSWERS = (re.findall(f"```{kind}\n(.*?)```", GUIDE, re.DOTALL) for kind in ("yaml", "json"))
CENTURY = SCENARIOS[0]


def run(*arguments: str, text: str | bytes | None = None):
    return CliRunner().invoke(app, arguments, input=text, catch_exceptions=False)


@pytest.mark.parametrize(
    ("scenario", "answer"), list(zip(SCENARIOS, ANSWERS, strict=True)), ids=["century", "rulebook", "spirits"]
)
def test_the_examples_in_the_docs_give_the_answers_shown(scenario, answer):
    assert json.loads(run("-", "--json", text=scenario).stdout) == json.loads(answer)


def test_the_account_in_the_docs_is_what_the_command_prints():
    assert f"```text\n{run('-', text=CENTURY).stdout}```" in GUIDE


def test_a_file_saved_on_windows_gives_the_same_answer(tmp_path):
    file = tmp_path / "ночь.yaml"
    file.write_bytes(CENTURY.replace("\n", "\r\n").encode("cp1251"))
    assert json.loads(run(str(file), "--json").stdout) == json.loads(ANSWERS[0])


@pytest.mark.parametrize("book", BOOKS, ids=lambda book: book.stem)
def test_a_whole_case_book_can_be_told_in_words(book):
    result = run(str(book))
    assert result.exit_code == 0
    assert result.stdout.count("Сценарий №") == book.read_text(encoding="utf-8").count("- name:")


def test_a_bad_scenario_keeps_its_line_in_the_answer_and_the_rest_go_on():
    good = {"rules": "century", "players": {"Аня": {"side": "town"}}, "phases": [{}]}
    result = run("-", "--json", text=json.dumps([good, 5, good]))

    assert result.exit_code == 1
    assert ["error" in json.loads(line) for line in result.stdout.splitlines()] == [False, True, False]
    assert "сценарий №2" in result.stderr


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("role: judge", "role: juge", "строка 4. players → Юля → role: значение «juge» не подходит"),
        ("[Инна, check", "[Ина, check", "строка 11. phases → №1 → orders → №1: в составе нет игрока"),
        ("[Инна, check, Юля, Олег]", "Инна check", "ход записывается списком"),
        ("orders:", "order:", "phases → №1 → order: такого ключа здесь не бывает"),
        ("phases:", "phase:", "phases: это обязательный ключ"),
        ("Вера: {", "Олег: {", "Строка 7: ключ «Олег» повторяется"),
        (CENTURY, "привет", "Здесь нет сценария"),
    ],
    ids=["role", "sender", "order", "key", "no phases", "repeat", "no scenario"],
)
def test_a_fault_is_named_with_its_place(right, wrong, message):
    result = run("-", "--json", text=CENTURY.replace(right, wrong))
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr


def test_a_path_that_is_no_file_is_explained(tmp_path):
    assert "Такого файла нет" in run(str(tmp_path / "none.yaml")).stderr
    assert "Это папка" in run(str(tmp_path)).stderr


def test_a_rulebook_may_be_given_by_a_path_from_the_scenarios_folder(tmp_path):
    (tmp_path / "мои правила.json").write_text(json.dumps(SMALL), encoding="utf-8")
    (tmp_path / "bad.yaml").write_text("sides: {town: {}}\nroles:\n  cop: {side: police}\n", encoding="utf-8")
    players = {"Аня": {"role": "cop"}, "Марк": {"role": "goon"}}
    scenarios = [
        {"rules": path, "players": players, "phases": [{"votes": {"Аня": "Марк"}}]}
        for path in ("мои правила.json", "bad.yaml", "none.yaml")
    ]
    (tmp_path / "game.json").write_text(json.dumps(scenarios), encoding="utf-8")
    good, bad, absent = map(json.loads, run(str(tmp_path / "game.json"), "--json").stdout.splitlines())

    assert good["phases"][0]["winner"] == "town"
    assert re.search(r"bad\.yaml.*[Сс]трока 3", bad["error"])
    assert "none.yaml" in absent["error"]
