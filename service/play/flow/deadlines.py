"""Moves the present phase's deadline, and keeps the phases after it where players expect them."""

from datetime import datetime, timedelta

from service.play.core.transaction import GameTransaction
from service.play.orders.excuses import withdraw_closing_excuses
from service.play.outgoing.alarms import clear_alarm
from service.store.models import Phase, PhaseStatus

FURTHEST = timedelta(days=60)
EARLIEST_REMINDER = timedelta(hours=3)
BETWEEN_REMINDERS = timedelta(minutes=30)
MOST_CLOSING_NOTICES = 3  # Or one player could have everyone mailed by changing his vote back and forth.


def move_deadline(tx: GameTransaction, deadline: datetime) -> None:
    """Reopens a phase that has closed. Whoever calls it tells the players."""
    phase, deadline = tx.phase, deadline.replace(microsecond=0)
    planned = phase.planned_deadline or phase.deadline
    phase.planned_deadline = planned if deadline < planned <= tx.now + FURTHEST else None
    if deadline != phase.deadline:
        phase.spare_silent = True if deadline < phase.deadline else None
    phase.deadline = phase.told_deadline = deadline
    if phase.closes_itself:  # The master or an outage overrides the notice, and it must not come again.
        phase.closing_notices = MOST_CLOSING_NOTICES
    phase.status, phase.confirmed, phase.closes_itself = PhaseStatus.OPEN, None, False
    phase.reminded = phase.reminded and reminder_time(tx, phase) - tx.now < BETWEEN_REMINDERS
    withdraw_closing_excuses(phase)
    for topic in ("overdue", "waiting"):
        clear_alarm(tx.session, tx.now, tx.game, topic)


def planned_start_after(tx: GameTransaction, phase: Phase) -> datetime:
    """When players expected the next phase to open. Its end is counted from then, even if it opens sooner."""
    if not phase.planned_deadline:
        return tx.due(phase)
    usual = tx.calendar.usual_end(phase.kind, phase.deadline) or phase.planned_deadline
    return tx.due(phase) + (min(usual, phase.planned_deadline) - phase.deadline)


def reminder_time(tx: GameTransaction, phase: Phase) -> datetime:
    return phase.deadline - min(EARLIEST_REMINDER, tx.calendar.length(phase.kind) / 4)
