"""Where an installation keeps what."""

import os
from datetime import datetime
from itertools import count
from pathlib import Path

from sqlalchemy import URL

from service.store.database import Database
from service.store.migrate import revision_of
from service.store.vault import Vault, create_key

DATABASE_FILE = "nochnik.db"
KEY_FILE = "secret.key"


class DataFolder:
    def __init__(self, path: Path, database_url: str | None = None) -> None:
        self.path = path
        self.key_file = path / KEY_FILE
        self.backups = path / "backups"
        self._url = database_url or os.environ.get("NOCHNIK_DATABASE_URL")

    @classmethod
    def standalone(cls, path: Path) -> "DataFolder":
        """One with its own SQLite file, whatever the environment says."""
        return cls(path, _sqlite_url(path))

    def create(self) -> None:
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not self._url and not (self.path / DATABASE_FILE).exists():
            # The folder may be one that anybody can read. SQLite's other files take the mode of this one.
            (self.path / DATABASE_FILE).touch(mode=0o600)

    @property
    def is_new(self) -> bool:
        return not self.key_file.exists() and not (self.path / DATABASE_FILE).exists()

    def connect(self) -> Database:
        return Database(self._url or _sqlite_url(self.path), self.path / "locks")

    def open_vault(self, db: Database) -> Vault:
        """Only an empty database gets a new key."""
        if not self.key_file.exists() and not revision_of(db):
            create_key(self.key_file)
        return Vault(self.key_file)

    def new_backup(self, occasion: str, now: datetime, suffix: str = ".zip") -> Path:
        """A name that is not taken."""
        self.backups.mkdir(mode=0o700, exist_ok=True)
        paths = (self.backups / f"{occasion}-{now:%Y%m%d-%H%M%S}-{number}{suffix}" for number in count(1))
        return next(path for path in paths if not path.exists())


def _sqlite_url(folder: Path) -> str:
    return URL.create("sqlite", database=str(folder.resolve() / DATABASE_FILE)).render_as_string()
