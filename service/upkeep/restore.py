"""Puts a backup in place. It is checked and made ready on the side, and what it replaces is kept."""

import os
import shutil
import tempfile
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from sqlalchemy import text

from service.store.database import APPLICATION, Database
from service.store.migrate import revision_of
from service.upkeep.backup import make_backup, unpack
from service.upkeep.bot_messages import carry_bot_messages
from service.upkeep.copying import copy_into_postgres
from service.upkeep.folder import DATABASE_FILE, KEY_FILE, DataFolder
from service.upkeep.since_backup import recollect, reconcile
from service.upkeep.storage_errors import UpkeepError, storage_trouble

JOURNALS = (f"{DATABASE_FILE}-wal", f"{DATABASE_FILE}-shm")
UNREADABLE = ("damaged", "newer", "bad_key", "no_data")


@dataclass(frozen=True)
class Restored:
    made_at: datetime
    paused: list[str]  # The titles of the games that now wait for their masters.
    kept: Path | None  # What was replaced: a backup or, if it could not be read, a folder of its files.


def restore(folder: DataFolder, file: Path, now: datetime) -> Restored:
    folder.path.mkdir(mode=0o700, parents=True, exist_ok=True)
    with (
        closing(folder.connect()) as db,
        db.door(),
        tempfile.TemporaryDirectory(prefix=".restoring-", dir=folder.path) as workshop,
    ):
        if db.used_by_others() or _has_other_sessions(db):
            raise UpkeepError("still_running")
        ready = Path(workshop)
        made_at = unpack(file, ready)
        exists = (folder.path / DATABASE_FILE).exists() if db.sqlite else bool(revision_of(db))
        kept = _keep(folder, db, ready / KEY_FILE, now) if exists else None
        with closing(DataFolder.standalone(ready).connect()) as restored:
            paused = reconcile(restored, recollect(db) if exists else None, made_at, now)
            if exists:
                carry_bot_messages(db, restored)
            if not db.sqlite:
                copy_into_postgres(restored, db)
        db.close()
        if db.sqlite:
            for name in JOURNALS:  # They belong to the old file, and would ruin the new one.
                (folder.path / name).unlink(missing_ok=True)
            (ready / DATABASE_FILE).replace(folder.path / DATABASE_FILE)
        (ready / KEY_FILE).replace(folder.key_file)
    _hand_to_owner(folder.path)
    return Restored(made_at, paused, kept)


def _has_other_sessions(db: Database) -> bool:
    """Workers on other machines leave no mark in this folder."""
    if db.sqlite:
        return False
    others = text(
        "SELECT count(*) FROM pg_stat_activity"
        " WHERE datname = current_database() AND application_name = :ours AND pid <> pg_backend_pid()"
    )
    with db.read() as session:
        return bool(session.scalar(others, {"ours": APPLICATION}))


def _keep(folder: DataFolder, db: Database, restored_key: Path, now: datetime) -> Path:
    backup = folder.new_backup("before-restore", now)
    try:
        # If the key is lost, the one that is being restored is most likely the same.
        make_backup(folder, backup, now, None if folder.key_file.exists() else restored_key)
    except Exception as error:
        trouble = storage_trouble(error, folder.path)
        if not trouble or trouble.code not in UNREADABLE:
            raise
        if not db.sqlite:
            raise UpkeepError("cannot_keep_postgres") from None
        return _keep_as_it_is(folder, now)
    return backup


def _keep_as_it_is(folder: DataFolder, now: datetime) -> Path:
    kept = folder.new_backup("before-restore", now, suffix="")
    kept.mkdir(mode=0o700)
    for name in (DATABASE_FILE, *JOURNALS, KEY_FILE):
        if (folder.path / name).exists():
            shutil.copy2(folder.path / name, kept)
    return kept


def _hand_to_owner(folder: Path) -> None:
    """Under sudo the new files would be root's, and the service could not open them."""
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        owner = folder.stat()
        for name in (DATABASE_FILE, KEY_FILE, "locks", "locks/*", "backups", "backups/*"):
            for path in folder.glob(name):
                os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)
