"""A backup knows nothing of what came after it. The data that it replaces may, so that is asked first."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from sqlalchemy import func, select
from sqlalchemy.exc import DatabaseError
from sqlalchemy.orm import Session

from service.play.core.transaction import GameTransaction
from service.play.flow.outages import LONG_OUTAGE, stop_for_master
from service.play.orders.after_restore import note_restore
from service.play.outgoing import sent_before_restore
from service.store.database import Database
from service.store.models import (
    BoardPost,
    Delivery,
    Game,
    Installation,
    Letter,
    LogEntry,
    Message,
    Phase,
    PhaseStatus,
    Post,
    Thread,
)

SentByToken = dict[str, dict[str, Any]]


@dataclass
class SinceBackup:
    """Games go by their slugs here, since another installation has the same ids."""

    heartbeat: datetime | None
    progress: dict[str, Counter[str]]
    sent: dict[str, SentByToken] = field(default_factory=lambda: defaultdict(dict))
    alerts: dict[str, datetime | None] = field(default_factory=dict)  # When each letter of no game left.


def recollect(db: Database) -> SinceBackup | None:
    """None if it cannot be read. It asks for few columns, so another release's database will usually do."""
    try:
        with db.read() as session:
            since = SinceBackup(session.scalar(select(Installation.heartbeat)), _progress(session))
            _collect_sent(session, since)
    except DatabaseError:
        return None
    return since


def reconcile(db: Database, since: SinceBackup | None, made_at: datetime, now: datetime) -> list[str]:
    """Tells the restored games what has been sent, pauses those that lost anything, and names them."""
    paused = []
    with db.write() as session:
        progress = _progress(session)
        for game in session.scalars(select(Game).order_by(Game.id)).all():
            tx = GameTransaction(session, game, now)
            _remember_sent(tx, since.sent[game.slug] if since else {})
            if not tx.running:
                continue
            if since and game.slug in since.progress:
                behind = since.progress[game.slug] != progress[game.slug]
            else:
                behind = abs(now - made_at) > LONG_OUTAGE or _may_have_moved_on(tx, made_at)
            if behind:
                note_restore(tx)
                stop_for_master(tx, "restored", since=made_at)
                paused.append(game.title)
        if since:
            _skip_sent_alerts(session, since)
            # The outage began when the replaced service stopped, not when the backup was made.
            installation = session.scalars(select(Installation)).one()
            beats = filter(None, (installation.heartbeat, since.heartbeat))
            installation.heartbeat = max(
                (beat for beat in beats if beat <= now), default=installation.heartbeat
            )
    return paused


def _may_have_moved_on(tx: GameTransaction, made_at: datetime) -> bool:
    phase = tx.phase
    if phase.status == PhaseStatus.OPEN:
        return phase.deadline <= tx.now
    return made_at < tx.due(phase) <= tx.now


def _progress(session: Session) -> dict[str, Counter[str]]:
    """Whatever happens in a game adds a row to one of these."""
    progress: dict[str, Counter[str]] = {slug: Counter() for slug in session.scalars(select(Game.slug))}
    for row in (Message, BoardPost, Phase, Post, LogEntry):
        counts = select(Game.slug, func.count(row.id)).join(row, row.game_id == Game.id).group_by(Game.slug)
        for slug, count in session.execute(counts):
            progress[slug][row.__tablename__] = count
    return progress


def _collect_sent(session: Session, since: SinceBackup) -> None:
    for slug, earlier in session.execute(select(Game.slug, Game.sent_before)):
        since.sent[slug] |= earlier or {}
    letters = select(Game.slug, Letter.token, Letter.text, Letter.sent_at, Phase.told_deadline).select_from(
        Letter
    )
    letters = letters.join(Game, Game.id == Letter.game_id).outerjoin(Phase, Phase.id == Letter.phase_id)
    posts = select(Game.slug, Post.token, Post.html, Post.sent_at, Phase.told_deadline).select_from(Post)
    posts = posts.join(Game, Game.id == Post.game_id).outerjoin(Phase, Phase.id == Post.phase_id)
    # The built-in board goes back in time with the rest, so its posts have to be made again.
    outside = Post.thread_id.in_(select(Thread.id).where(Thread.url.is_not(None)))
    for query in (
        letters.where(Letter.status == Delivery.SENT),
        posts.where(Post.status == Delivery.SENT, outside),
    ):
        for slug, token, words, sent_at, told in session.execute(query):
            assert sent_at is not None
            since.sent[slug][token] = sent_before_restore.record(words, sent_at, told)
    alerts = select(Letter.token, Letter.sent_at).where(
        Letter.game_id.is_(None), Letter.status == Delivery.SENT
    )
    since.alerts = dict(session.execute(alerts).all())


def _remember_sent(tx: GameTransaction, sent: SentByToken) -> None:
    """Rows that the game will make again are checked as they are made; these are already there."""
    game, session = tx.game, tx.session
    known = {
        token
        for row in (Letter, Post)
        for token in session.scalars(
            select(row.token).where(row.game_id == game.id, row.status == Delivery.SENT)
        )
    }
    everything = (game.sent_before or {}) | sent
    game.sent_before = {token: record for token, record in everything.items() if token not in known}
    game.wake_at = tx.now
    letters = select(Letter).where(Letter.game_id == game.id, Letter.status == Delivery.PENDING)
    for letter in session.scalars(letters).all():
        sent_before_restore.skip_if_sent(tx, letter, letter.phase)
    for post in session.scalars(
        select(Post).where(Post.game_id == game.id, Post.status == Delivery.PENDING)
    ).all():
        post.attempts = max(post.attempts, 1)  # So the thread is searched for it before anything is written.


def _skip_sent_alerts(session: Session, since: SinceBackup) -> None:
    waiting = select(Letter).where(Letter.game_id.is_(None), Letter.status == Delivery.PENDING)
    for letter in session.scalars(waiting).all():
        if letter.token in since.alerts:
            letter.status, letter.sent_at = Delivery.SENT, since.alerts[letter.token]
