"""Publishes a thread's posts in order, each once, or hands them to the master."""

import logging
from datetime import timedelta

from sqlalchemy import select

from service.forums.faults import explain
from service.forums.ports import ForumError, ForumFault
from service.play.core.transaction import GameTransaction
from service.play.core.world import World
from service.play.delivery.envelope import finished_post
from service.play.flow.tally import INTERIM
from service.play.intake import source_health
from service.play.intake.thread import PASSING, fetch_thread
from service.play.outgoing.alarms import raise_alarm
from service.play.outgoing.own_posts import NOT_SEEN, note_posted
from service.store.models import Delivery, Post, Thread

log = logging.getLogger(__name__)

ATTEMPTS = 6
SETTLE_TIME = timedelta(minutes=1)  # For a write that timed out to show in the thread, if it is going to.


def send_posts(world: World, thread_id: int) -> None:
    """Call it under the claim of `thread_source(thread_id)`."""
    while post := _next(world, thread_id):
        # An earlier try may have got through, even one that a crash cut short.
        if post.attempts and not fetch_thread(world, thread_id, since=post.created_at):
            with world.change(post.game_id) as tx:
                _note_refusal(tx, tx.session.get_one(Post, post.id), None)
            return
        _publish(world, post)


def text_to_paste(world: World, tx: GameTransaction, post: Post) -> str:
    return world.connections.forum(post.thread).source(finished_post(tx, post))


def _next(world: World, thread_id: int) -> Post | None:
    with world.db.read() as session:
        send_at = session.get_one(Thread, thread_id).send_at
        if send_at and send_at > world.now():
            return None
        pending = select(Post).where(Post.status == Delivery.PENDING, Post.thread_id == thread_id)
        return session.scalar(pending.order_by(Post.id).limit(1))


def _publish(world: World, post: Post) -> None:
    with world.change(post.game_id) as tx:
        post = tx.session.get_one(Post, post.id)
        if post.status != Delivery.PENDING:
            return
        post.attempts += 1
        html, thread = finished_post(tx, post), post.thread
        if tx.running and not tx.phase.announced_at:
            tx.phase.told_deadline = tx.phase.told_deadline or tx.phase.deadline
    try:
        written = world.connections.forum(thread).publish(html)
    except ForumError as error:
        log.warning("thread %d, post %d: %s", thread.id, post.id, error)
        with world.change(post.game_id) as tx:
            _note_refusal(tx, tx.session.get_one(Post, post.id), error)
        return
    with world.change(post.game_id) as tx:
        post = tx.session.get_one(Post, post.id)
        note_posted(tx, post, written.url)
        if written.author_id and written.author_id not in post.thread.host_accounts:
            post.thread.host_accounts = [*post.thread.host_accounts, written.author_id]


def _note_refusal(tx: GameTransaction, post: Post, error: ForumError | None) -> None:
    """With no error: the thread could not be read, so there is no knowing whether to write again."""
    if post.status not in NOT_SEEN:
        return
    thread = post.thread
    if error is None or (error.fault in (*PASSING, ForumFault.UNCLEAR_WRITE) and post.attempts < ATTEMPTS):
        thread.send_failures += 1
        unclear = error and error.fault == ForumFault.UNCLEAR_WRITE
        pause = SETTLE_TIME if unclear else error.retry_after if error else None
        thread.send_at = tx.now + source_health.back_off(thread.send_failures, pause)
    elif post.kind == INTERIM:
        post.status = Delivery.DROPPED  # Not worth the master's trouble.
    else:
        awaiting = error.fault == ForumFault.AWAITS_APPROVAL
        post.status = Delivery.AWAITING if awaiting else Delivery.BY_HAND
        code = "post_awaits" if awaiting else "post_by_hand"
        raise_alarm(tx.session, tx.now, tx.game, f"post-{post.id}", code, why=explain(error))
