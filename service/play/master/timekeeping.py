"""The master pauses a game, and moves its deadline."""

from datetime import datetime, timedelta

from service.play.core.errors import PlayError
from service.play.core.transaction import GameTransaction, phase_title
from service.play.flow.reminders import reminder_time
from service.play.flow.tick import start_clock
from service.play.intake.judge import judge
from service.play.orders.excuses import excuse
from service.play.orders.held import messages
from service.play.orders.ledger import ledger
from service.play.orders.timing import is_late
from service.play.outgoing import outbox
from service.play.outgoing.alarms import clear_alarm
from service.play.outgoing.own_posts import NOT_SEEN, note_posted
from service.store.models import Delivery, PhaseStatus, Post, Reason, Status

LITTLE = timedelta(minutes=30)
FURTHEST = timedelta(days=60)


def pause(tx: GameTransaction) -> None:
    tx.require_running()
    if not tx.game.paused_at:
        tx.game.paused_at = tx.now
        outbox.announce(tx, "paused", open=tx.phase.status == PhaseStatus.OPEN)
        tx.log("paused")


def deadline_on_resume(tx: GameTransaction) -> datetime:
    """The old one if the pause cost little and time is left, or else a whole new phase's."""
    phase, minimum = tx.phase, tx.calendar.minimum(tx.phase.kind)
    short = tx.now - (tx.game.paused_at or tx.now) <= LITTLE
    if (min(LITTLE, minimum) if short else minimum) <= phase.deadline - tx.now <= FURTHEST:
        return phase.deadline
    return tx.calendar.next_deadline(phase.kind, tx.now)


def resume(tx: GameTransaction, deadline: datetime | None = None) -> None:
    tx.require_running()
    if not tx.game.paused_at:
        return
    _unpause(tx)
    if tx.phase.status == PhaseStatus.OPEN:
        _move_deadline(tx, deadline or deadline_on_resume(tx))
    outbox.announce(tx, "resumed")
    tx.log("resumed")


def extend(tx: GameTransaction, deadline: datetime) -> None:
    """Reopens a phase that has closed but has no outcome yet."""
    tx.require_running()
    _move_deadline(tx, deadline)
    outbox.announce(tx, "deadline_moved")
    tx.log("deadline_moved", phase=phase_title(tx.phase), when=tx.when(deadline))


def close_early(tx: GameTransaction, *, excuse_silent: bool = True) -> None:
    """The deadline is now. The phase closes as always, once every source has been fetched."""
    tx.require_running()
    phase = tx.phase
    if phase.status != PhaseStatus.OPEN or not tx.on_time(tx.now, phase):
        raise PlayError("already_closed")
    if excuse_silent:
        book = ledger(tx, phase)
        for seat in tx.living:
            excuse(tx, seat, (debt.slot for debt in book.debts(seat)))
    _unpause(tx)
    phase.deadline = tx.now.replace(microsecond=0)
    phase.announced_at, phase.reminded = phase.announced_at or tx.now, True
    _judge_late_again(tx)
    if tx.settles(phase):  # Otherwise the next phase's letters say so at once.
        outbox.announce(tx, "closed_early")
    tx.log("closed_early", phase=phase_title(phase))


def start_clock_anyway(tx: GameTransaction) -> None:
    """The phase's letters or post are stuck, and the master has told the players himself."""
    tx.require_running()
    if not tx.phase.announced_at:
        start_clock(tx, tx.phase)
        tx.log("clock_started", phase=phase_title(tx.phase))


def settle_post(tx: GameTransaction, post_id: int, *, posted: bool) -> None:
    """A post that was handed to him is either in the thread without its mark, or is to be tried again."""
    post = tx.session.get(Post, post_id)
    if post is None or post.game_id != tx.game.id or post.status not in NOT_SEEN:
        return
    if posted:
        note_posted(tx, post, None)
    else:
        # One attempt is left on record, so that the thread is read before anything is written.
        post.status, post.attempts, post.thread.send_at = Delivery.PENDING, 1, None
        clear_alarm(tx.session, tx.now, tx.game, f"post-{post.id}")
    tx.log("post_settled", posted=posted)


def _unpause(tx: GameTransaction) -> None:
    tx.game.paused_at = None
    clear_alarm(tx.session, tx.now, tx.game, "stopped")
    for phase in tx.round:  # They lie in the future if the machine's clock was wrong.
        phase.starts_at = min(phase.starts_at, tx.now.replace(microsecond=0))


def _move_deadline(tx: GameTransaction, deadline: datetime) -> None:
    if not tx.now < deadline <= tx.now + FURTHEST:
        raise PlayError("bad_deadline", days=FURTHEST.days)
    phase = tx.phase
    phase.deadline, phase.status, phase.confirmed = deadline.replace(microsecond=0), PhaseStatus.OPEN, None
    phase.told_deadline = phase.deadline
    phase.reminded = phase.reminded and reminder_time(tx, phase) - tx.now < LITTLE
    for topic in ("overdue", "waiting"):
        clear_alarm(tx.session, tx.now, tx.game, topic)
    _judge_late_again(tx)


def _judge_late_again(tx: GameTransaction) -> None:
    for message in messages(tx, Status.HELD):
        was_late = message.reason in (Reason.LATE, Reason.LATE_ANSWER, Reason.DEADLINE_MINUTE)
        if was_late and message.phase is tx.phase and not is_late(tx, message):
            judge(tx, message)
