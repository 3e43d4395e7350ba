"""Private messages on a forum: the master's account there, and which member each seat is."""

from contextlib import closing
from dataclasses import replace
from math import ceil

from flask import Blueprint, abort, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue

from service.forums.addresses import board_of, member_id
from service.forums.faults import explain
from service.forums.messages.channel import ForumMessages, address_of, credentials_for
from service.forums.outside import ENGINES, detect
from service.forums.ports import ForumError, Member, ThreadAddress
from service.forums.profile import profiles
from service.play.core.sources import contact_on
from service.play.core.transaction import GameTransaction
from service.play.setup.accounts import connect_account, disconnect_account
from service.play.setup.forum_contacts import (
    forum_accounts_of,
    set_forum_contacts,
    shares_the_board,
    time_to_write_to_all,
)
from service.play.setup.threads import link_account
from service.private_channel import ChannelError
from service.store.models import Account, Channel, Seat
from service.web.console.act_preview import shown_first_in_all
from service.web.context import Attempt, Refused, change, current_master, current_world, look
from service.web.setup.fields import CHOICES
from service.web.setup.forum import typed_address
from service.web.setup.forum_accounts import forum_accounts
from service.web.setup.words import done, say, typed

pages = Blueprint("forum_messages", __name__, url_prefix="/games/<int:game_id>/forum/messages")

Found = dict[int, tuple[Member, str] | None]  # By seat number: the member and the address of his profile.


@pages.get("")
def show(game_id: int, found: Found | None = None) -> str:
    """Merely opening the page asks nothing of the forum."""
    with look(game_id) as tx:
        account = _account(tx)
        return render_template(
            "web/setup/forum_messages.html",
            tx=tx,
            account=account,
            contacts={seat: account and contact_on(seat, account) for seat in tx.game.seats},
            names={seat: _likely_name(tx, seat, account) for seat in tx.game.seats},
            found=found,
            minutes=ceil(time_to_write_to_all(tx).total_seconds() / 60),
            engines={key: title for key, title in ENGINES.items() if profiles()[key].has_messages},
            deleting=[profile.title for profile in profiles().values() if profile.deletes_messages],
            choices=CHOICES,
        )


@pages.post("/account")
def connect(game_id: int) -> ResponseReturnValue:
    with look(game_id) as tx:
        master_id, address = _owner_id(tx), _with_stored_secrets(tx, typed_address(tx))
    with Attempt():
        if not (address.api_key or (address.login and address.password)):
            raise Refused(say("messages_need_a_login"))
        credentials = credentials_for(_with_engine(address), may_delete=bool(typed("may_delete")))
        with closing(ForumMessages(credentials)) as forum:
            try:
                inbox = forum.check()
            except ChannelError as error:
                raise Refused(error.why) from None
        can_send = not profiles()[credentials.settings["engine"]].bars_robots
        if inbox.cannot_send and can_send:
            raise Refused(inbox.cannot_send)
        account_id = connect_account(
            current_world(),
            master_id,
            Channel.FORUM,
            credentials,
            can_send=can_send,
            consent=shown_first_in_all,
        )
        done("messages_connected", can_send=can_send)
        if inbox.filled >= 0.5:
            flash(say("inbox_filling", percent=round(inbox.filled * 100)), "warn")
        return redirect(f"/games/{game_id}/forum/messages?account={account_id}")
    return show(game_id), 422


@pages.post("/disconnect")
def disconnect(game_id: int) -> ResponseReturnValue:
    with look(game_id) as tx:
        _owner_id(tx)
        account_id = (_account(tx) or abort(404)).id
    disconnect_account(current_world(), account_id, shown_first_in_all)
    done("messages_disconnected")
    return redirect(f"/games/{game_id}/forum/messages")


@pages.post("/find")
def find(game_id: int) -> ResponseReturnValue:
    """A card sent to a namesake cannot be taken back, so the master sees who was found before it is saved."""
    with look(game_id) as tx:
        account = _account(tx) or abort(404)
        credentials, known = current_world().connections.credentials(account), _known_members(tx, account)
        given = {seat.number: typed(f"member.{seat.number}") for seat in tx.game.seats}
    with Attempt(), closing(ForumMessages(credentials)) as forum:
        try:
            members = {number: _member(forum, known, name) for number, name in given.items() if name}
            found = {
                n: (member, forum.profile_address(member.id)) if member else None
                for n, member in members.items()
            }
        except ChannelError as error:
            raise Refused(error.why) from None
        return show(game_id, found)
    return show(game_id), 422


