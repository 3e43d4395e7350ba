"""Ties a game to the threads of an outside forum, and its seats to accounts there."""

from collections.abc import Sequence

from sqlalchemy import select

from parsers.markup import read_markup
from service.forums.addresses import board_of, is_same_thread
from service.forums.ports import ThreadAddress
from service.play.core.errors import PlayError
from service.play.core.transaction import GameTransaction
from service.play.intake.posts import read_post
from service.play.intake.thread import thread_source
from service.play.orders.held import messages
from service.play.outgoing import outbox
from service.play.outgoing.alarms import clear_alarm
from service.play.outgoing.own_posts import NOT_SEEN
from service.play.setup.forum_contacts import follow_thread_account
from service.store.models import (
    Delivery,
    Game,
    GameStatus,
    LetterKind,
    Message,
    Post,
    Purpose,
    Reason,
    Seat,
    Status,
    Thread,
)
from service.store.vault import Vault
from service.texts.render import phrase, render


def attach_thread(
    tx: GameTransaction,
    vault: Vault,
    purpose: Purpose,
    address: ThreadAddress,
    host_accounts: Sequence[str] = (),
) -> Thread:
    """A talk or voting thread replaces the one before it. One that is already there takes the new login."""
    known = (
        thread for thread in tx.game.all_threads if thread.url and is_same_thread(thread.url, address.url)
    )
    thread = next(known, None)
    is_new = thread is None or not thread.active
    if thread and thread.active and thread.purpose != purpose:
        raise PlayError("thread_in_use")
    if is_new:
        _require_unused(tx, address.url)
    siblings = _threads_to_keep(tx, purpose, address.url)
    if thread is None:
        thread = Thread()
        tx.game.all_threads.append(thread)
    hosts = (account for sibling in siblings for account in sibling.host_accounts)
    thread.host_accounts = list(dict.fromkeys((*hosts, *host_accounts)))
    thread.url, thread.purpose, thread.active = address.url, purpose, True
    thread.poll_at, thread.send_at = tx.now, None
    thread.engine, thread.timezone, thread.login = address.engine, address.timezone, address.login
    thread.sealed_password = vault.seal(address.password) if address.password else None
    thread.sealed_api_key = vault.seal(address.api_key) if address.api_key else None
    tx.session.flush()
    if address.password or address.api_key:
        _release_posts(tx, thread)
    for other in tx.game.threads:
        if other is not thread and other.purpose == purpose and not thread.private:
            _retire(tx, other)
    if is_new and not thread.private:
        _announce_move(tx, purpose)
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
    if not thread.private:
        _announce_move(tx, thread.purpose)
    tx.log("thread_detached", url=thread.url)


def link_account(
    tx: GameTransaction, seat: Seat, account_id: str | None, account_name: str | None = None
) -> None:
    """Votes that the account posted before it had a seat are read again.

    With a name and no id, the seat goes to the member of that name when he first writes.
    """
    if other := next(
        (s for s in tx.game.seats if account_id and s.account_id == account_id and s is not seat), None
    ):
        raise PlayError("account_taken", name=other.name)
    before = seat.account_id
    seat.account_id, seat.account_name = account_id or None, account_name
    follow_thread_account(tx, seat, before)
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


def _require_unused(tx: GameTransaction, url: str) -> None:
    """A series may go on in one thread, but only one game at a time."""
    in_use = select(Thread.url, Game).join(Game).where(Thread.active, Game.status != GameStatus.FINISHED)
    for other_url, game in tx.session.execute(in_use.where(Game.id != tx.game.id)):
        if other_url and is_same_thread(other_url, url):
            is_his = game.master_id == tx.game.master_id
            raise PlayError("thread_of_another_game", title=game.title if is_his else None)


def _threads_to_keep(tx: GameTransaction, purpose: Purpose, url: str) -> list[Thread]:
    """The game's threads on this forum, detached ones too. All that it knew of another forum is forgotten.

    A seat has one account id, and on another forum the same id is someone else.
    """
    set_up = [
        (thread, board_of(thread.url)) for thread in tx.game.all_threads if thread.url and thread.timezone
    ]
    left = [thread for thread, board in set_up if board != board_of(url)]
    if any(thread.active and (thread.private or thread.purpose != purpose) for thread in left):
        raise PlayError("other_forum")
    for thread in left:
        thread.timezone = thread.login = thread.sealed_password = thread.sealed_api_key = None
        thread.host_accounts = []
    if left and any(seat.account_id or seat.account_name for seat in tx.game.seats):
        for seat in tx.game.seats:
            seat.account_id = seat.account_name = None
        tx.log("accounts_forgotten")
    return [thread for thread, _ in set_up if thread not in left]


def _announce_move(tx: GameTransaction, purpose: Purpose) -> None:
    """Before the start there is no need: the opening post and letters will say where to write."""
    if not tx.running:
        return
    for_votes = purpose == Purpose.VOTES
    html = render(
        "forum/moved_in.html",
        title=tx.game.title,
        seats=tx.living,
        for_votes=for_votes,
        rules=f"{tx.url}/g/{tx.game.slug}/rules",
    )
    outbox.post(tx, "moved_in", html, purpose=purpose)
    url = tx.thread(purpose).url or f"{tx.url}/g/{tx.game.slug}"
    for seat in tx.living:
        outbox.write(
            tx, seat, LetterKind.NOTICE, phrase("notices", "thread_moved", url=url, for_votes=for_votes)
        )


def _release_posts(tx: GameTransaction, thread: Thread) -> None:
    """Their attempts stay counted, so the thread is read first in case the master has just pasted one."""
    by_hand = select(Post).where(Post.thread_id == thread.id, Post.status == Delivery.BY_HAND)
    for post in tx.session.scalars(by_hand):
        post.status, post.attempts = Delivery.PENDING, 1
        clear_alarm(tx.session, tx.now, tx.game, f"post-{post.id}")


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
