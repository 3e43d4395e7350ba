"""Someone has followed a one-time link, and is to become a seat's contact, a master's or an applicant's."""

from datetime import timedelta

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from service.play.core.errors import PlayError
from service.play.core.world import World
from service.play.outgoing import outbox
from service.play.outgoing.contacts import add_contact, is_seated
from service.private_channel import Opened
from service.store.models import Account, Contact, Letter, Message, Reason, Seat, Status
from service.texts.render import phrase

MOST_ANSWERS = 5  # A day, to one sender who has no seat.


def join(world: World, account: Account, message_id: int, opened: Opened) -> None:
    with world.db.read() as session:
        contact = _invited(session, account, opened)
        game_id = contact.seat.game_id if contact and contact.seat else None
    try:
        if game_id:
            _take_seat(world, game_id, account, message_id, opened)
            return
        refusal = None
    except PlayError as error:
        refusal = str(error)
    with world.db.write() as session:
        account = session.get_one(Account, account.id)
        text = refusal or phrase("channels", _join_without_seat(session, account, opened))
        session.get_one(Message, message_id).mark(Status.IGNORED, Reason.JOINED)
        to_him = (Letter.seat_id.is_(None), Letter.to == opened.sender, Letter.account_id == account.id)
        today = select(func.count()).where(*to_him, Letter.created_at > world.now() - timedelta(days=1))
        if session.scalars(today).one() < MOST_ANSWERS:
            outbox.write_outside_games(session, account, world.now(), opened.sender, "", text)


def _invited(session: Session, account: Account, opened: Opened) -> Contact | None:
    if not opened.invitation:
        return None
    invited = select(Contact).where(Contact.account_id == account.id, Contact.invitation == opened.invitation)
    return session.scalar(invited)


def _take_seat(world: World, game_id: int, account: Account, message_id: int, opened: Opened) -> None:
    with world.change(game_id) as tx:
        contact = _invited(tx.session, account, opened)
        if contact is None:
            raise PlayError("invitation_is_dead")
        seat = tx.session.get_one(Seat, contact.seat_id)
        add_contact(tx, seat, tx.session.get_one(Account, account.id), opened.sender, opened.author)
        seat.heard_at = tx.now
        tx.session.get_one(Message, message_id).mark(Status.IGNORED, Reason.JOINED)
        tx.log("contact_joined", name=seat.name, account=account, author=opened.author)


def _join_without_seat(session: Session, account: Account, opened: Opened) -> str:
    """The code of what he is told."""
    if contact := _invited(session, account, opened):
        if contact.master_id and is_seated(session, account, opened.sender):
            return "player_cannot_host"
        contact.address, contact.name, contact.invitation = opened.sender, opened.author, None
        return "alarms_joined" if contact.master_id else "applicant_joined"
    known = select(Contact).where(Contact.account_id == account.id, Contact.address == opened.sender)
    contacts = session.scalars(known).all()
    for contact in contacts:  # This is how a chat that was blocked is opened again.
        contact.closed_at = None
    return "already_joined" if contacts else "no_invitation"
