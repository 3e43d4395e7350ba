"""Opens a phase, and closes it."""

import logging
from collections.abc import Collection
from datetime import datetime
from itertools import groupby

from sqlalchemy import select, update

from engine.state import State
from service.play.core.transaction import GameTransaction, phase_title
from service.play.flow.deadlines import planned_start_after
from service.play.flow.tally import post_tally
from service.play.orders.after_restore import offer_kept_messages
from service.play.orders.excuses import excuse_at_closing
from service.play.orders.ledger import orders_of
from service.play.orders.receipts import telling_partners, verdicts, what_stands
from service.play.outgoing import outbox
from service.play.outgoing.alarms import alert, clear_alarm
from service.store.models import Delivery, Letter, LetterKind, Message, Phase, PhaseStatus, Purpose
from service.texts.render import phrase, render

log = logging.getLogger(__name__)


def add_phase(tx: GameTransaction, state: State, starts_at: datetime, deadline: datetime) -> Phase:
    phase = Phase(
        kind=state.phase.kind,
        number=state.phase.number,
        state=tx.rules.dump(state),
        starts_at=starts_at,
        deadline=deadline,
        review_seconds=round(tx.calendar.review.total_seconds()),
    )
    tx.game.all_phases.append(phase)
    tx.session.flush()
    # It takes over the messages of its own self before a take-back, or those from before the start.
    same = [p.id for p in tx.game.all_phases if (p.kind, p.number) == (phase.kind, phase.number)][:-1]
    before_start = (Message.game_id == tx.game.id) & Message.phase_id.is_(None) & Message.private
    if same or len(tx.game.all_phases) == 1:
        inherited = Message.phase_id.in_(same) if same else before_start
        for message in tx.session.scalars(select(Message).where(inherited)):
            message.phase = phase
    return phase


def cause_of(tx: GameTransaction, phase: Phase) -> str:
    """Names this opening of the phase; one that follows a taken-back morning is another."""
    return f"phase-{tx.game.all_phases.index(phase)}"


def invitation(tx: GameTransaction, state: State, name: str, told: Collection[str] = ()) -> str:
    """What a player is told at the start of a phase, less what the same letter has already `told`."""
    view = tx.rules.view(state, name)
    actions = [action for action in tx.rules.allowed(view) if not action.withdraws]
    return render(
        "mail/invitation.j2",
        title=phase_title(state.phase),
        kind=state.phase.kind,
        status=[line for line in tx.narrator.status(view) if line not in told],
        may_act=bool(actions),
        examples=tx.narrator.examples(view, actions) if actions else [],
        mandatory=any(debt.mandatory for debt in tx.rules.owed(view, ())),
        ballot=any(action.slot.ballot for action in actions),
        in_thread=any(action.in_thread for action in actions) and not view.muted,
        missed_vote=tx.rules.missed_vote,
        all_awaited=tx.options.close_when_all_moved
        and not any(action.slot.ballot for action in actions)
        and any(action.withdraws for action in tx.rules.allowed(view)),
        places=tx.options.votes_in,
        mark=phrase("common", "vote_mark", options=tx.options),
        thread=tx.thread(Purpose.VOTES).url or f"{tx.url}/g/{tx.game.slug}",
    )


def admit_waiting_orders(tx: GameTransaction) -> None:
    """Orders that were sent ahead join their phase, and are checked again."""
    offer_kept_messages(tx)
    phase = tx.phase
    rows = [row for row in orders_of(tx, None) if phase.kind in tx.rules.actions[row.parts[0]].phases]
    if not rows:
        return
    with telling_partners(tx):
        for row in rows:
            row.phase_id = phase.id
        tx.session.flush()
    for seat, own in groupby(sorted(rows, key=lambda row: row.seat_id), key=lambda row: row.seat):
        if tx.plays(seat):
            text = phrase("mail/replies", "checked_again", lines=verdicts(tx, list(own)))
            text = f"{text}\n\n{what_stands(tx, seat)}"
            outbox.write(tx, seat, LetterKind.RECEIPT, text, cause=cause_of(tx, phase))


def close_phase(tx: GameTransaction) -> None:
    phase = tx.phase
    phase.status = PhaseStatus.CLOSED
    log.info("game %d: %s %d closed", tx.game.id, phase.kind, phase.number)
    clear_alarm(tx.session, tx.now, tx.game, "waiting")
    excuse_at_closing(tx)
    unsent = update(Letter).where(Letter.phase_id == phase.id, Letter.status == Delivery.PENDING)
    tx.session.execute(unsent.where(Letter.kind == LetterKind.REMINDER).values(status=Delivery.DROPPED))
    # Postponed news of what stands would arrive in another phase, and mislead.
    postponed = unsent.where(
        Letter.kind.in_((LetterKind.RECEIPT, LetterKind.PARTNER)), Letter.send_at > tx.now
    )
    tx.session.execute(postponed.values(status=Delivery.KEPT))
    if not tx.settles(phase):
        _open_next(tx, phase)
    elif not on_autopilot(tx):
        text = phrase("alarms", "to_review", phase=phase_title(phase), when=tx.when(tx.due(phase)))
        alert(tx.session, tx.now, tx.game, text)
    if tx.options.post_votes:
        post_tally(tx, phase, cause=None if tx.settles(phase) else cause_of(tx, phase))


def on_autopilot(tx: GameTransaction) -> bool:
    """Never in a round that may have a manual order: a delay would show that one came."""
    kinds = {phase.kind for phase in tx.round}
    manual = (action for action in tx.rules.actions.values() if "manual" in action.effects)
    return tx.options.autopilot and not any(kinds.intersection(action.phases) for action in manual)


def _open_next(tx: GameTransaction, closed: Phase) -> None:
    state, cutoff = tx.rules.advance(tx.state), tx.cutoff(closed)
    deadline = tx.calendar.next_deadline(state.phase.kind, tx.now, planned_start_after(tx, closed))
    phase = add_phase(tx, state, cutoff, deadline)
    after_deadline = (Message.phase_id == closed.id, Message.stamp >= cutoff)
    tx.session.execute(update(Message).where(*after_deadline).values(phase_id=phase.id))
    for seat in tx.living:
        text = invitation(tx, state, seat.name)
        if closed.spare_silent is not None:
            text = f"{phrase('notices', 'cut_short', phase=phase_title(closed))}\n\n{text}"
        outbox.write(tx, seat, LetterKind.OPENING, text, cause=cause_of(tx, phase), opens_phase=True)
    admit_waiting_orders(tx)
