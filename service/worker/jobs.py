"""The worker's jobs. Each is safe to run at any time, from any number of processes."""

from collections.abc import Callable

from sqlalchemy import select, update

from service.play.core.world import World
from service.play.delivery.letters import mailboxes_with_letters, send_letters
from service.play.delivery.posts import send_posts
from service.play.flow.tick import games_to_tick, tick
from service.play.intake.downtime import watch_clock
from service.play.intake.mailbox import fetch_mail, mail_source
from service.play.intake.thread import fetch_thread, thread_source
from service.play.outgoing.own_posts import NOT_SEEN
from service.store.models import Delivery, Game, GameStatus, Mailbox, Post, Thread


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
        send_posts(world, thread_id)
        with world.db.read() as session:
            due = session.get_one(Thread, thread_id).poll_at <= world.now()
        if due:
            fetch_thread(world, thread_id)


def mailboxes(world: World) -> list[Mailbox]:
    with world.db.read() as session:
        return list(session.scalars(select(Mailbox)))


def poll_everything_soon(world: World) -> None:
    """At start: a poll that a crash cut short has already booked its next turn."""
    for source in (Mailbox, Thread):
        with world.db.write() as session:
            session.execute(update(source).where(source.failures == 0).values(poll_at=world.now()))


def work_until_idle(world: World) -> None:
    """All the jobs in turn, in this thread, until none has anything to do. For scripted games and tests."""
    watch_clock(world)
    first = busy = True
    while busy:
        due = [
            box.id for box in mailboxes(world) if box.poll_at <= world.now() or (first and not box.failures)
        ]
        for mailbox_id in due:
            with world.db.claim(mail_source(mailbox_id)) as ours:
                if ours:
                    fetch_mail(world, mailbox_id)
        threads = threads_with_work(world)
        for thread_id in threads:
            serve_thread(world, thread_id)
        moved = move_games(world)
        sending = mailboxes_with_letters(world)
        for mailbox_id in sending:
            send_letters(world, mailbox_id)
        first, busy = False, bool(due or threads or moved or sending)
