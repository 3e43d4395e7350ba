"""Hundreds of tests begin with the same first day. It is played once, and the later ones get a copy."""

import hashlib
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime

from tests.support.fake_mail import FakeMail

SQLITE_HEADER = 100  # Bytes. It counts the file's changes, so it differs between equal databases.

_snapshots = {}


@dataclass(frozen=True)
class Snapshot:
    database: sqlite3.Connection
    moment: datetime
    arrivals: tuple
    sent: tuple
    result: object


def played_once(club, play):
    """Calls `play()`, or copies what it did to a club that was in the very same state.

    It is for fixtures: `play` must depend on the club alone, and return nothing that belongs to this club.
    A club with real servers keeps part of its state in them, so it always plays.
    """
    if type(club.mail) is not FakeMail or not club.world.db.sqlite:
        return play()
    mail = club.mail
    with closing(sqlite3.connect(club.world.db.engine.url.database)) as database:
        stored = hashlib.sha256(database.serialize()[SQLITE_HEADER:]).digest()
        before = (play.__code__, stored, club.clock(), len(mail.arrivals), len(mail.sent))
        if snapshot := _snapshots.get(before):
            snapshot.database.backup(database)
            club.clock.jump_to(snapshot.moment)
            mail.arrivals[:], mail.sent[:] = snapshot.arrivals, snapshot.sent
            return snapshot.result
        result, copy = play(), sqlite3.connect(":memory:")
        database.backup(copy)
    _snapshots[before] = Snapshot(copy, club.clock(), tuple(mail.arrivals), tuple(mail.sent), result)
    return result
