"""Ties a game's seats to members of a forum, who then get their letters as private messages."""

from collections.abc import Mapping
from datetime import timedelta

from service.forums.addresses import board_of
from service.forums.ports import Member
from service.forums.profile import profiles
from service.play.core.errors import PlayError
from service.play.core.sources import contact_on, routes_to
from service.play.core.transaction import GameTransaction
from service.play.outgoing.contacts import add_contact, remove_contact
from service.store.models import Account, Channel, Seat

# Fetching the form, sending it, and finding the message among the sent ones.
SENDING_TIME = timedelta(seconds=3)


def forum_accounts_of(tx: GameTransaction) -> list[Account]:
    """The master's, the likeliest for this game first."""
    accounts = [account for account in tx.game.master.accounts if account.channel == Channel.FORUM]
    return sorted(accounts, key=lambda each: (not _is_in_use(tx, each), not shares_the_board(tx, each)))


def shares_the_board(tx: GameTransaction, account: Account) -> bool:
    """Whether a member's id in the game's threads means the same member to this account."""
    return board_of(account.settings["url"]) in (board_of(each.url) for each in tx.game.threads if each.url)


def set_forum_contacts(tx: GameTransaction, account: Account, members: Mapping[Seat, Member | None]) -> None:
    # Contacts are freed first, so that two seats can swap theirs.
    for seat, member in members.items():
        if (old := contact_on(seat, account)) and old.address != (member and member.id):
            remove_contact(tx, seat, old)
    for seat, member in members.items():
        if member and member.name.casefold() == (account.settings["login"] or "").casefold() != "":
            raise PlayError("contact_is_a_hosts")
        if member:
            add_contact(tx, seat, account, member.id, member.name)


def follow_thread_account(tx: GameTransaction, seat: Seat, before: str | None) -> None:
    """When a seat gets another account in the thread, the old one must get no more of its letters.

    The new one is not given them unasked: a guess about who posts must not send him a card.
    """
    for account in forum_accounts_of(tx):
        contact = contact_on(seat, account)
        if contact and shares_the_board(tx, account) and contact.address == before != seat.account_id:
            remove_contact(tx, seat, contact)


def pause_between_messages(account: Account) -> timedelta:
    """By the engine's default flood limit. A board may have changed it."""
    reply = profiles()[account.settings["engine"]].reply
    return timedelta(seconds=reply.flood_seconds if reply else 0) + SENDING_TIME


def time_to_write_to_all(tx: GameTransaction) -> timedelta:
    """For a letter to each player, such as his card. Zero if none goes by a forum."""
    best = (routes[0] for seat in tx.game.seats if (routes := routes_to(seat, tx.now)))
    return sum((pause_between_messages(each) for each in best if each.channel == Channel.FORUM), timedelta())


def _is_in_use(tx: GameTransaction, account: Account) -> bool:
    return any(contact_on(seat, account) for seat in tx.game.seats)
