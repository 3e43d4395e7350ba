"""The data of every release so far opens whole, and its games play on."""

import json
import zipfile
from datetime import datetime

import pytest
from sqlalchemy import select

from service.play.master.review import reject
from service.play.setup.masters import authenticate
from service.store.json_columns import load_acts, load_reading, load_records
from service.store.models import Account, Message
from service.upkeep.folder import DataFolder
from service.upkeep.restore import restore
from service.wiring import open_world
from tests.fixtures.make_release import RELEASES, row_counts, summary
from tests.support.club import ACCOUNT, LOGIN, PASSWORD, ClubGame

STORED = sorted(RELEASES.glob("*.zip"))


def test_a_release_is_stored():
    assert STORED


def move_in(club, backup, database_url, now):
    """On SQLite the old file is opened as it is, like a data folder after an upgrade."""
    folder = club.world.data_dir.with_name("old")
    club.world.close()
    if database_url:
        restore(DataFolder(folder, database_url), backup, now)
    else:
        with zipfile.ZipFile(backup) as archive:
            archive.extractall(folder)
    club.clock.jump_to(now)
    club.world = open_world(folder, club.clock, database_url)
    club.world.connections.open_inbox = club.world.connections.open_sender = lambda account: club.mail
    with club.world.db.write() as session:
        session.scalars(select(Account)).one().cursor = {}  # This test's mailbox starts empty.


def read_history(tx):
    for phase in tx.game.phases:
        assert tx.load(phase.state).phase.number == phase.number
        load_acts(phase.acts)
        for outcome in phase.outcomes:
            assert all(tx.narrator.events(load_records(outcome.events)))
            assert tx.load(outcome.state).alive
    for message in tx.session.scalars(select(Message).where(Message.game_id == tx.game.id)):
        assert load_reading(message.reading).status in ("clear", "unsure", "none")


@pytest.mark.parametrize("backup", STORED, ids=lambda path: path.stem)
def test_the_data_of_a_release_opens_whole_and_plays_on(club, database_url, backup):
    stored = json.loads(backup.with_suffix(".json").read_text("utf-8"))
    move_in(club, backup, database_url, datetime.fromisoformat(stored["now"]))
    spirits, century, *own = games = [ClubGame(club, number + 1) for number in range(len(stored["games"]))]
    counts = row_counts(club.world)
    assert all(counts[name.replace("mailboxes", "accounts")] >= rows for name, rows in stored["rows"].items())
    assert [summary(game) for game in games] == stored["games"]
    for game in games:
        game.see(read_history)
    with club.world.db.read() as session:
        assert club.world.connections.account(authenticate(session, LOGIN, PASSWORD).mailbox) == ACCOUNT

    club.work()
    assert club.mail.sent == []
    for message_id in century.held:
        century.on_message(message_id, reject)
    century.close_phase()
    century.reply("Лена", "Лена стреляет в Олега")
    assert ["Юля", "spy", "Лена"] in century.standing
    century.finish_round()
    assert {"Дима", "Олег"}.isdisjoint(century.alive)  # The armour that was spent before stays spent.
    spirits.finish_round()
    assert spirits.phase[2] == "open"
    assert list(spirits.phase) != stored["games"][0]["phase"]
    for game in own:
        game.finish_round()
        assert "Паша" not in game.alive
        assert ["Инна", "gag", "Олег"] in game.standing
