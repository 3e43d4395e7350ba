"""Does whatever the time calls for in one game, and says when to look again."""

from datetime import datetime

from sqlalchemy import select, update
from sqlalchemy.exc import OperationalError

from service.play.core.transaction import GameTransaction, phase_title
from service.play.core.world import World
from service.play.flow.broken_games import report_broken
from service.play.flow.deadlines import planned_start_after, reminder_time
from service.play.flow.forecast import Forecast, forecast
from service.play.flow.last_fetch import PATIENCE, SOON, await_last_fetch, probe_sources
from service.play.flow.outcome import publish
from service.play.flow.phases import close_phase, on_autopilot
from service.play.flow.reminders import remind
from service.play.flow.self_closing import close_by_itself
from service.play.flow.tally import BETWEEN_COUNTS, ballot_slot, post_tally
from service.play.orders.held import stops_autopilot
from service.play.orders.held_digest import tell_master_of_held
from service.play.outgoing import outbox
from service.play.outgoing.alarms import clear_alarm, raise_alarm
from service.play.outgoing.own_posts import NOT_SEEN
from service.store.models import (
    Game,
    Letter,
    Phase,
    PhaseStatus,
    Post,
)


def games_to_tick(world: World) -> list[int]:
    with world.db.read() as session:
        return list(
            session.scalars(select(Game.id).where(Game.wake_at <= world.now()).order_by(Game.wake_at))
        )


def tick(world: World, game_id: int) -> None:
    try:
        with world.change(game_id) as tx:
            times = (
                tell_master_of_held(tx),
                _move_on(tx) if tx.running and not tx.game.paused_at else None,
            )
            tx.game.wake_at = min(filter(None, times), default=None)
            clear_alarm(tx.session, tx.now, tx.game, "broken")
    except OperationalError:
        raise
    except Exception as error:  # One broken game never holds up another.
        with world.db.write() as session:
            session.execute(update(Game).where(Game.id == game_id).values(wake_at=world.now() + PATIENCE))
            report_broken(session, world.now(), game_id, error, "broken", "broken")


def _move_on(tx: GameTransaction) -> datetime | None:
    phase = tx.phase
    if phase.status == PhaseStatus.CLOSED:
        return _await_outcome(tx, phase)
    if not phase.announced_at and not _announce(tx, phase):
        return tx.now + SOON
    if tx.now < tx.cutoff(phase):
        close_by_itself(tx)
        times = (tx.cutoff(phase), _remind(tx, phase), _count_votes(tx, phase), probe_sources(tx))
        return min(filter(None, times))
    if look_again := await_last_fetch(tx):
        return look_again
    close_phase(tx)
    return _move_on(tx)


def _announce(tx: GameTransaction, phase: Phase) -> bool:
    """Starts the clock once the letters and the post are out. Until then the deadline keeps its distance."""
    _keep_minimum(tx, phase)
    for row in (Letter, Post):
        unsent = select(row.id).where(row.phase_id == phase.id, row.opens_phase, row.status.in_(NOT_SEEN))
        if tx.session.scalar(unsent.limit(1)):
            return False
    start_clock(tx, phase)
    return True


def start_clock(tx: GameTransaction, phase: Phase) -> None:
    _keep_minimum(tx, phase)
    phase.announced_at = tx.now
    if phase.told_deadline not in (None, phase.deadline):
        outbox.announce(tx, "deadline_delayed")


def _keep_minimum(tx: GameTransaction, phase: Phase) -> None:
    if not tx.calendar.is_enough(phase.kind, phase.deadline - tx.now):
        planned_start = next((planned_start_after(tx, before) for before in tx.game.phases[-2:-1]), None)
        phase.deadline = tx.calendar.next_deadline(phase.kind, tx.now, planned_start)


def _remind(tx: GameTransaction, phase: Phase) -> datetime | None:
    if phase.reminded or phase.closes_itself:
        return None
    if tx.now < reminder_time(tx, phase):
        return reminder_time(tx, phase)
    remind(tx)
    return None


def _count_votes(tx: GameTransaction, phase: Phase) -> datetime | None:
    if not tx.options.post_votes_every or not ballot_slot(tx, phase):
        return None
    every = max(tx.options.post_votes_every, BETWEEN_COUNTS)
    due = max(tx.game.tally_at or phase.starts_at, phase.starts_at) + every
    if tx.now < due:
        return due
    post_tally(tx, phase)
    return tx.now + every


def _await_outcome(tx: GameTransaction, phase: Phase) -> datetime | None:
    if tx.now < tx.due(phase):
        return tx.due(phase)
    ahead = forecast(tx)
    if phase.confirmed == ahead.fingerprint or _autopilot_may(tx, phase, ahead):
        publish(tx, ahead)
        return tx.now + SOON if tx.running else None  # Sooner, once the morning is delivered.
    facts = {"phase": phase_title(phase), "changed": bool(phase.confirmed), "unsure": len(ahead.blockers)}
    raise_alarm(tx.session, tx.now, tx.game, "overdue", "overdue", **facts)
    return None


def _autopilot_may(tx: GameTransaction, phase: Phase, ahead: Forecast) -> bool:
    taken_back = bool(phase.outcomes)
    for_the_master = taken_back or ahead.blockers or ahead.needs_master or ahead.post_is_stale
    return on_autopilot(tx) and not for_the_master and not stops_autopilot(tx)
