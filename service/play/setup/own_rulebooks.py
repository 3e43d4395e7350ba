"""Keeps a master's own rulebooks."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from engine.rulebook.format import Rulebook
from engine.rulebook.reading import read_rulebook
from engine.rulebook.writing import as_written
from service.play.core.errors import PlayError
from service.rulebooks.night_order import read_with_steps
from service.rulebooks.table_size import USUAL_SEATS, fixed_places, nearest_size
from service.store.models import OwnRulebook

MOST_RULEBOOKS = 100


def rulebooks_of(session: Session, master_id: int) -> list[OwnRulebook]:
    """The last changed first."""
    own = select(OwnRulebook).where(OwnRulebook.master_id == master_id)
    return list(session.scalars(own.order_by(OwnRulebook.changed_at.desc(), OwnRulebook.id.desc())))


def add_rulebook(
    session: Session, master_id: int, book: Rulebook, now: datetime, seats: int = USUAL_SEATS
) -> OwnRulebook:
    if len(rulebooks_of(session, master_id)) >= MOST_RULEBOOKS:
        raise PlayError("too_many_rulebooks", most=MOST_RULEBOOKS)
    row = OwnRulebook(
        master_id=master_id, written=as_written(book), seats=nearest_size(book, seats), changed_at=now
    )
    session.add(row)
    session.flush()
    return row


def change_rulebook(row: OwnRulebook, written: Mapping[str, Any], now: datetime) -> None:
    """The table grows and shrinks with the roles that are added and taken away. Raises SetupError."""
    before, book = read_rulebook(row.written), read_with_steps(written)
    seats = row.seats + fixed_places(book, row.seats) - fixed_places(before, row.seats)
    row.written, row.seats, row.changed_at = as_written(book), nearest_size(book, seats), now


def set_table_size(row: OwnRulebook, seats: int) -> None:
    row.seats = nearest_size(read_rulebook(row.written), seats)
