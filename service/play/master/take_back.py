"""Takes back the last outcome. It stays in the history, and those who were told get a correction."""

from datetime import datetime

from sqlalchemy import select, update

from service.play.core.errors import PlayError
from service.play.core.transaction import GameTransaction, phase_title
from service.play.outgoing import outbox
from service.play.outgoing.alarms import clear_alarm
from service.store.models import (
    Delivery,
    GameStatus,
    Letter,
    LetterKind,
    Phase,
    PhaseStatus,
    Post,
    StoredOrder,
)
from service.texts.render import phrase, render


def last_settled(tx: GameTransaction) -> Phase | None:
    """Only the latest outcome can be taken back, so there is none while it awaits its replacement."""
    latest = next((phase for phase in reversed(tx.game.phases) if phase.outcomes), None)
    return latest if latest and latest.outcome else None


def take_back(tx: GameTransaction, why: str = "") -> None:
    """The round awaits his confirmation again. Orders sent since then wait for their phase to reopen."""
    phase = last_settled(tx)
    if phase is None or phase.outcome is None:
        raise PlayError("nothing_to_take_back")
    outcome, phases = phase.outcome, tx.game.phases
    told = {*tx.load(phase.state).alive, *tx.load(outcome.state).alive, *tx.state.alive}
    later = [other.id for other in phases[phases.index(phase) + 1 :]]
    _withdraw_outbox(tx, outcome.published_at)
    session = tx.session
    session.execute(
        update(StoredOrder).where(StoredOrder.phase_id.in_(later)).values(phase_id=None, void=False)
    )

    outcome.taken_back_at, phase.confirmed = tx.now, None
    for other in reversed(phases):
        if other.outcome:
            break
        other.status = PhaseStatus.VOID if other.id in later else PhaseStatus.CLOSED
    was_over, tx.game.status = tx.game.status == GameStatus.FINISHED, GameStatus.RUNNING
    for topic in ("overdue", "waiting"):
        clear_alarm(session, tx.now, tx.game, topic)

    text = phrase("notices", "taken_back", phase=phase_title(phase), why=why.strip())
    outbox.post(tx, "notice", render("forum/notice.html", text=text))
    for seat in tx.game.seats:
        if was_over or seat.name in told:
            outbox.write(tx, seat, LetterKind.NOTICE, text)
    tx.log("taken_back", phase=phase_title(phase))


def _withdraw_outbox(tx: GameTransaction, since: datetime) -> None:
    """What has not left yet must not."""
    outcomes = Letter.kind.in_((LetterKind.OPENING, LetterKind.RESULT, LetterKind.REMINDER))
    unsent = (Letter.game_id == tx.game.id, Letter.status == Delivery.PENDING, Letter.created_at >= since)
    tx.session.execute(update(Letter).where(*unsent, outcomes).values(status=Delivery.DROPPED))
    posts = select(Post).where(
        Post.game_id == tx.game.id, Post.status.in_(outbox.UNSENT), Post.created_at >= since
    )
    for post in tx.session.scalars(posts).all():
        post.status = Delivery.DROPPED
        clear_alarm(tx.session, tx.now, tx.game, f"post-{post.id}")
