"""A phase closes only when everything that was sent before its deadline has been read."""

from datetime import datetime, timedelta

from sqlalchemy import func, select

from service.play.core.sources import lag_of, sources_of
from service.play.core.transaction import GameTransaction, phase_title
from service.play.outgoing.alarms import raise_alarm
from service.store.models import Account, BoardPost, Installation, Message, Status, Thread

SOON = timedelta(seconds=30)
AT_ONCE = timedelta(seconds=1)
PATIENCE = timedelta(minutes=5)  # With a source, before the master is told what the game waits for.
PROBE = timedelta(seconds=10)


def probe_sources(tx: GameTransaction) -> datetime | None:
    """A fetch just before the deadline, or an outage of its last seconds would pass for a later one."""
    moment = tx.phase.deadline - PROBE
    if tx.now < moment:
        return moment
    for source in (s for s in sources_of(tx) if isinstance(s, Account) or s.url):
        if not source.failures and (not source.read_through or source.read_through < moment):
            source.poll_at = min(source.poll_at, tx.now)
    return None


def await_last_fetch(tx: GameTransaction) -> datetime | None:
    """When to look again, or None if the phase may close. Each fetch also wakes the game when it ends."""
    phase, behind = tx.phase, waited_for(tx)
    for source in behind:
        if not source.failures:
            source.poll_at = min(source.poll_at, max(tx.now, tx.cutoff(phase) + lag_of(tx, source)))
    impatient = tx.now > phase.deadline + PATIENCE
    if _pages_are_behind(tx):
        if impatient:
            raise_alarm(tx.session, tx.now, tx.game, "waiting", "pages_down", phase=phase_title(phase))
        return tx.now + (SOON if impatient else AT_ONCE)
    failing = [s.address if isinstance(s, Account) else s.url for s in behind if s.failures]
    if failing and impatient:
        facts = {"phase": phase_title(phase), "sources": failing}
        raise_alarm(tx.session, tx.now, tx.game, "waiting", "waiting", **facts)
    return tx.now + SOON if behind else None


def waited_for(tx: GameTransaction) -> list[Account | Thread]:
    """The sources that have had no complete fetch which began after the deadline."""
    return [source for source in sources_of(tx) if _is_behind(tx, source)]


def _is_behind(tx: GameTransaction, source: Account | Thread) -> bool:
    through = source.read_through if isinstance(source, Account) else source.reread_at
    if not through or through < tx.cutoff(tx.phase) + lag_of(tx, source):
        return True
    return isinstance(source, Thread) and _board_has_unread(tx, source)


def _pages_are_behind(tx: GameTransaction) -> bool:
    """The web server is down, or still has a request that arrived in time."""
    through = tx.session.scalars(select(Installation.pages_through)).one()
    return bool(through and tx.game.created_at <= through < tx.cutoff(tx.phase))


def _board_has_unread(tx: GameTransaction, thread: Thread) -> bool:
    """A post that arrived in time may have been stored only after the board was reread."""
    if thread.url:
        return False
    public = (BoardPost.game_id == tx.game.id, BoardPost.side.is_(None), BoardPost.seat_id.is_not(None))
    in_time = (BoardPost.posted_at >= tx.phase.starts_at, BoardPost.posted_at < tx.cutoff(tx.phase))
    last = tx.session.scalar(select(func.max(BoardPost.number)).where(*public, *in_time))
    read = (Message.thread_id == thread.id, Message.key == str(last), Message.status != Status.NEW)
    return last is not None and tx.session.scalar(select(Message.id).where(*read)) is None
