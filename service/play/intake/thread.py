"""Fetches a thread. Every version of every post is stored with the cursor first, and read afterwards."""

import logging
from datetime import datetime, timedelta

from sqlalchemy import select, true
from sqlalchemy.orm import selectinload

from parsers.markup import read_markup
from service.forums.faults import explain
from service.forums.ports import FetchedPosts, ForumError, ForumFault, ForumPost
from service.play.core.transaction import GameTransaction
from service.play.core.world import World
from service.play.intake import source_health
from service.play.intake.posts import read_post_ahead, read_version
from service.play.intake.private import within_its_minute
from service.play.intake.unreadable import held_if_it_fails
from service.play.outgoing.alarms import clear_alarm, raise_alarm
from service.store.models import Channel, Message, PostVersion, Thread

log = logging.getLogger(__name__)

POLL = timedelta(minutes=1)
BOARD_POLL = timedelta(minutes=10)  # A post on the built-in board asks for a poll itself.
MINUTE = timedelta(minutes=1)
PASSING = (ForumFault.UNREACHABLE, ForumFault.SERVER, ForumFault.FLOOD)


def thread_source(thread_id: int) -> str:
    return f"thread-{thread_id}"


def fetch_thread(world: World, thread_id: int, since: datetime | None = None) -> bool:
    """Whether it was read. Call it under the claim of `thread_source(thread_id)`."""
    with world.db.read() as session:
        game_id = session.get_one(Thread, thread_id).game_id
    with world.change(game_id, durable=False) as tx:
        thread, began = tx.session.get_one(Thread, thread_id), tx.now
        thread.poll_at = began + (POLL if thread.url else BOARD_POLL)
        whole_round = _start_of_rereading(tx, thread)
    since = min(filter(None, (since, whole_round)), default=None)
    try:
        forum = world.connections.forum(thread)
        fetch = forum.read_since(since - MINUTE) if since else forum.read_tail(thread.cursor)
    except ForumError as error:
        _note_failure(world, thread, error)
        return False
    source_health.note_recovery(world, thread)
    if fetch.posts or since:
        with world.change(game_id) as tx:
            _store(tx, tx.session.get_one(Thread, thread_id), fetch, since)
    _read_new(world, thread)
    with world.change(game_id, durable=False) as tx:
        thread = tx.session.get_one(Thread, thread_id)
        if thread.failures:
            clear_alarm(tx.session, tx.now, tx.game, thread_source(thread_id))
        thread.read_through, thread.failing_since, thread.failures = began, None, 0
        thread.reread_at = began if whole_round else thread.reread_at
    return True


def _start_of_rereading(tx: GameTransaction, thread: Thread) -> datetime | None:
    """Edits, deletions and posts approved late hide behind the tail, so a deadline has the round reread."""
    if not tx.running:
        return None
    cutoff = tx.cutoff(tx.phase)
    if thread.reread_at is None or thread.reread_at < cutoff <= tx.now:
        # Posts made after a morning that was taken back are older than the phase that they count in.
        mornings = [phase.outcomes[0].published_at for phase in tx.game.phases if phase.outcome]
        return min([tx.round[0].starts_at, *mornings[-1:]])
    return None


def _store(tx: GameTransaction, thread: Thread, fetch: FetchedPosts, since: datetime | None) -> None:
    source = thread_source(thread.id)
    posts = {post.id: post for post in fetch.posts}
    with_versions = select(Message).options(selectinload(Message.versions))
    known = tx.session.scalars(with_versions.where(Message.source == source, Message.key.in_(posts)))
    stored = {message.key: message for message in known}
    for post in posts.values():
        message = stored.get(post.id) or _new_message(tx, thread, post)
        if not message.versions or message.versions[-1].body != post.body:
            edited_at = (post.edited_at or tx.now) if post.edited else None
            if post.edited_at and post.precision == "minute":
                edited_at = min(post.edited_at + MINUTE - timedelta(seconds=1), tx.now)
            version = PostVersion(body=post.body, markup=post.markup, seen_at=tx.now, edited_at=edited_at)
            message.versions.append(version)
    if since:
        expected = select(Message).where(Message.thread_id == thread.id, Message.posted_at >= since)
        for message in tx.session.scalars(expected):
            if message.key not in posts and message.versions[-1].body is not None:
                message.versions.append(PostVersion(body=None, markup="plain", seen_at=tx.now))
    thread.cursor = fetch.cursor


def _new_message(tx: GameTransaction, thread: Thread, post: ForumPost) -> Message:
    stamp = post.posted_at
    if post.precision == "minute":
        stamp = within_its_minute(tx, stamp, thread.read_through)
    message = Message(
        source=thread_source(thread.id),
        key=post.id,
        channel=Channel.THREAD,
        private=thread.private,
        stamp=stamp,
        seen_at=tx.now,
        author=post.author,
        thread=thread,
        author_id=post.author_id,
        url=post.url,
        posted_at=post.posted_at,
        to_the_minute=post.precision == "minute",
        game_id=tx.game.id,
    )
    tx.session.add(message)
    return message


def _read_new(world: World, thread: Thread) -> None:
    unread = select(PostVersion.id, PostVersion.message_id).where(PostVersion.unread == true())
    of_thread = select(Message.thread_id).where(Message.id == PostVersion.message_id).scalar_subquery()
    with world.db.read() as session:
        versions = session.execute(unread.where(of_thread == thread.id).order_by(PostVersion.id)).all()
    for version_id, message_id in versions:
        with held_if_it_fails(world, message_id):
            with world.look(thread.game_id) as tx:
                version = tx.session.get_one(PostVersion, version_id)
                document = read_markup(version.body or "", version.markup)
                read_post_ahead(tx, version.message, document)
            with world.change(thread.game_id) as tx:
                read_version(tx, tx.session.get_one(PostVersion, version_id), document)


def _note_failure(world: World, thread: Thread, error: ForumError) -> None:
    log.warning("thread %d: %s", thread.id, error)
    with world.change(thread.game_id) as tx:
        thread = tx.session.get_one(Thread, thread.id)
        source_health.note_failure(thread, tx.now, error.retry_after)
        if error.fault not in PASSING or thread.failures >= source_health.FAILURES_BEFORE_ALARM:
            topic = thread_source(thread.id)
            raise_alarm(tx.session, tx.now, tx.game, topic, "forum", url=thread.url, why=explain(error))
