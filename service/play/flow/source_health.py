"""How fetching and sending are going, and when to try again."""

from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, select

from service.play.core.world import World
from service.play.flow.outages import hold_for_source
from service.store.models import Game, GameStatus, Mailbox, Phase, PhaseStatus, Thread

FIRST_PAUSE = timedelta(seconds=5)
LONGEST_PAUSE = timedelta(minutes=10)
FAILURES_BEFORE_ALARM = 3


def back_off(failures: int, asked_for: timedelta | None = None) -> timedelta:
    pause: timedelta = min(FIRST_PAUSE * 2 ** min(failures - 1, 10), LONGEST_PAUSE)
    return max(pause, asked_for or pause)


def note_failure(source: Mailbox | Thread, now: datetime, asked_for: timedelta | None) -> None:
    source.failing_since = source.failing_since or now
    source.failures += 1
    source.poll_at = now + back_off(source.failures, asked_for)


def note_recovery(world: World, source: Mailbox | Thread) -> None:
    """Before what it holds is read: a game whose deadline the outage spoiled must stop first."""
    if source.failing_since:
        for game_id in _running(world, _served_by(source)):
            with world.change(game_id) as tx:
                hold_for_source(tx, source.failing_since)


def wake_overdue(world: World, source: Mailbox | Thread) -> None:
    """The games that were waiting for this fetch."""
    now = world.now()
    overdue = select(Phase.id).where(
        Phase.game_id == Game.id,
        Phase.status.in_((PhaseStatus.OPEN, PhaseStatus.CLOSED)),
        Phase.deadline <= now,
    )
    asleep = Game.wake_at.is_(None) | (Game.wake_at > now)
    wake(world, _running(world, _served_by(source) & overdue.exists() & asleep))


def wake(world: World, game_ids: list[int]) -> None:
    if game_ids:
        with world.db.write(durable=False) as session:
            # In one order, so that two workers cannot lock each other out.
            games = (
                select(Game).where(Game.id.in_(game_ids)).order_by(Game.id).with_for_update(key_share=True)
            )
            for game in session.scalars(games):
                game.wake_at = world.now()


def _served_by(source: Mailbox | Thread) -> ColumnElement[bool]:
    return Game.master_id == source.master_id if isinstance(source, Mailbox) else Game.id == source.game_id


def _running(world: World, wanted: ColumnElement[bool]) -> list[int]:
    with world.db.read() as session:
        return list(session.scalars(select(Game.id).where(wanted, Game.status == GameStatus.RUNNING)))
