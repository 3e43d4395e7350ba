"""A game's threads on an outside forum, and who is who there."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace

from flask import Blueprint, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue

from parsers.markup import read_markup
from service.forums.addresses import member_id, thread_number
from service.forums.client import MAX_ADDRESS, without_session
from service.forums.dates import find_zone
from service.forums.faults import explain
from service.forums.outside import ENGINES, check_login, detect, open_forum
from service.forums.ports import ForumError, ForumFault, ForumPost, ThreadAddress
from service.forums.profile import profiles
from service.play.core.transaction import GameTransaction
from service.play.setup.threads import attach_thread, detach_thread, link_account, mark_host_accounts
from service.store.models import Purpose, Thread
from service.web.console.act_preview import shown_first
from service.web.context import Attempt, Refused, change, current_world, look, show_refusal
from service.web.setup.fields import CHOICES
from service.web.setup.forum_accounts import HOST, forum_accounts
from service.web.setup.words import done, refuse, say, typed

pages = Blueprint("forum", __name__, url_prefix="/games/<int:game_id>/forum")

POSTS_SHOWN = 5
PAGES_READ = 15  # For their authors. The master waits half a second for each.


@pages.get("")
def show(game_id: int, posts: Sequence[ForumPost] | None = None) -> str:
    """Merely opening the page asks nothing of the forum, so a refused password is never tried twice."""
    with look(game_id) as tx:
        seen = [*_listed_accounts(), *((post.author_id, post.author) for post in posts or ())]
        return render_template(
            "web/setup/forum.html",
            tx=tx,
            threads=[thread for thread in tx.game.threads if thread.url],
            accounts=forum_accounts(tx, seen),
            was_read=posts is not None,
            posts=[(post, read_markup(post.body, post.markup).text) for post in (posts or ())[-POSTS_SHOWN:]],
            engines=ENGINES,
            by_hand_only=[key for key, profile in profiles().items() if profile.bars_robots],
            choices=CHOICES,
        )


@pages.post("")
def attach(game_id: int) -> ResponseReturnValue:
    with look(game_id) as tx:
        address = typed_address(tx)
    purpose = next((each for each in Purpose if each == typed("purpose")), Purpose.TALK)
    if bool(address.login) != bool(address.password) and not address.api_key:
        refuse("forum_password_needed")
    elif read := _read(address):
        with Attempt():
            with change(game_id) as tx, shown_first(tx, False):
                attach_thread(tx, current_world().vault, purpose, read[0])
            return show(game_id, read[1])
    return show(game_id), 422


@pages.post("/<int:thread_id>/read")
def read_again(game_id: int, thread_id: int) -> ResponseReturnValue:
    with look(game_id) as tx:
        address = current_world().connections.address(_thread(tx, thread_id))
    read = _read(address)
    return show(game_id, read[1]) if read else (show(game_id), 422)


@pages.post("/<int:thread_id>/detach")
def detach(game_id: int, thread_id: int) -> ResponseReturnValue:
    with Attempt(), change(game_id) as tx:
        with shown_first(tx, False):
            detach_thread(tx, _thread(tx, thread_id))
        done("thread_detached")
        return redirect(f"/games/{game_id}/forum")
    return show(game_id), 422


@pages.post("/accounts")
def save_accounts(game_id: int) -> ResponseReturnValue:
    with Attempt(), change(game_id) as tx:
        with shown_first(tx, lambda effects: effects.told or effects.orders_gained):
            _save_owners(tx)
            _save_typed_accounts(tx)
        done("accounts_saved")
        return redirect(f"/games/{game_id}/forum")
    return show(game_id), 422


def _save_owners(tx: GameTransaction) -> None:
    owned: dict[str, list[tuple[str, str]]] = {}
    for account in _listed_accounts():
        owned.setdefault(typed(f"owner.{account[0]}"), []).append(account)
    chosen = {seat: owned.get(str(seat.number), []) for seat in tx.game.seats}
    if doubled := next((seat for seat, accounts in chosen.items() if len(accounts) > 1), None):
        raise Refused(say("seat_twice", name=doubled.name))
    listed = dict(_listed_accounts())
    # Accounts are freed first, so that two seats can swap theirs.
    for seat, accounts in chosen.items():
        if seat.account_id in listed and seat.account_id not in dict(accounts):
            link_account(tx, seat, None)
    for seat, accounts in chosen.items():
        if accounts and seat.account_id != accounts[0][0]:
            link_account(tx, seat, *accounts[0])
    mark_host_accounts(tx, [account for account, _ in owned.get(HOST, [])])


def _save_typed_accounts(tx: GameTransaction) -> None:
    """For players who have not been seen in the thread: a forum name, or the address of a profile."""
    seen = {name.casefold(): (account, name) for account, name in _listed_accounts()}
    for seat in tx.game.seats:
        given = typed(f"member.{seat.number}")[:MAX_ADDRESS]
        if seat.account_id or given == (seat.account_name or ""):
            continue
        if "://" not in given:
            link_account(tx, seat, *seen.get(given.casefold(), (None, given or None)))
        elif account := member_id(given):
            link_account(tx, seat, account)
        else:
            raise Refused(say("not_a_profile", name=seat.name))


def _listed_accounts() -> list[tuple[str, str]]:
    return list(zip(request.form.getlist("account"), request.form.getlist("account_name"), strict=False))


def _thread(tx: GameTransaction, thread_id: int) -> Thread:
    return next((each for each in tx.game.threads if each.id == thread_id and each.url), None) or abort(404)


def typed_address(tx: GameTransaction) -> ThreadAddress:
    url = without_session(typed("url"))
    address = ThreadAddress(
        url=url if "://" in url else f"https://{url}",
        timezone=(find_zone(typed("timezone")) or tx.calendar.zone).key,
        login=typed("login") or None,
        password=request.form.get("password") or None,
        api_key=typed("api_key") or None,
    )
    # A blank keeps a stored secret, but only for the very thread that it was given for.
    if thread := next((each for each in tx.game.threads if each.url == address.url), None):
        stored = current_world().connections.address(thread)
        kept = stored.password if stored.login == address.login else None
        return replace(address, password=address.password or kept, api_key=address.api_key or stored.api_key)
    return address


def _read(address: ThreadAddress) -> tuple[ThreadAddress, Sequence[ForumPost]] | None:
    """The address with its engine, and the thread's last posts. None if it fails; the page says why."""
    try:
        address = replace(address, engine=address.engine or detect(address))
        if address.login:
            check_login(address)
        with closing(open_forum(address)) as forum:
            latest = forum.read_latest(PAGES_READ)
    except ForumError as error:
        show_refusal(explain(error))
        if address.login and error.fault in (ForumFault.CAPTCHA, ForumFault.REFUSED):
            refuse("try_as_guest")
        return None
    # The address of a post does not tell whether its thread is in use already.
    names_thread = thread_number(address.url) or not thread_number(latest.home)
    return address if names_thread else replace(address, url=latest.home), latest.posts
