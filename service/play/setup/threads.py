"""Ties a game to the threads of an outside forum, and its seats to accounts there."""

from collections.abc import Sequence
from urllib.parse import urlsplit

from sqlalchemy import select

from parsers.markup import read_markup
from service.forums.ports import ThreadAddress
from service.play.core.errors import PlayError
from service.play.core.transaction import GameTransaction
from service.play.intake.posts import read_post
from service.play.intake.thread import thread_source
from service.play.orders.held import messages
from service.play.outgoing.alarms import clear_alarm
from service.play.outgoing.own_posts import NOT_SEEN
from service.store.models import Delivery, Message, Post, Purpose, Reason, Seat, Status, Thread
from service.store.vault import Vault


def attach_thread(
    tx: GameTransaction,
    vault: Vault,
    purpose: Purpose,
    address: ThreadAddress,
    host_accounts: Sequence[str] = (),
) -> Thread:
    """A talk or voting thread replaces the one before it. One that is already there takes the new login."""
    thread = next((thread for thread in tx.game.all_threads if thread.url == address.url), None)
    if thread and thread.active and thread.purpose != purpose:
        raise PlayError("thread_in_use")
    if _forum_of(address.url) not in {_forum_of(other.url) for other in tx.game.threads}:
        host_accounts = _leave_old_forum(tx, purpose, host_accounts)
    if thread is None:
        thread = Thread(url=address.url, host_accounts=[])
        tx.game.all_threads.append(thread)
    thread.purpose, thread.active, thread.poll_at, thread.send_at = purpose, True, tx.now, None
    thread.engine, thread.timezone, thread.login = address.engine, address.timezone, address.login
    thread.sealed_password = vault.seal(address.password) if address.password else None
    thread.sealed_api_key = vault.seal(address.api_key) if address.api_key else None
    thread.host_accounts = list(dict.fromkeys((*thread.host_accounts, *host_accounts)))
    tx.session.flush()
    for other in tx.game.threads:
        if other is not thread and other.purpose == purpose and not thread.private:
            _retire(tx, other)
    tx.log("thread_attached", url=address.url)
    return thread


def detach_thread(tx: GameTransaction, thread: Thread) -> None:
    """Without its talk thread a game returns to the built-in board."""
    if thread.url is None:
        raise PlayError("board_stays")
    if thread.purpose == Purpose.TALK:
        board = next(other for other in tx.game.all_threads if other.url is None)
        board.active, board.poll_at = True, tx.now
    _retire(tx, thread)
    tx.log("thread_detached", url=thread.url)


def link_account(
    tx: GameTransaction, seat: Seat, account_id: str | None, account_name: str | None = None
) -> None:
    """Votes that the account posted before it had a seat are read again."""
    if other := next(
        (s for s in tx.game.seats if account_id and s.account_id == account_id and s is not seat), None
    ):
        raise PlayError("account_taken", name=other.name)
    seat.account_id, seat.account_name = account_id or None, account_name
    tx.log("account_linked", name=seat.name, account=account_name or account_id)
    for message in _seatless(tx, [account_id] if account_id else []):
        version = message.versions[-1]
        read_post(tx, message, read_markup(version.body or "", version.markup))


def mark_host_accounts(tx: GameTransaction, account_ids: Sequence[str]) -> None:
    """The accounts that the master and his co-hosts write from. Their posts are never votes."""
    for thread in tx.game.threads:
        if thread.url:
            thread.host_accounts = list(account_ids)
    for message in _seatless(tx, account_ids):
        message.mark(Status.IGNORED, Reason.HOST)
    tx.log("host_accounts", count=len(account_ids))


def _forum_of(url: str | None) -> str | None:
    return url and (urlsplit(url).hostname or "").removeprefix("www.")


def _leave_old_forum(tx: GameTransaction, purpose: Purpose, host_accounts: Sequence[str]) -> Sequence[str]:
    """A seat has one account id, and on another forum the same id is someone else."""
    if any(thread.url and (thread.private or thread.purpose != purpose) for thread in tx.game.threads):
        raise PlayError("other_forum")
    for seat in tx.game.seats:
        seat.account_id = seat.account_name = None
    old = {account for thread in tx.game.all_threads for account in thread.host_accounts}
    return [account for account in host_accounts if account not in old]


def _seatless(tx: GameTransaction, account_ids: Sequence[str]) -> list[Message]:
    held = messages(tx, Status.HELD)
    return [post for post in held if post.reason == Reason.NO_SEAT and post.author_id in account_ids]


def _retire(tx: GameTransaction, thread: Thread) -> None:
    thread.active = False
    clear_alarm(tx.session, tx.now, tx.game, thread_source(thread.id))
    for post in tx.session.scalars(
        select(Post).where(Post.thread_id == thread.id, Post.status.in_(NOT_SEEN))
    ):
        post.thread, post.status, post.attempts = tx.thread(thread.purpose), Delivery.PENDING, 0
        clear_alarm(tx.session, tx.now, tx.game, f"post-{post.id}")
