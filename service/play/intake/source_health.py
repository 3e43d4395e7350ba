"""How fetching and sending are going, and when to try again."""

from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial

from sqlalchemy import ColumnElement, select

from service.play.core.sources import served_by
from service.play.core.transaction import GameTransaction
from service.play.core.world import World
from service.play.flow.outages import hold_for_source, stop_for_master
from service.play.intake.downtime import in_each_game
from service.play.intake.lateness import judging_late_if_moved
from service.store.models import Account, Game, GameStatus, Phase, PhaseStatus, Thread

FIRST_PAUSE = timedelta(seconds=5)
LONGEST_PAUSE = timedelta(minutes=10)
FAILURES_BEFORE_ALARM = 3


def back_off(failures: int, asked_for: timedelta | None = None) -> timedelta:
    pause: timedelta = min(FIRST_PAUSE * 2 ** min(failures - 1, 10), LONGEST_PAUSE)
    return max(pause, asked_for or pause)


def note_failure(source: Account | Thread, now: datetime, asked_for: timedelta | None) -> None:
    source.failing_since = source.failing_since or now
    source.failures += 1
    source.poll_at = now + back_off(source.failures, asked_for)


def note_recovery(world: World, source: Account | Thread) -> None:
    """Before what it holds is read: a game whose deadline the outage spoiled must stop first."""
    if since := source.failing_since:
        _in_games_served(world, source, partial(_make_up, since=since))


def note_loss(world: World, account: Account, since: datetime) -> None:
    """The server has thrown away what it got while we were not reading it."""
    _in_games_served(world, account, partial(stop_for_master, code="messages_lost", since=since))


def _make_up(tx: GameTransaction, since: datetime) -> None:
    with judging_late_if_moved(tx):
        hold_for_source(tx, since)


def _in_games_served(
    world: World, source: Account | Thread, handle: Callable[[GameTransaction], None]
) -> None:
    with world.db.write() as session:
        in_each_game(session, world.now(), handle, served_by(source))


def wake_overdue(world: World, source: Account | Thread) -> None:
    """The games that were waiting for this fetch."""
    now = world.now()
    overdue = select(Phase.id).where(
        Phase.game_id == Game.id,
        Phase.status.in_((PhaseStatus.OPEN, PhaseStatus.CLOSED)),
        Phase.deadline <= now,
    )
    asleep = Game.wake_at.is_(None) | (Game.wake_at > now)
    wake(world, _running(world, served_by(source) & overdue.exists() & asleep))


def wake(world: World, game_ids: list[int]) -> None:
    if game_ids:
        with world.db.write(durable=False) as session:
            # In one order, so that two workers cannot lock each other out.
            games = (
                select(Game).where(Game.id.in_(game_ids)).order_by(Game.id).with_for_update(key_share=True)
            )
            for game in session.scalars(games):
                game.wake_at = world.now()


def _running(world: World, wanted: ColumnElement[bool]) -> list[int]:
    with world.db.read() as session:
        return list(session.scalars(select(Game.id).where(wanted, Game.status == GameStatus.RUNNING)))
