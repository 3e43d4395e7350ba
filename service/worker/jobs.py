"""The worker's jobs. Each is safe to run at any time, from any number of processes."""

from collections.abc import Callable
from datetime import timedelta

from sqlalchemy import select, update
from sqlalchemy.exc import OperationalError

from service.failures import log_failure
from service.play.core.world import World
from service.play.delivery.letters import accounts_with_letters, send_letters
from service.play.delivery.posts import send_posts
from service.play.flow.tick import games_to_tick, tick
from service.play.intake.account import fetch_account
from service.play.intake.downtime import watch_clock
from service.play.intake.thread import fetch_thread, thread_source
from service.play.outgoing.own_posts import NOT_SEEN
from service.store.models import Account, Delivery, Game, GameStatus, Post, Thread

AFTER_BREAKDOWN = timedelta(minutes=1)


def move_games(world: World, stopping: Callable[[], bool] = lambda: False) -> bool:
    """Whether any game was due."""
    watch_clock(world)
    game_ids = games_to_tick(world)
    for game_id in game_ids:
        if stopping():
            break
        watch_clock(world)  # A deadline must never be judged before a jump of the clock is noticed.
        with world.db.claim(f"game-{game_id}") as ours:
            if ours:
                tick(world, game_id)
    return bool(game_ids)


def threads_with_work(world: World) -> dict[int, bool]:
    """By id: whether it is on an outside forum."""
    now = world.now()
    posts = select(Post.thread_id)
    may_send = Thread.send_at.is_(None) | (Thread.send_at <= now)
    to_send = Thread.id.in_(posts.where(Post.status == Delivery.PENDING)) & may_send
    watched = (Game.status == GameStatus.RUNNING) | Thread.id.in_(posts.where(Post.status.in_(NOT_SEEN)))
    due = (
        select(Thread.id, Thread.url)
        .join(Game)
        .where(Thread.active, to_send | (watched & (Thread.poll_at <= now)))
    )
    with world.db.read() as session:
        return {thread_id: url is not None for thread_id, url in session.execute(due)}


def serve_thread(world: World, thread_id: int) -> None:
    with world.db.claim(thread_source(thread_id)) as ours:
        if not ours:
            return
        try:
            send_posts(world, thread_id)
            with world.db.read() as session:
                due = session.get_one(Thread, thread_id).poll_at <= world.now()
            if due:
                fetch_thread(world, thread_id)
        except OperationalError:
            raise
        except Exception as error:  # One broken game never holds up another.
            log_failure(f"thread {thread_id}", error)
            with world.db.write() as session:
                thread = session.get_one(Thread, thread_id)
                thread.poll_at = thread.send_at = world.now() + AFTER_BREAKDOWN


def accounts(world: World) -> list[Account]:
    with world.db.read() as session:
        return list(session.scalars(select(Account).where(Account.active)))


def poll_everything_soon(world: World) -> None:
    """At start: a poll that a crash cut short has already booked its next turn."""
    for source in (Account, Thread):
        with world.db.write() as session:
            session.execute(update(source).where(source.failures == 0).values(poll_at=world.now()))


def work_until_idle(world: World) -> None:
    """All the jobs in turn, in this thread, until none has anything to do. For scripted games and tests."""
    watch_clock(world)
    first = busy = True
    while busy:
        due = [
            each for each in accounts(world) if each.poll_at <= world.now() or (first and not each.failures)
        ]
        for account in due:
            with world.db.claim(account.source_name) as ours:
                if ours:
                    fetch_account(world, account.id)
        threads = threads_with_work(world)
        for thread_id in threads:
            serve_thread(world, thread_id)
        moved = move_games(world)
        sending = accounts_with_letters(world)
        for account_id in sending:
            send_letters(world, account_id)
        first, busy = False, bool(due or threads or moved or sending)
