import shutil
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import inspect, text
from sqlalchemy.exc import IntegrityError

from service.store import migrate
from service.store.migrate import NewerDatabaseError, revision_of
from service.store.models import Base
from service.upkeep.backup import unpack
from service.upkeep.folder import DataFolder
from service.upkeep.storage_errors import UpkeepError, storage_trouble
from service.wiring import open_world

NEXT_RELEASE = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "next", "{head}"


def upgrade():
    with op.batch_alter_table("games") as games:  # On SQLite this drops a table that others point at.
        games.alter_column("title", nullable=True)
        games.add_column(sa.Column("motto", sa.Text))
    {then}
"""


@pytest.fixture
def install_next_release(club, tmp_path, monkeypatch):
    def install(then=""):
        scripts = shutil.copytree(migrate.MIGRATIONS, tmp_path / "migrations")
        (scripts / "versions" / "next.py").write_text(
            NEXT_RELEASE.format(head=revision_of(club.world.db), then=then)
        )
        monkeypatch.setattr(migrate, "MIGRATIONS", scripts)

    return install


@pytest.fixture
def restart(club, database_url):
    def restart():
        club.world.close()
        return closing(open_world(club.world.data_dir, club.clock, database_url))

    return restart


def has_motto(db):
    return "motto" in {column["name"] for column in inspect(db.engine).get_columns("games")}


def test_the_models_and_the_migrations_agree(club):
    with club.world.db.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Base.metadata) == []


def test_an_upgrade_runs_at_start_after_a_backup_that_the_old_release_can_open(
    club, game, install_next_release, restart, monkeypatch, tmp_path
):
    old_revision, old_scripts = revision_of(club.world.db), migrate.MIGRATIONS
    install_next_release()
    with restart() as world:
        assert has_motto(world.db)
        with world.look(game.id) as tx:
            assert len(tx.living) == 7
        with pytest.raises(IntegrityError), world.db.write() as session:
            session.execute(text("DELETE FROM games"))
    with restart():
        (backup,) = (club.world.data_dir / "backups").iterdir()

    monkeypatch.setattr(migrate, "MIGRATIONS", old_scripts)
    (tmp_path / "old").mkdir()
    unpack(backup, tmp_path / "old")
    with closing(DataFolder.standalone(tmp_path / "old").connect()) as db, db.read() as session:
        assert (revision_of(db), session.scalar(text("SELECT count(*) FROM seats"))) == (old_revision, 7)


@pytest.mark.parametrize("then", ["raise RuntimeError", "op.execute('DELETE FROM games')"])
def test_an_upgrade_that_goes_wrong_changes_nothing(club, game, install_next_release, restart, then):
    install_next_release(then)
    with pytest.raises((RuntimeError, IntegrityError, migrate.BrokenMigrationError)):
        restart()
    assert not has_motto(club.world.db)
    assert len(game.alive) == 7


def test_the_schema_is_not_changed_under_a_release_that_still_runs(club, install_next_release, database_url):
    install_next_release()
    with pytest.raises(UpkeepError, match="ещё работает прежняя"):
        open_world(club.world.data_dir, club.clock, database_url)
    assert not has_motto(club.world.db)


def test_a_newer_database_is_refused_in_words(club, restart):
    with club.world.db.write() as session:
        session.execute(text("UPDATE alembic_version SET version_num = 'from_the_future'"))
    with pytest.raises(NewerDatabaseError) as caught:
        restart()
    assert "более новой версией" in str(storage_trouble(caught.value, club.world.data_dir))
