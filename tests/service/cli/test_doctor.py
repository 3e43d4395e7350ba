from contextlib import closing
from dataclasses import replace
from datetime import timedelta

import pytest
from typer.testing import CliRunner

from service.cli.main import app
from service.play.setup.mailbox import connect_mailbox
from service.upkeep.address import set_public_url
from service.wiring import utc_now
from tests.service.faults.channels import channel_of
from tests.service.faults.forum import forum_of
from tests.service.faults.live import live_club
from tests.support.club import Club


def doctor(data_dir):
    result = CliRunner().invoke(app, ["doctor", "--data-dir", str(data_dir)])
    troubles = [line for line in result.stdout.splitlines() if "[НЕПОЛАДКА]" in line]
    assert result.exit_code == bool(troubles), result.exception
    return result.stdout, troubles


def the_trouble(club):
    (trouble,) = doctor(club.world.data_dir)[1]
    return trouble


@pytest.fixture
def live(tmp_path):
    with live_club(tmp_path / "live") as club:
        yield club


@pytest.fixture
def club(tmp_path):
    club = Club(tmp_path / "data", mailbox=False)
    with closing(club.world):
        yield club


def test_a_new_folder_is_called_new_and_has_no_troubles(tmp_path):
    report, troubles = doctor(tmp_path / "new")
    assert ("ещё не было данных" in report, troubles) == (True, [])


def test_a_healthy_installation_passes_and_nothing_is_sent_until_its_forum_goes_down(live):
    set_public_url(live.world, "https://mafia.example.ru")
    with forum_of(live) as forum:
        forum.host()
        live.at(utc_now(), work=False)
        sent = len(live.mail.sent), len(forum.ours)
        report, troubles = doctor(live.world.data_dir)
        assert (troubles, "к сведению" in report) == ([], False)
        assert (len(live.mail.sent), len(forum.ours)) == sent

        forum.is_down = True
        assert forum.url in the_trouble(live)


def test_a_wrong_mail_password_is_named_and_not_shown(live):
    connect_mailbox(live.world, live.master_id, replace(live.smtp.account(), password="not-this-one"))
    report, troubles = doctor(live.world.data_dir)
    assert [("парол" in trouble) for trouble in troubles] == [True, True]
    assert "not-this-one" not in report


def test_a_replaced_key_is_told_from_a_wrong_password(live):
    (live.world.data_dir / "secret.key").unlink()
    CliRunner().invoke(app, ["doctor", "--new-key", "--data-dir", str(live.world.data_dir)])
    assert "другим ключом" in the_trouble(live)


def test_a_clock_behind_the_mail_servers_is_noticed(live):
    live.deliver("somebody@example.com", "Привет", stamp=live.clock() + timedelta(minutes=3))
    assert "отстают от почтового сервера на 180 с" in the_trouble(live)


def test_a_clock_that_went_back_is_noticed(club):
    club.at(utc_now() + timedelta(hours=1))
    assert "ушли назад" in the_trouble(club)


def test_a_stopped_worker_is_a_trouble_only_while_a_game_runs(club):
    assert doctor(club.world.data_dir)[1] == []
    club.new_game()
    assert "Запустите nochnik serve" in the_trouble(club)


def test_little_space_is_a_trouble(club, monkeypatch):
    monkeypatch.setattr("service.upkeep.disk.free_space", lambda folder: 50 * 2**20)
    assert "50 МБ" in the_trouble(club)


def test_data_that_others_can_read_is_a_trouble(club):
    club.world.data_dir.chmod(0o755)
    (club.world.data_dir / "nochnik.db").chmod(0o644)
    assert "chmod 700" in the_trouble(club)


def test_a_bot_and_a_forums_messages_are_tried_too(live):
    with channel_of(live, "telegram") as telegram, channel_of(live, "forum") as forum:
        report, _ = doctor(live.world.data_dir)
        assert "Бот @nochnik_test_bot на связи" in report and "(127.0.0.1) читаются" in report
        telegram.go_down()
        forum.go_down()
        _, troubles = doctor(live.world.data_dir)
    assert [("@nochnik_test_bot" in each, "Ведущий" in each) for each in troubles] == [
        (True, False),
        (False, True),
    ]
