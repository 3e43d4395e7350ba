"""Whose message is this, and how do we know?"""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import Session

from service.play.core.sources import contact_on, contacts_on
from service.private_channel import Opened
from service.store.models import Account, Channel, Contact, Game, GameStatus, Letter, LetterKind, Proof, Seat

ANSWERABLE_LETTERS = 200  # How far back we look for the letter that a chat's reply refers to.


@dataclass(frozen=True)
class Correspondent:
    seats: list[Seat]  # None: a stranger. Several: he plays in several games and did not say which.
    proof: Proof | None = None
    replied: Letter | None = None  # Our letter that he answers.
    own_address: bool = True  # False: he has only the seat's code, or a plus-address.


def find_writer(session: Session, account: Account, opened: Opened) -> Correspondent:
    seats = seats_where(session, account, _has_address(account, Contact.address == opened.sender))
    coded = seats_where(session, account, Seat.code.in_(opened.codes)) if opened.codes else []
    coded.sort(key=lambda seat: opened.codes.index(seat.code))
    proved = seats if opened.vouched else [seat for seat in coded if seat in seats][:1]
    if proved:
        replied = _replied(session, account, opened, proved)
        proof = Proof.ACCOUNT if opened.vouched else Proof.CODE
        if replied and replied.kind == LetterKind.WHICH_GAME:
            return Correspondent(
                seats, proof, replied
            )  # It went out from one of his games, but is about them all.
        return Correspondent([replied.seat] if replied and replied.seat else proved, proof, replied)
    # A reply stays in its letter's game even when its code is dead, as a replaced player's is.
    game_id = session.scalar(select(Letter.game_id).where(Letter.token.in_(opened.replies_to[:1])))
    if seats := [seat for seat in seats if game_id in (None, seat.game_id)]:
        return Correspondent(seats)
    alike = [seat for seat in _by_plus_address(session, account, opened) if game_id in (None, seat.game_id)]
    return Correspondent(coded[:1] or alike, own_address=False)


def seats_where(session: Session, account: Account, wanted: ColumnElement[bool]) -> list[Seat]:
    """Only in games whose cards have gone out; the oldest game first."""
    dealt = (Game.master_id == account.master_id, Game.status != GameStatus.DRAFT)
    return list(session.scalars(select(Seat).join(Seat.game).where(*dealt, wanted).order_by(Game.id)))


def bounced_seats(session: Session, account: Account, bounce: Opened) -> list[Seat]:
    failed = _has_address(account, Contact.address.in_(bounce.failed_recipients))
    return seats_where(session, account, failed | Seat.code.in_(bounce.codes))


def _has_address(account: Account, wanted: ColumnElement[bool]) -> ColumnElement[bool]:
    return Seat.id.in_(select(Contact.seat_id).where(contacts_on(account), wanted))


def _replied(session: Session, account: Account, opened: Opened, seats: list[Seat]) -> Letter | None:
    if not opened.replies_to:
        return None
    his = select(Letter).where(Letter.seat_id.in_([seat.id for seat in seats]))
    by_id = {
        letter.token: letter for letter in session.scalars(his.where(Letter.token.in_(opened.replies_to)))
    }
    if not by_id and opened.vouched:
        sent = his.where(Letter.account_id == account.id).order_by(Letter.id.desc()).limit(ANSWERABLE_LETTERS)
        # The latest letter wins where several share an id, as those of one conversation do.
        by_id = {id_: letter for letter in session.scalars(sent).all()[::-1] for id_ in letter.sent_as or ()}
    return next((by_id[id_] for id_ in opened.replies_to if id_ in by_id), None)


def _by_plus_address(session: Session, account: Account, opened: Opened) -> list[Seat]:
    """Most providers take olga+game@ for olga@, but not all, so such a letter is asked about."""
    if account.channel != Channel.MAIL:
        return []
    bare = _without_tag(opened.sender)
    starts_alike = Contact.address.startswith(bare.rpartition("@")[0], autoescape=True)
    return [
        seat
        for seat in seats_where(session, account, _has_address(account, starts_alike))
        if (contact := contact_on(seat, account)) and _without_tag(contact.address or "") == bare
    ]


def _without_tag(address: str) -> str:
    local, _, domain = address.rpartition("@")
    return f"{local.partition('+')[0]}@{domain}"
