"""A player is never punished for our outage: a game whose deadline was spoiled waits for its master."""

from datetime import datetime, timedelta

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from service.play.core.transaction import GameTransaction
from service.play.core.world import World
from service.play.flow.reminders import debts
from service.play.flow.tally import ballot_slot
from service.play.outgoing import outbox
from service.play.outgoing.alarms import clear_alarm, raise_alarm
from service.store.database import lock_game
from service.store.models import (
    Delivery,
    Game,
    GameStatus,
    Installation,
    Letter,
    Mailbox,
    PhaseStatus,
    Thread,
)

HARMLESS = timedelta(minutes=5)
LAST_MINUTES = timedelta(minutes=15)
BEAT = timedelta(seconds=5)
SMALL_STEP_BACK = timedelta(minutes=1)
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
        if not last or -SMALL_STEP_BACK < now - last < HARMLESS:
            return
        running = select(Game.id).where(Game.status == GameStatus.RUNNING).order_by(Game.id)
        for game_id in session.scalars(running).all():
            tx = GameTransaction(session, lock_game(session, game_id), now)
            tx.game.wake_at = now
            if now < last or now - last > SUSPICIOUS:
                stop_for_master(tx, "clock_jump", since=last)
            elif _spoils(tx, last):
                stop_for_master(tx, "outage", since=last)
        if now < last:  # After the games, since every transaction locks a game before its sources.
            _pull_back(session, now)


def _pull_back(session: Session, now: datetime) -> None:
    """What was booked by a clock that ran ahead."""
    session.execute(update(Game).where(Game.wake_at > now).values(wake_at=now))
    session.execute(update(Game).where(Game.master_told_at > now).values(master_told_at=None, tally_at=None))
    for source in (Mailbox, Thread):
        session.execute(update(source).values(poll_at=now, read_through=None, send_at=None))
    session.execute(update(Thread).values(reread_at=None))
    ahead = (Letter.status == Delivery.PENDING, Letter.send_at > now)
    session.execute(update(Letter).where(*ahead).values(send_at=now))


def hold_for_source(tx: GameTransaction, failing_since: datetime) -> None:
    """A mailbox or a forum is back. Those who have not moved may have been unable to."""
    if tx.now - failing_since < HARMLESS or not _spoils(tx, failing_since):
        return
    # Who has voted is public. Who owes an order is not, so a pause must not depend on it.
    if not ballot_slot(tx, tx.phase) or debts(tx):
        stop_for_master(tx, "source_outage", since=failing_since)


def stop_for_master(tx: GameTransaction, code: str, since: datetime) -> None:
    """`code` names the alarm that says why."""
    clear_alarm(tx.session, tx.now, tx.game, "waiting")
    if not tx.game.paused_at:
        tx.game.paused_at = tx.now
        tx.log("stopped")
        if code != "restored":  # A restored game says nothing until its master has looked at it.
            outbox.announce(tx, "stopped")
        raise_alarm(tx.session, tx.now, tx.game, "stopped", code, since=tx.when(since))


def _spoils(tx: GameTransaction, since: datetime) -> bool:
    """Whether an outage from then until now took a phase's last minutes, or most of it."""
    phase = tx.phase
    if phase.status != PhaseStatus.OPEN or not phase.announced_at or since >= phase.deadline:
        return False
    lost = tx.now - max(since, phase.starts_at)
    return tx.now > phase.deadline - LAST_MINUTES or lost > (phase.deadline - phase.starts_at) / 2
