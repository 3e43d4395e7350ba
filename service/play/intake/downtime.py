"""The worker and the web pages each record that they are up. A gap in either record is an outage."""

from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial

from sqlalchemy import ColumnElement, select, update
from sqlalchemy.exc import OperationalError
from sqlalchemy.orm import Session

from service.play.core.transaction import GameTransaction
from service.play.core.world import World
from service.play.flow.broken_games import report_broken
from service.play.flow.outages import SMALL_STEP_BACK, make_up_for_outage, stop_for_master
from service.play.intake.lateness import judging_late_if_moved
from service.store.database import lock_game
from service.store.models import Account, Delivery, Game, GameStatus, Installation, Letter, Thread

BEAT = timedelta(seconds=5)
GAP = timedelta(seconds=30)  # A shorter one may be only a busy machine.
SUSPICIOUS = timedelta(days=2)


def watch_clock(world: World) -> None:
    """Records that a worker is alive. A gap since the last record is an outage or a jump of the clock."""
    with world.db.read() as session:
        last = session.scalars(select(Installation.heartbeat)).one()
    if last and timedelta(0) <= world.now() - last < BEAT:
        return
    with world.db.write() as session:
        installation = session.scalars(select(Installation).with_for_update()).one()
        last, now = installation.heartbeat, world.now()
        installation.heartbeat = now
        if not last or -SMALL_STEP_BACK < now - last < GAP:
            return
        if now < last or now - last > SUSPICIOUS:
            in_each_game(session, now, partial(stop_for_master, code="clock_jump", since=last))
        else:
            in_each_game(session, now, partial(_make_up, since=last))
        if now < last:  # After the games, since every transaction locks a game before its sources.
            _pull_back(session, now)


def report_pages(world: World, *, was_down: bool) -> None:
    """Records how far the web server has handled its requests. No phase closes ahead of that."""
    with world.db.write(durable=False) as session:
        installation = session.scalars(select(Installation).with_for_update()).one()
        last, through = installation.pages_through, world.requests.handled_through(world.now)
        installation.pages_through = through
        # A gap that is too long to believe is for the worker to report, as a jump of the clock.
        if last and (was_down or through - last >= GAP) and timedelta(0) <= through - last <= SUSPICIOUS:
            in_each_game(session, world.now(), partial(_make_up, since=last))


def _make_up(tx: GameTransaction, since: datetime) -> None:
    with judging_late_if_moved(tx):
        make_up_for_outage(tx, since, "outage")


def in_each_game(
    session: Session, now: datetime, handle: Callable[[GameTransaction], None], *wanted: ColumnElement[bool]
) -> None:
    running = select(Game.id).where(Game.status == GameStatus.RUNNING, *wanted).order_by(Game.id)
    for game_id in session.scalars(running).all():
        change = update(Game).where(Game.id == game_id)
        session.execute(change.values(wake_at=now))
        try:
            with session.begin_nested():
                handle(GameTransaction(session, lock_game(session, game_id), now))
        except OperationalError:
            raise
        except Exception as error:
            # Once it is mended, it must not close a phase that the outage spoilt.
            session.execute(change.where(Game.paused_at.is_(None)).values(paused_at=now))
            report_broken(session, now, game_id, error, "stopped", "stopped_unread")


def _pull_back(session: Session, now: datetime) -> None:
    """What was booked by a clock that ran ahead."""
    session.execute(update(Game).where(Game.wake_at > now).values(wake_at=now))
    session.execute(update(Game).where(Game.master_told_at > now).values(master_told_at=None, tally_at=None))
    for source in (Account, Thread):
        session.execute(update(source).values(poll_at=now, read_through=None, send_at=None))
    session.execute(update(Thread).values(reread_at=None))
    ahead = (Letter.status == Delivery.PENDING, Letter.send_at > now)
    session.execute(update(Letter).where(*ahead).values(send_at=now))
