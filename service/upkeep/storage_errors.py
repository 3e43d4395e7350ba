"""What went wrong with the storage, in words that tell the owner how to mend it."""

import errno
import sqlite3
from pathlib import Path
from typing import Any

from sqlalchemy.exc import DBAPIError, OperationalError

from service.store.database import BadDatabaseUrlError, MissingDriverError
from service.store.migrate import NewerDatabaseError
from service.store.vault import BadKeyError, MissingKeyError
from service.texts.render import phrase

OS_CODES = {
    errno.ENOSPC: "disk_full",
    errno.EDQUOT: "disk_full",
    errno.EACCES: "unwritable",
    errno.EPERM: "unwritable",
    errno.EROFS: "unwritable",
    errno.EEXIST: "not_a_folder",
    errno.ENOTDIR: "not_a_folder",
}
SQLITE_CODES = {
    sqlite3.SQLITE_FULL: "disk_full",
    sqlite3.SQLITE_IOERR: "disk_error",
    sqlite3.SQLITE_CANTOPEN: "unwritable",
    sqlite3.SQLITE_READONLY: "unwritable",
    sqlite3.SQLITE_PERM: "unwritable",
    sqlite3.SQLITE_CORRUPT: "damaged",
    sqlite3.SQLITE_NOTADB: "damaged",
    sqlite3.SQLITE_BUSY: "locked",
}
POSTGRES_CODES = {"53100": "disk_full", "42501": "postgres_denied", "XX001": "damaged", "XX002": "damaged"}
OWN_CODES: dict[type[BaseException], str] = {
    NewerDatabaseError: "newer",
    MissingDriverError: "no_driver",
    BadDatabaseUrlError: "bad_url",
    BadKeyError: "bad_key",
    MissingKeyError: "no_key",
}


class UpkeepError(Exception):
    """A task of the server's owner that cannot be done. Its text says why, in Russian."""

    def __init__(self, code: str, **facts: Any) -> None:
        super().__init__(phrase("upkeep/trouble", code, **facts))
        self.code = code


def storage_trouble(error: BaseException, data_dir: Path) -> UpkeepError | None:
    """None if the storage is not at fault."""
    if isinstance(error, UpkeepError):
        return error
    code = _code(error)
    return UpkeepError(code, folder=data_dir) if code else None


def _code(error: BaseException) -> str | None:
    cause = error.orig if isinstance(error, DBAPIError) else error
    if isinstance(cause, sqlite3.Error):
        # The low byte of an extended code is the primary one.
        return SQLITE_CODES.get(getattr(cause, "sqlite_errorcode", 0) & 0xFF)
    if isinstance(error, DBAPIError):
        state = getattr(cause, "sqlstate", None)
        if state is None and isinstance(error, OperationalError):
            return "postgres_down"
        return POSTGRES_CODES.get(state or "")
    if isinstance(error, OSError):
        return OS_CODES.get(error.errno or 0)
    return OWN_CODES.get(type(error))
