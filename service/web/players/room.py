"""The part of a team's room that a player's page shows."""

from dataclasses import dataclass

from sqlalchemy import func, select

from service.play.core.transaction import GameTransaction
from service.play.intake.room import room_of
from service.store.models import BoardPost, Seat

LATEST = 15
MOST_SHOWN = 60


@dataclass(frozen=True)
class RoomPage:
    """It is fixed by its first message, so a refresh adds new ones and drops none."""

    posts: list[BoardPost]
    first: int
    total: int

    @property
    def earlier(self) -> int | None:
        return max(self.first - MOST_SHOWN, 1) if self.first > 1 else None

    @property
    def later(self) -> int | None:
        return self.first + MOST_SHOWN if self.first + MOST_SHOWN <= self.total else None


def room_page(tx: GameTransaction, seat: Seat, first: int | None) -> RoomPage | None:
    """None for a player with no room. With no `first`, the latest messages."""
    if not (side := room_of(tx, seat)):
        return None
    in_room = (BoardPost.game_id == tx.game.id, BoardPost.side == side)
    total = tx.session.scalar(select(func.max(BoardPost.number)).where(*in_room)) or 0
    first = max(total - LATEST + 1 if first is None else min(first, total), 1)
    shown = select(BoardPost).where(*in_room, BoardPost.number >= first).order_by(BoardPost.number)
    return RoomPage(list(tx.session.scalars(shown.limit(MOST_SHOWN))), first, total)
