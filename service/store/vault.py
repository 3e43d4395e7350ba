"""Mailbox and forum passwords are sealed with a key that lives outside the database."""

import contextlib
import os
import tempfile
from pathlib import Path

from cryptography.fernet import Fernet, InvalidToken


class BadKeyError(Exception):
    """The key file holds something else."""


class MissingKeyError(Exception):
    """A new key is never made unasked: it would hide the loss, and then replace the right one in backups."""


class Vault:
    def __init__(self, key_file: Path) -> None:
        try:
            self.key = key_file.read_bytes().strip()
        except FileNotFoundError:
            raise MissingKeyError from None
        try:
            self._fernet = Fernet(self.key)
        except ValueError:
            raise BadKeyError from None

    def seal(self, secret: str) -> str:
        return self._fernet.encrypt(secret.encode()).decode()

    def unseal(self, sealed: str) -> str:
        """Empty if another key sealed it: the login then fails, and the master is asked for it anew."""
        try:
            return self._fernet.decrypt(sealed).decode()
        except InvalidToken:
            return ""


def create_key(key_file: Path) -> None:
    """Leaves a key that is already there."""
    with tempfile.NamedTemporaryFile(dir=key_file.parent, buffering=0) as draft:
        draft.write(Fernet.generate_key())
        os.fsync(draft.fileno())
        # Unlike a rename, a link lets the first of two starting processes win.
        with contextlib.suppress(FileExistsError):
            os.link(draft.name, key_file)
