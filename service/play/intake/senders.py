"""Whose letter is this, and how do we know?"""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import Session

from service.play.core import codes
from service.store.models import Game, GameStatus, Letter, Seat


@dataclass(frozen=True)
class Claim:
    seats: list[Seat]  # None: a stranger. Several: he plays in several games and did not say which.
    has_code: bool = False  # From the seat's own address, with its code.
    replied_id: int | None = None  # Our letter that he answers.


def find_sender(
    session: Session, master_id: int, sender: str, subject: str, references: tuple[str, ...]
) -> Claim:
    ours = codes.our_letters(references)
    shown = [*(code for _, code in ours), *codes.SUBJECT_CODE.findall(subject.upper())][:50]
    by_code = sorted(
        seats_where(session, master_id, Seat.code.in_(shown)), key=lambda seat: shown.index(seat.code)
    )
    if seat := next((seat for seat in by_code if seat.email == sender), None):
        token = next((token for token, code in ours if code == seat.code), None)
        replied = session.scalar(select(Letter.id).where(Letter.token == token, Letter.seat_id == seat.id))
        return Claim([seat], has_code=True, replied_id=replied)
    by_address = Seat.email == sender
    # A reply stays in its letter's game even when its code is dead, as a replaced player's is.
    if game_id := session.scalar(
        select(Letter.game_id).where(Letter.token.in_([token for token, _ in ours[:1]]))
    ):
        by_address &= Seat.game_id == game_id
    return Claim(seats_where(session, master_id, by_address) or by_code[:1])


def seats_where(session: Session, master_id: int, wanted: ColumnElement[bool]) -> list[Seat]:
    """Only in games whose cards have gone out; the newest game first."""
    seats = select(Seat).join(Seat.game).where(Game.master_id == master_id, Game.status != GameStatus.DRAFT)
    return list(session.scalars(seats.where(wanted).order_by(Game.id.desc())))
