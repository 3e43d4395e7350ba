import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

from service.cli.main import app
from service.play.setup.masters import add_master, authenticate
from service.wiring import open_world

EXAMPLE = Path(__file__).parents[3] / "docs" / "examples" / "century.yaml"


def nochnik(*arguments, stdin=None):
    return CliRunner().invoke(app, [str(each) for each in arguments], input=stdin, catch_exceptions=False)


@pytest.fixture
def run(club):
    return lambda *arguments: nochnik("game", *arguments, "--data-dir", club.world.data_dir)


def test_check_prints_the_game_as_read_and_stores_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    result = nochnik("game", "check", EXAMPLE)

    assert result.exit_code == 0
    assert "Переголосование: 2 раза." in result.stdout
    assert "1. Хюррем (Роксолана), hurrem@example.org; заметка: Маша\n2. Сулейман" in result.stdout
    assert not list(tmp_path.iterdir())


def test_a_roster_file_is_found_beside_the_game_file_and_like_names_are_pointed_out(tmp_path):
    (tmp_path / "game.yaml").write_text("title: Осень\nrules: century\nplayers: Состав.csv", "utf-8")
    (tmp_path / "Состав.csv").write_text("Оля\nКоля\nРустем", "cp1251")

    assert "переспрашивать: Оля и Коля." in nochnik("game", "check", tmp_path / "game.yaml").stdout


def test_roster_prints_what_was_read():
    result = nochnik("game", "roster", "-", stdin="Имя;Почта;Роль\nЮля;y@example.org;Визирь\nОлег;;")

    assert result.stdout == "1. Юля, y@example.org; назначено: Визирь\n2. Олег, без почты\n"


@pytest.mark.parametrize("command", ["check", "roster"])
@pytest.mark.parametrize(("name", "cause"), [("absent", "Такого файла нет"), (".", "Это папка")])
def test_a_file_that_cannot_be_opened_is_explained(tmp_path, command, name, cause):
    result = nochnik("game", command, tmp_path / name)

    assert result.exit_code == 1
    assert cause in result.stderr


def test_a_broken_file_creates_nothing(tmp_path):
    result = nochnik(
        "game", "create", "-", "--data-dir", tmp_path / "data", stdin="title: Осень\nrule: century"
    )

    assert result.exit_code == 1
    assert "Строка 2, rule: такого ключа здесь не бывает. Может быть, rules?" in result.stderr
    assert not (tmp_path / "data").exists()


def test_on_an_empty_folder_one_command_starts_a_game_and_says_how_to_log_in(tmp_path):
    result = nochnik("game", "create", EXAMPLE, "--start", "--data-dir", tmp_path)

    assert "Игра началась. День 1" in result.stdout
    assert "почта не подключена" in result.stdout
    world = open_world(tmp_path)
    with world.db.read() as session:
        assert authenticate(session, "master", re.search(r"пароль: (\S+)", result.stdout)[1])
    world.close()


def test_a_game_goes_from_draft_to_cards_to_start(club, run):
    assert "Игр пока нет" in run("list").stdout
    assert "Игра 1 «Осенний Топкапы» создана" in run("create", EXAMPLE).stdout
    assert "черновик" in run("list").stdout
    assert "nochnik game cards 1" in run("links", 1).stderr

    assert "Без почты: Михримах." in run("cards", 1).stdout
    assert "уже разосланы" in run("cards", 1).stderr
    links = dict(line.split("\t") for line in run("links", 1).stdout.splitlines())
    with club.world.look(1) as tx:
        assert links == {seat.name: f"{tx.url}/l/{seat.link}" for seat in tx.game.seats}

    assert run("start", 1).exit_code == 0
    assert "день 1" in run("list").stdout
    assert "уже началась" in run("start", 1).stderr


@pytest.mark.parametrize("command", ["cards", "start", "links"])
def test_an_unknown_game_is_named(run, command):
    assert "Игры с номером 9 нет" in run(command, 9).stderr


def test_among_several_masters_one_must_be_named(club, run):
    with club.world.db.write() as session:
        add_master(session, "anna", "long enough")

    assert "master, anna" in run("create", EXAMPLE).stderr
    assert run("create", EXAMPLE, "--master", "Anna").exit_code == 0
    assert "ведёт anna" in run("list", "--master", "anna").stdout
    assert "Игр пока нет" in run("list", "--master", "master").stdout
