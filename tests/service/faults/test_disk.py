"""A real disk, a few megabytes large, fills up."""

import errno
import os
import subprocess
from contextlib import closing
from datetime import timedelta

import pytest
from typer.testing import CliRunner

from service.cli.main import app
from service.play.master.timekeeping import pause
from service.upkeep import disk
from service.upkeep.emergency_mail import EmergencyMailer
from service.web.app import create_app
from tests.service.faults.live import has_nothing_to_do, live_club, wait_until, working
from tests.support.club import LOGIN, MASTER_EMAIL, PASSWORD, TABLE


@pytest.fixture
def small_disk(tmp_path):
    folder = tmp_path / "disk"
    folder.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=16m", "tmpfs", folder]
    if os.getuid() != 0 or subprocess.run(mount, check=False).returncode != 0:
        pytest.skip("needs the right to mount a tmpfs")  # In CI too: no package can grant it.
    yield folder
    subprocess.run(["umount", "--lazy", folder], check=True)


@pytest.fixture
def club(small_disk):
    with live_club(small_disk / "data") as club:
        yield club


def fill(club):
    # SQLite would go on writing into the room that its journal already has.
    with closing(club.world.db.engine.raw_connection()) as connection:
        connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")
    filler = club.world.data_dir.parent / "filler"
    with pytest.raises(OSError, check=lambda error: error.errno == errno.ENOSPC):
        filler.write_bytes(bytes(16 * disk.MEGABYTE))
    return filler


def failures(caplog, job):
    return sum(f"job {job} failed" in record.getMessage() for record in caplog.records)


def test_an_order_that_came_while_the_disk_was_full_counts_once_there_is_room(club, night, caplog):
    filler, letters = fill(club), len(night.letters("Юля"))
    with working(club.world):
        club.clock.jump_to(club.clock() + timedelta(minutes=1))
        night.reply("Юля", "Шпионю за Димой", work=False)
        wait_until(lambda: failures(caplog, "fetch") >= 2)
        filler.unlink()
        wait_until(lambda: len(night.letters("Юля")) > letters and has_nothing_to_do(club.world))
    assert ["Юля", "spy", "Дима"] in night.standing
    assert len(night.letters("Юля")) == letters + 1


def test_a_letter_that_cannot_be_marked_as_sent_is_not_sent_over_and_over(club, game, caplog):
    with club.world.change(game.id) as tx:
        pause(tx)
    filler, letters = fill(club), len(club.mail.sent)
    with working(club.world):
        wait_until(lambda: failures(caplog, "send") >= 3)
        filler.unlink()
        wait_until(lambda: has_nothing_to_do(club.world))
    assert len(club.mail.sent) == letters + len(TABLE)


def test_a_disk_that_stayed_full_over_a_deadline_costs_nobody_his_move(club, night):
    filler = fill(club)
    with working(club.world):
        club.clock.jump_to(club.moment("23:40"))
        filler.unlink()
        wait_until(lambda: "stopped" in club.alarms())
    assert night.phase == ("night", 1, "open")


def test_the_master_is_mailed_when_room_is_short_and_again_when_it_is_gone(club):
    mailer = EmergencyMailer(club.world)
    mailer.look()
    fill(club)
    mailer.look()
    mailer.look()
    short, gone = club.letters_to(MASTER_EMAIL)
    assert "кончается место" in short.text
    assert "кончилось место" in gone.text


def test_the_console_opens_on_a_full_disk_and_says_so(club, game):
    fill(club)
    console = create_app(club.world)
    console.config["WTF_CSRF_ENABLED"] = False
    browser = console.test_client()
    browser.post("/login", data={"login": LOGIN, "password": PASSWORD})
    assert "кончилось место" in browser.get(f"/games/{game.id}", follow_redirects=True).text


def test_commands_explain_a_full_disk(club, small_disk):
    fill(club)
    backup = CliRunner().invoke(app, ["backup", f"{small_disk}/copy.zip", "--data-dir", f"{small_disk}/data"])
    assert (backup.exit_code, "не хватает места" in backup.stderr) == (1, True)
    worker = CliRunner().invoke(app, ["worker", "--data-dir", f"{small_disk}/new"])
    assert (worker.exit_code, "кончилось место" in worker.stderr) == (1, True)
