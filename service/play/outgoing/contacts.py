"""A seat's contacts: how he gains, prefers and loses them, and what becomes of his letters then."""

import secrets

from sqlalchemy import select
from sqlalchemy.orm import Session

from service.play.core.errors import PlayError
from service.play.core.sources import contact_on, routes_to
from service.play.core.transaction import GameTransaction
from service.play.outgoing import outbox
from service.store.models import (
    Account,
    Channel,
    Contact,
    Delivery,
    Game,
    GameStatus,
    Letter,
    LetterKind,
    Master,
    Seat,
)
from service.telegram.check import invitation_link

BY_INVITATION = (Channel.TELEGRAM,)  # A bot cannot write first.


def new_invitation() -> str:
    return secrets.token_urlsafe(18)


def invite(session: Session, account: Account) -> Contact:
    """A contact that gets its address when someone follows its one-time link."""
    contact = Contact(channel=account.channel, account=account, invitation=new_invitation())
    session.add(contact)
    session.flush()
    return contact


def link_of(contact: Contact) -> str | None:
    """None once it has been followed."""
    if not (contact.invitation and contact.account and contact.account.active):
        return None
    return invitation_link(contact.account.address, contact.invitation)


def open_invitation(seat: Seat) -> str | None:
    """The link by which he can join the master's bot."""
    return next(filter(None, map(link_of, seat.contacts)), None)


def keep_invited(tx: GameTransaction, seat: Seat) -> None:
    for account in tx.game.master.accounts:
        if account.channel in BY_INVITATION and not any(contact.is_on(account) for contact in seat.contacts):
            seat.contacts.append(invite(tx.session, account))


def alarm_contact(session: Session, master: Master, account: Account) -> Contact:
    """His own contact on the account, with an invitation if he has not joined yet."""
    contact = next((contact for contact in master.contacts if contact.is_on(account)), None)
    if contact is None:
        master.contacts.append(contact := invite(session, account))
    return contact


def add_contact(tx: GameTransaction, seat: Seat, account: Account, address: str, name: str = "") -> Contact:
    """In place of any that he has on this account. If his letters go there now, his card does too."""
    known = contact_on(seat, account)
    if known and known.address == address:
        return known
    _check_free(tx, seat, account, address)
    contact = Contact(channel=account.channel, account_id=account.id, address=address, name=name)
    contact.preferred = account.channel in BY_INVITATION  # He asked for it himself.
    for other in seat.contacts:
        other.preferred = other.preferred and not contact.preferred
    seat.contacts = [*(other for other in seat.contacts if not other.is_on(account)), contact]
    account.poll_at = min(account.poll_at, tx.now)
    tx.session.flush()
    catch_up(tx, seat, account)
    return contact


def attach(tx: GameTransaction, seat: Seat, contact: Contact) -> None:
    """Gives the seat a contact that its player made when he signed up."""
    if contact.account and contact.address:
        add_contact(tx, seat, contact.account, contact.address, contact.name)


def prefer(seat: Seat, contact: Contact) -> None:
    for own in seat.contacts:
        own.preferred = own is contact


def remove_contact(tx: GameTransaction, seat: Seat, contact: Contact) -> None:
    seat.contacts.remove(contact)
    tx.session.flush()
    keep_invited(tx, seat)
    reroute_letters(tx, seat)


def cut_off(tx: GameTransaction, seat: Seat, *channels: Channel) -> None:
    """Whoever holds the seat's contacts or invitations on these channels is no longer its player."""
    for contact in [contact for contact in seat.contacts if contact.channel in channels]:
        remove_contact(tx, seat, contact)


def reroute_letters(tx: GameTransaction, seat: Seat) -> None:
    """Unsent letters that have lost their way take another, or stay on his page."""
    routes = routes_to(seat, tx.now)
    unsent = select(Letter).where(Letter.seat_id == seat.id, Letter.status == Delivery.PENDING)
    for letter in tx.session.scalars(unsent).all():
        if letter.account_id not in [account.id for account in routes]:
            letter.route(routes[0] if routes else None, tx.now)


def catch_up(tx: GameTransaction, seat: Seat, account: Account) -> None:
    """If his letters now go by this account, it brings him his card and the open phase's letter."""
    if tx.game.status not in (GameStatus.DEALT, GameStatus.RUNNING) or routes_to(seat, tx.now)[:1] != [
        account
    ]:
        return
    wanted = [Letter.kind == LetterKind.CARD]
    if tx.running:
        wanted.append((Letter.kind == LetterKind.OPENING) & (Letter.phase_id == tx.phase.id))
    his = select(Letter).where(Letter.seat_id == seat.id, Letter.status != Delivery.DROPPED)
    for letter in filter(None, [tx.session.scalar(his.where(w).order_by(Letter.id.desc())) for w in wanted]):
        if letter.status == Delivery.SENT:
            outbox.write(tx, seat, letter.kind, letter.text, topic=letter.topic)
        else:
            letter.route(account, tx.now)


def is_seated(session: Session, account: Account, address: str) -> bool:
    """Whether this address plays in an unfinished game of the account's master."""
    seats = select(Contact.id).join(Contact.seat).join(Seat.game).where(Game.status != GameStatus.FINISHED)
    return bool(session.scalar(seats.where(Contact.account_id == account.id, Contact.address == address)))


def _check_free(tx: GameTransaction, seat: Seat, account: Account, address: str) -> None:
    holders = select(Contact).where(Contact.channel == account.channel, Contact.address == address)
    hosts = [host.id for host in tx.game.hosts]
    for holder in tx.session.scalars(holders):
        if holder.master_id in hosts:
            raise PlayError("contact_is_a_hosts")
        if holder.seat in tx.game.seats and holder.seat is not seat and holder.account_id == account.id:
            raise PlayError("contact_has_a_seat")
    if account.channel == Channel.FORUM and any(
        address in thread.host_accounts for thread in tx.game.threads
    ):
        raise PlayError("contact_is_a_hosts")
