"""Takes back the last outcome. It stays in the history, and those who were told get a correction."""

from datetime import datetime

from sqlalchemy import select, update

from engine.events import EVERYONE, MASTER, Audience
from engine.orders import DECIDE
from service.play.core.errors import PlayError
from service.play.core.transaction import GameTransaction, phase_title
from service.play.flow.forecast import told_to
from service.play.outgoing import outbox
from service.play.outgoing.alarms import clear_alarm
from service.store.json_columns import load_acts, load_records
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
    after = phases[phases.index(phase) + 1 :]
    later = [other.id for other in after]
    undone = load_records([event for other in after for event in other.interventions])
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

    text = phrase(
        "notices",
        "taken_back",
        phase=phase_title(phase),
        why=why.strip(),
        replayed=len(after) > 1 and phase_title(after[0]),
        undone=told_to(tx, undone, EVERYONE),
    )
    outbox.post(tx, "notice", render("forum/notice.html", text=text))
    for seat in tx.game.seats:
        if was_over or seat.name in told:
            lines = told_to(tx, undone, Audience("seat", seat.name))
            own = phrase("notices", "undone_for_you", lines=lines) if lines else ""
            outbox.write(tx, seat, LetterKind.NOTICE, f"{text}\n\n{own}".strip())
    tx.log("taken_back", phase=phase_title(phase))
    for other in after:
        _log_undone(tx, other)


def _log_undone(tx: GameTransaction, phase: Phase) -> None:
    tx.log("replayed", phase=phase_title(phase))
    rulings = [record for record in load_records(phase.interventions) if record.audience == MASTER]
    corrections = [tx.narrator.act(act) for act in load_acts(phase.acts) if act.kind != DECIDE]
    for words in (*tx.narrator.events(rulings), *corrections):
        tx.log("undone", act=words)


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
