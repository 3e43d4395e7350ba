import json
import zipfile
from contextlib import closing

import pytest
from typer.testing import CliRunner

from service.cli.main import app
from service.upkeep.backup import MANIFEST
from service.wiring import open_world


def run(command, file, data_dir):
    result = CliRunner().invoke(app, [command, str(file), "--data-dir", str(data_dir)])
    assert result.exception is None or isinstance(result.exception, SystemExit), result.exception
    return result


def refusal(*arguments):
    result = run(*arguments)
    assert result.exit_code == 1
    return result.stderr


def title_in(data_dir):
    with closing(open_world(data_dir)) as world, world.look(1) as tx:
        return tx.game.title


@pytest.fixture
def data(club, game):
    return club.world.data_dir


@pytest.fixture
def backup(data, tmp_path):
    assert run("backup", tmp_path / "copy.zip", data).exit_code == 0
    return tmp_path / "copy.zip"


def repacked(backup, name, change):
    with zipfile.ZipFile(backup) as archive:
        members = {member: archive.read(member) for member in archive.namelist()}
    with zipfile.ZipFile(backup, "w") as archive:
        for member, content in (members | {name: change(members[name])}).items():
            if content is not None:
                archive.writestr(member, content)


def test_a_backup_made_in_the_middle_of_a_write_is_private_and_holds_what_was_committed(club, data, tmp_path):
    file = tmp_path / "копия.zip"
    with club.world.change(1) as tx:
        tx.game.title = "Ещё не сохранено"
        tx.session.flush()
        assert str(file) in run("backup", file, data).stdout
    assert file.stat().st_mode & 0o777 == 0o600
    restored = run("restore", file, tmp_path / "new")
    assert (restored.exit_code, "Осенняя игра" in restored.stdout) == (0, True)
    assert title_in(tmp_path / "new") == "Осенняя игра"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["data", "new", "копия.zip"]


def test_a_backup_replaces_an_earlier_backup_and_nothing_else(data, backup, tmp_path):
    assert run("backup", backup, data).exit_code == 0
    key = (data / "secret.key").read_bytes()
    assert "не резервная копия" in refusal("backup", data / "secret.key", data)
    assert "не резервная копия" in refusal("backup", tmp_path, data)
    assert (data / "secret.key").read_bytes() == key


def test_mistyped_paths_are_explained(data, tmp_path):
    assert "нет данных" in refusal("backup", tmp_path / "copy.zip", tmp_path / "typo")
    assert not (tmp_path / "typo").exists()
    assert "Не удаётся создать" in refusal("backup", tmp_path / "typo" / "copy.zip", data)


def test_restore_refuses_while_the_data_is_in_use(data, backup):
    assert "сейчас работает" in refusal("restore", backup, data)


SPOILERS = {
    "missing": (lambda file: file.unlink(), "Не удаётся открыть"),
    "empty": (lambda file: file.write_bytes(b""), "повреждён"),
    "cut short": (lambda file: file.write_bytes(file.read_bytes()[:-300]), "повреждён"),
    "bit rot": (
        lambda file: file.write_bytes((raw := file.read_bytes())[:900] + bytes(9) + raw[909:]),
        "повреждён",
    ),
    "another zip": (lambda file: repacked(file, MANIFEST, lambda _: None), "повреждён"),
    "bad key": (lambda file: repacked(file, "secret.key", lambda _: b"key"), "повреждён"),
    "no tables": (lambda file: repacked(file, "nochnik.db", lambda _: b""), "повреждён"),
    "half a database": (
        lambda file: repacked(file, "nochnik.db", lambda db: db[: len(db) // 2]),
        "повреждён",
    ),
    "newer format": (
        lambda file: repacked(file, MANIFEST, lambda _: json.dumps({"format": 2})),
        "более новой",
    ),
}


@pytest.mark.parametrize("spoiler", SPOILERS)
def test_a_bad_file_is_explained_and_changes_nothing(club, backup, spoiler):
    spoil, words = SPOILERS[spoiler]
    spoil(backup)
    club.world.close()
    data = club.world.data_dir
    before = {path: path.read_bytes() for path in data.glob("*.*")}
    assert words in refusal("restore", backup, data)
    assert {path: path.read_bytes() for path in data.glob("*.*")} == before


@pytest.mark.parametrize("start", [0, 8192], ids=["its head", "its middle"])
def test_a_damaged_database_spoils_no_good_backup_and_is_kept_when_replaced(club, data, backup, start):
    club.world.close()
    whole, good = (data / "nochnik.db").read_bytes(), backup.read_bytes()
    damaged = whole[:start] + b"\xff" * 40960 + whole[start + 40960 :]
    (data / "nochnik.db").write_bytes(damaged)
    assert "повреждена" in refusal("backup", backup, data)
    assert backup.read_bytes() == good

    assert run("restore", backup, data).exit_code == 0
    assert title_in(data) == "Осенняя игра"
    (kept,) = data.glob("backups/*/nochnik.db")
    assert kept.read_bytes() == damaged


@pytest.mark.parametrize(
    "command", ["backup {}", "doctor", "game list", "master list", "worker", "mailbox check"]
)
def test_a_lost_key_stops_a_command_and_spares_the_backup_that_holds_it(data, backup, command):
    before = backup.read_bytes()
    (data / "secret.key").unlink()
    result = CliRunner().invoke(app, [*command.format(backup).split(), "--data-dir", str(data)])
    assert (result.exit_code, "Нет файла ключа" in result.stderr) == (1, True)
    assert (backup.read_bytes(), (data / "secret.key").exists()) == (before, False)


def test_a_restore_brings_a_lost_key_back(club, data, backup):
    club.world.close()
    key = (data / "secret.key").read_bytes()
    (data / "secret.key").unlink()
    assert run("restore", backup, data).exit_code == 0
    assert (data / "secret.key").read_bytes() == key
