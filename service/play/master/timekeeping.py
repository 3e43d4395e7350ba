"""The master pauses a game, and moves its deadline."""

from datetime import datetime, timedelta

from service.play.core.errors import PlayError
from service.play.core.transaction import GameTransaction, phase_title
from service.play.flow.deadlines import FURTHEST, move_deadline
from service.play.flow.tick import start_clock
from service.play.intake.lateness import judge_late_again
from service.play.outgoing import outbox
from service.play.outgoing.alarms import clear_alarm
from service.play.outgoing.own_posts import NOT_SEEN, note_posted
from service.store.models import Delivery, PhaseStatus, Post
from service.texts.render import phrase, render

LITTLE = timedelta(minutes=30)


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
    earlier = deadline < tx.phase.deadline
    _move_deadline(tx, deadline)
    outbox.announce(tx, "deadline_moved", earlier=earlier)
    tx.log("deadline_moved", phase=phase_title(tx.phase), when=tx.when(deadline))


def close_early(tx: GameTransaction, *, excuse_silent: bool = True, keep_schedule: bool = True) -> None:
    """The deadline is now. The phase closes as always, once every source has been fetched.

    With `keep_schedule` the next phase opens early and ends when it would have.
    """
    tx.require_running()
    phase = tx.phase
    if phase.status != PhaseStatus.OPEN or not tx.on_time(tx.now, phase):
        raise PlayError("already_closed")
    _unpause(tx)
    move_deadline(tx, tx.now)
    phase.spare_silent = excuse_silent
    phase.planned_deadline = phase.planned_deadline if keep_schedule else None
    phase.announced_at, phase.reminded = phase.announced_at or tx.now, True
    judge_late_again(tx)
    if tx.settles(phase):
        outbox.announce(tx, "closed_early")
    else:  # The next phase's letters will say so.
        outbox.post(tx, "notice", render("forum/notice.html", text=phrase("notices", "closed_early")))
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
        phase.announced_at = phase.announced_at and min(phase.announced_at, tx.now)


def _move_deadline(tx: GameTransaction, deadline: datetime) -> None:
    if not tx.now < deadline <= tx.now + FURTHEST:
        raise PlayError("bad_deadline", days=FURTHEST.days)
    move_deadline(tx, deadline)
    judge_late_again(tx)