@pages.post("/players")
def save(game_id: int) -> ResponseReturnValue:
    with Attempt(), change(game_id) as tx:
        account = _account(tx) or abort(404)
        members = {seat: _confirmed_member(seat) for seat in tx.game.seats}
        set_forum_contacts(tx, account, members)
        if shares_the_board(tx, account):
            _link_in_threads(tx, {seat: member for seat, member in members.items() if member})
        done("contacts_saved", count=sum(map(bool, members.values())))
        return redirect(f"/games/{game_id}/forum/messages?account={account.id}")
    return show(game_id), 422


def _account(tx: GameTransaction) -> Account | None:
    accounts = forum_accounts_of(tx)
    asked = request.args.get("account", type=int)
    return next((each for each in accounts if each.id == asked), accounts[0] if accounts else None)


def _owner_id(tx: GameTransaction) -> int:
    """The account serves all of the owner's games, so a co-host cannot change it."""
    return tx.game.master_id if tx.game.master_id == current_master().id else abort(403)


def _with_stored_secrets(tx: GameTransaction, address: ThreadAddress) -> ThreadAddress:
    """A blank takes the secret that was given before, but only for that very board and login."""
    connections = current_world().connections
    stored = [address_of(connections.credentials(account)) for account in forum_accounts_of(tx)]
    stored += [connections.address(thread) for thread in tx.game.threads if thread.url]
    for known in stored:
        if (board_of(known.url), known.login) == (board_of(address.url), address.login):
            password, key = address.password or known.password, address.api_key or known.api_key
            return replace(address, password=password, api_key=key)
    return address


def _with_engine(address: ThreadAddress) -> ThreadAddress:
    try:
        engine = "xenforo" if address.api_key else detect(address)
    except ForumError as error:
        raise Refused(explain(error)) from None
    if not profiles()[engine].has_messages:
        raise Refused(say("engine_has_no_messages", engine=ENGINES[engine]))
    return replace(address, engine=engine)


def _likely_name(tx: GameTransaction, seat: Seat, account: Account | None) -> str:
    """In a game of clones the note names the person, and otherwise the roster is of forum names."""
    if account and (contact := contact_on(seat, account)):
        return contact.name or f"#{contact.address}"
    if account and any(contact_on(other, account) for other in tx.game.seats):
        return seat.account_name or ""  # He may have been left out on purpose.
    return seat.account_name or (seat.note if tx.options.clones else seat.name)


def _known_members(tx: GameTransaction, account: Account) -> dict[str, Member]:
    """By name, with no need to ask the forum. On some boards this is the only way to find a member."""
    seen = forum_accounts(tx, ()) if shares_the_board(tx, account) else []
    members = [Member(each.id, each.name) for each in seen if each.id.isdecimal()]
    contacts = filter(None, (contact_on(seat, account) for seat in tx.game.seats))
    members += [Member(contact.address or "", contact.name) for contact in contacts]
    return {(member.name or f"#{member.id}").casefold(): member for member in members}


def _member(forum: ForumMessages, known: dict[str, Member], given: str) -> Member | None:
    if "://" in given:
        found = member_id(given)
        return Member(found, "") if found else None
    return known.get(given.casefold()) or forum.find_member(given[:100])


def _confirmed_member(seat: Seat) -> Member | None:
    found = typed(f"id.{seat.number}")
    return Member(found, typed(f"name.{seat.number}")) if found.isascii() and found.isdecimal() else None


def _link_in_threads(tx: GameTransaction, members: dict[Seat, Member]) -> None:
    """Only seats that have no account there: a clone may post from one and be written to at another."""
    taken = {seat.account_id for seat in tx.game.seats}
    for seat, member in members.items():
        if not seat.account_id and member.id not in taken and not tx.options.clones:
            link_account(tx, seat, member.id, member.name or None)
