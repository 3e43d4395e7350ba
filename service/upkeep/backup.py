"""A backup is one zip file: the database in SQLite's form, the key, and a note of when it was made."""

import json
import os
import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from contextlib import closing
from datetime import datetime
from pathlib import Path

from sqlalchemy.exc import DatabaseError

from service.store.migrate import NewerDatabaseError, is_current, migrate, revision_of
from service.store.vault import BadKeyError, Vault
from service.upkeep.copying import copy_out, is_sound
from service.upkeep.folder import DATABASE_FILE, KEY_FILE, DataFolder
from service.upkeep.storage_errors import UpkeepError, storage_trouble

MANIFEST = "nochnik-backup.json"
FORMAT = 1
BAD_ARCHIVE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError, RuntimeError)


def make_backup(folder: DataFolder, file: Path, now: datetime, key_file: Path | None = None) -> None:
    """Safe while the service runs. An earlier backup of that name is replaced only by a whole new one."""
    if folder.is_new and not key_file:  # A mistyped path must not pass for an installation with no games.
        raise UpkeepError("no_data", folder=folder.path)
    with _workshop_beside(file) as workshop:
        draft = Path(workshop)
        try:
            _snapshot(folder, draft)
            _pack(draft, Vault(key_file or folder.key_file).key, now).replace(file)
        except (OSError, sqlite3.Error, DatabaseError) as error:
            trouble = storage_trouble(error, folder.path)
            if trouble and trouble.code in ("disk_full", "disk_error"):
                raise UpkeepError("no_room_for_backup", file=file) from None
            raise


def unpack(file: Path, into: Path) -> datetime:
    """Makes a data folder of this release from it, and says when the backup was made."""
    try:
        made_at = _extract(file, into)
        Vault(into / KEY_FILE)
        with closing(DataFolder.standalone(into).connect()) as db:
            if not is_sound(db) or not (revision := revision_of(db)):
                raise UpkeepError("bad_backup", file=file)
            if not is_current(revision):
                migrate(db)
    except NewerDatabaseError:
        raise UpkeepError("newer_backup", file=file) from None
    except (*BAD_ARCHIVE, BadKeyError, DatabaseError) as error:
        trouble = storage_trouble(error, into.parent)
        if trouble and trouble.code in ("disk_full", "disk_error"):
            raise trouble from None
        raise UpkeepError("bad_backup", file=file) from None
    return made_at


def _workshop_beside(file: Path) -> "tempfile.TemporaryDirectory[str]":
    """On the same disk as the file, so that the finished backup takes its place in one step."""
    try:
        if file.exists() and not _may_replace(file):
            raise UpkeepError("backup_in_the_way", file=file)
        return tempfile.TemporaryDirectory(prefix=".nochnik-", dir=file.parent)
    except OSError:
        raise UpkeepError("cannot_write_backup", file=file) from None


def _may_replace(file: Path) -> bool:
    if not file.is_file():
        return False
    try:
        with zipfile.ZipFile(file) as archive:
            return MANIFEST in archive.namelist()
    except zipfile.BadZipFile:
        return file.stat().st_size == 0


def _snapshot(folder: DataFolder, draft: Path) -> None:
    with closing(folder.connect()) as db:
        copy_out(db, draft)
    with closing(DataFolder.standalone(draft).connect()) as copy:
        if not is_sound(copy):
            raise UpkeepError("damaged", folder=folder.path)
        if not revision_of(copy):
            raise UpkeepError("no_data", folder=folder.path)


def _pack(draft: Path, key: bytes, now: datetime) -> Path:
    packed = draft / "backup.zip"
    packed.touch(mode=0o600)
    with packed.open("wb") as stream:
        with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(MANIFEST, json.dumps({"format": FORMAT, "made_at": now.isoformat()}))
            archive.writestr(KEY_FILE, key)
            archive.write(draft / DATABASE_FILE, DATABASE_FILE)
        stream.flush()
        os.fsync(stream.fileno())
    return packed


def _extract(file: Path, into: Path) -> datetime:
    try:
        archive = zipfile.ZipFile(file)
    except OSError:
        raise UpkeepError("cannot_read_backup", file=file) from None
    with archive:
        manifest = json.loads(archive.read(MANIFEST))
        if manifest["format"] > FORMAT:
            raise NewerDatabaseError
        for name in (DATABASE_FILE, KEY_FILE):
            (into / name).touch(mode=0o600)
            with archive.open(name) as packed, (into / name).open("wb") as plain:
                shutil.copyfileobj(packed, plain)
                plain.flush()
                os.fsync(plain.fileno())
    return datetime.fromisoformat(manifest["made_at"])
