"""Deletes a game that has not started, with all that was stored about it."""

from sqlalchemy import ColumnElement, Table, delete, or_, select

from service.play.core.errors import PlayError
from service.play.core.transaction import GameTransaction
from service.play.setup.seating import signup_of
from service.store.models import Base, Game, GameStatus


def delete_game(tx: GameTransaction) -> None:
    """Its links die and its unsent letters stay unsent. Its sign-up goes back to before the deal."""
    if tx.game.status not in (GameStatus.DRAFT, GameStatus.DEALT):
        raise PlayError("started_game_stays")
    if signup := signup_of(tx):
        signup.game = None
        for applicant in signup.applicants:
            applicant.seat_link = None
    tx.session.flush()
    for table, rows in reversed(_rows_of(tx.game.id).items()):
        tx.session.execute(delete(table).where(rows))
    tx.session.expunge_all()


def _rows_of(game_id: int) -> dict[Table, ColumnElement[bool]]:
    """Whatever points at the game, directly or not. Foreign keys say so, and no new table is forgotten."""
    games = Base.metadata.tables[Game.__tablename__]
    rows: dict[Table, ColumnElement[bool]] = {games: games.c.id == game_id}
    for table in Base.metadata.sorted_tables:
        keys = [key for key in table.foreign_keys if key.column.table in rows]
        if pointing := [key.parent.in_(select(key.column).where(rows[key.column.table])) for key in keys]:
            rows[table] = or_(*pointing)
    return rows
