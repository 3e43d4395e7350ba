import json

import pytest
import yaml
from typer.testing import CliRunner

from engine.scenario import play
from service.cli.main import app
from service.rulebooks.ready import ready_text, rules_for
from tests.engine.tables import CASES

CITY = ready_text("city")


def rules(*args):
    return CliRunner().invoke(app, ["rules", *map(str, args)])


@pytest.fixture
def check(tmp_path, monkeypatch):
    monkeypatch.setattr("service.rulebooks.review.MOST_MOVES", 2000)

    def run(text, *options, encoding="utf-8"):
        (file := tmp_path / "rules.yaml").write_bytes(text.encode(encoding))
        return rules("check", file, *options)

    return run


def line_with(text, words):
    return next(number for number, line in enumerate(text.splitlines(), start=1) if words in line)


def test_what_is_shown_of_century_plays_its_cases_as_the_key_does():
    shown = yaml.safe_load(rules("show", "century").stdout)
    cases = [case for case in CASES if case["rules"] == "century" and not case.get("house_rules")]
    assert len(cases) > 50
    for case in cases:
        by_key, by_text = (play(case | {"rules": it}, rules_for).answer() for it in ("century", shown))
        for ours, theirs in zip(by_key["phases"], by_text["phases"], strict=True):
            assert ours.items() <= theirs.items()


def test_a_game_with_no_rulebook_and_an_unknown_key_are_answered_with_the_known_ones():
    for key, words in (("spirits", "встроена"), ("chess", "нет")):
        result = rules("show", key)
        assert result.exit_code == 1
        assert words in result.stderr
        assert "century" in result.stderr


def test_a_rulebook_is_read_back_in_russian_however_it_was_saved(check):
    result = check(CITY)
    assert result.exit_code == 0
    assert "Доктор (мирные). Способность «лечение»." in result.stdout
    assert "не мера баланса" in result.stdout
    assert check(CITY.replace("\n", "\r\n"), encoding="cp1251").stdout == result.stdout
    assert check(json.dumps(yaml.safe_load(CITY))).stdout.startswith(result.stdout.partition("# Проверка")[0])


@pytest.mark.parametrize(
    ("good", "bad", "cause"),
    [
        ("repeat: not_running", "repaet: not_running", "Может быть, repeat?"),
        ("do: protect", "do: cure", "значение «cure» не подходит"),
        ("succeeds: don", "succeeds: boss", "роли «boss» в этих правилах нет"),
        ("abilities: [check]", "succeeds: sergeant", "Комиссар → Сержант → Комиссар"),
        (
            "day: {",
            "night: {order: [block, kill, learn, ballot]}\nday: {",
            "нет шага для способности «лечение»",
        ),
    ],
)
def test_a_fault_is_named_with_its_line_and_cause(check, good, bad, cause):
    text = CITY.replace(good, bad)
    result = check(text)
    assert result.exit_code == 1
    assert f"Строка {line_with(text, bad.splitlines()[0])}," in result.stderr
    assert cause in result.stderr


def test_counts_that_do_not_fit_the_table_are_a_fault(check):
    result = check(CITY, "--players", 6)
    assert result.exit_code == 1
    assert f"Строка {line_with(CITY, 'roles:')}," in result.stderr
    assert "ролей раздаётся 8, а игроков — 6" in result.stderr


def test_a_rulebook_past_the_limits_is_refused(check):
    result = check(CITY.replace("roles:\n", "roles:\n" + "".join(f"  r{n}: {{}}\n" for n in range(300))))
    assert result.exit_code == 1
    assert "не больше 200" in result.stderr
