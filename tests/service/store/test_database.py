from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime

import pytest
from sqlalchemy import select
from sqlalchemy.exc import IntegrityError, StatementError

from service.play.intake.pages import send_order
from service.store.models import Alarm, Installation, Master
from service.wiring import open_world
from tests.service.faults.live import has_nothing_to_do, wait_until, working
from tests.support.club import MONDAY, TABLE


@pytest.fixture
def other(club, database_url):
    """The same data as another process has it."""
    with closing(open_world(club.world.data_dir, club.clock, database_url)) as world:
        yield world


def test_a_time_comes_back_aware_and_one_without_a_zone_is_refused(club):
    with club.world.db.write() as session:
        session.get_one(Installation, 1).heartbeat = MONDAY
    with club.world.db.read() as session:
        assert session.get_one(Installation, 1).heartbeat == datetime(2025, 3, 10, 5, tzinfo=UTC)
    with pytest.raises(StatementError), club.world.db.write() as session:
        session.get_one(Installation, 1).heartbeat = MONDAY.replace(tzinfo=None)


def test_text_that_databases_refuse_is_stored_all_the_same(club):
    with club.world.db.write() as session:
        session.get_one(Master, 1).email = "ноль\0, половинка\ud83d и 🕯"
    with club.world.db.read() as session:
        assert session.get_one(Master, 1).email == "ноль , половинка? и 🕯"


def test_a_row_that_points_at_nothing_undoes_its_transaction_and_is_not_quoted(club):
    with pytest.raises(IntegrityError) as caught, club.world.db.write() as session:
        session.get_one(Master, 1).login = "changed"
        session.flush()
        session.add(Alarm(master_id=99, topic="test", text="Дима — мафия", raised_at=MONDAY))
    assert "мафия" not in str(caught.value)
    with club.world.db.read() as session:
        assert session.scalar(select(Master.login)) == "master"


def test_a_reader_sees_one_moment_and_holds_up_no_writer(club, other):
    with club.world.db.read() as session:
        before = session.scalar(select(Master.login))
        with other.db.write() as writing:
            writing.get_one(Master, 1).login = "changed"
        assert session.scalar(select(Master.login)) == before


def test_a_job_is_claimed_by_one_at_a_time(club, other):
    with (
        club.world.db.claim("job") as first,
        other.db.claim("job") as second,
        other.db.claim("next") as third,
    ):
        assert (first, second, third) == (True, False, True)
    with other.db.claim("job") as afterwards:
        assert afterwards


def test_changes_of_one_game_take_turns(club, other, game):
    def lengthen_story(world):
        for _ in range(10):
            with world.change(game.id) as tx:
                tx.phase.story += "."

    with ThreadPoolExecutor() as pool:
        list(pool.map(lengthen_story, [club.world, other] * 2))
    assert game.see(lambda tx: tx.phase.story) == "." * 40


def test_a_round_is_played(night):
    night.reply("Юля", "Шпионю за Димой")
    night.reply("Дима", "Дима стреляет в Катю")
    night.finish_round()
    assert night.phase == ("day", 2, "open")
    assert set(TABLE) - set(night.alive) == {"Паша", "Катя"}


def test_pages_and_the_worker_write_at_once_and_no_vote_is_lost(club, other, game, caplog):
    names = [name for name in TABLE if name != "Паша"]

    def vote_on_page(name):
        with other.change(game.id) as tx:
            send_order(tx, tx.seat(name), "Голосую против Паши")

    for name in names[:2]:
        game.reply(name, "Голосую против Паши", work=False)
    club.at("08:01", work=False)
    with working(club.world), ThreadPoolExecutor() as pool:
        on_pages = pool.map(vote_on_page, names[2:4])
        on_board = pool.map(lambda name: game.post(name, "Голосую против Паши", work=False), names[4:])
        assert len([*on_pages, *on_board]) == 4
        wait_until(lambda: len(game.standing) == len(names) and has_nothing_to_do(club.world))
    assert not [record for record in caplog.records if record.levelname == "ERROR"]
