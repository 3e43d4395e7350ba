"""A player is never punished for an outage: he gets the time back, or the game waits for its master."""

from datetime import datetime, timedelta

from service.play.core.calendar import round_up
from service.play.core.transaction import GameTransaction, phase_title
from service.play.flow.deadlines import move_deadline
from service.play.flow.tally import tally
from service.play.outgoing import outbox
from service.play.outgoing.alarms import clear_alarm, raise_alarm
from service.store.models import PhaseStatus

SMALL_STEP_BACK = timedelta(minutes=1)  # Of the clock; a longer one stops the games.
LONG_OUTAGE = timedelta(minutes=5)
LAST_MINUTES = timedelta(minutes=15)
ONE_RETRY = timedelta(seconds=10)  # A source that answers the next try had no outage.
TIME_TO_RESEND = timedelta(minutes=1)


def hold_for_source(tx: GameTransaction, failing_since: datetime) -> None:
    """A mailbox or a forum is back. Those who have not moved may have been unable to."""
    if tx.now - failing_since >= ONE_RETRY:
        make_up_for_outage(tx, failing_since, "source_outage")


def make_up_for_outage(tx: GameTransaction, since: datetime, alarm: str) -> None:
    """A place where players move was down from then until now."""
    phase = tx.phase
    if phase.status != PhaseStatus.OPEN or tx.clock_stopped(phase) or since >= tx.cutoff(phase):
        return
    lost, left = tx.now - max(since, phase.starts_at), phase.deadline - tx.now
    spoilt = tx.now - since >= LONG_OUTAGE and (
        left < LAST_MINUTES or lost > (phase.deadline - phase.starts_at) / 2
    )
    if spoilt and not _all_have_voted(tx):
        stop_for_master(tx, alarm, since)
    elif left < min(max(lost, TIME_TO_RESEND), _time_given_back(tx)):
        _give_time_back(tx)


def stop_for_master(tx: GameTransaction, code: str, since: datetime) -> None:
    """`code` names the alarm that says why."""
    clear_alarm(tx.session, tx.now, tx.game, "waiting")
    if not tx.game.paused_at:
        tx.game.paused_at = tx.now
        tx.log("stopped")
        if code != "restored":  # A restored game says nothing until its master has looked at it.
            outbox.announce(tx, "stopped")
        raise_alarm(tx.session, tx.now, tx.game, "stopped", code, since=tx.when(since))


def _all_have_voted(tx: GameTransaction) -> bool:
    """Who has voted is public. Who owes an order is not, so a pause must not depend on it."""
    count = tally(tx, tx.phase)
    return bool(count and not count.having("missing") and not count.having("unsure"))


def _time_given_back(tx: GameTransaction) -> timedelta:
    """Enough to hear the news and to move."""
    return min(LAST_MINUTES, tx.calendar.length(tx.phase.kind))


def _give_time_back(tx: GameTransaction) -> None:
    given, spare_silent = _time_given_back(tx), tx.phase.spare_silent
    move_deadline(tx, round_up(tx.now + given, given))
    tx.phase.spare_silent = spare_silent  # A phase that was cut short is still short.
    outbox.announce(tx, "time_given_back")
    tx.log("time_given_back", phase=phase_title(tx.phase), when=tx.when(tx.phase.deadline))
