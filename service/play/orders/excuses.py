"""No own goal and no miss for a slot that is empty through no fault of the player's."""

from collections.abc import Iterable
from datetime import timedelta

from sqlalchemy import select

from engine.orders import EXCUSE, Act, Order, Slot
from service.play.core.transaction import GameTransaction
from service.play.orders.held import may_fill
from service.play.orders.ledger import ledger
from service.store.json_columns import dump_acts, load_acts
from service.store.models import Delivery, Letter, LetterKind, Phase, PhaseStatus, Seat, StoredOrder

CORRECTIONS = (LetterKind.RECEIPT, LetterKind.QUESTION, LetterKind.NO_ORDER)
FOR_CLOSING = "for_closing"  # Marks a stored excuse that lapses if the phase is reopened.
TIME_TO_MEND = timedelta(minutes=2)


def excuse(tx: GameTransaction, seat: Seat, slots: Iterable[Slot], *, for_closing: bool = False) -> None:
    """For this round. A slot that the rules never punish needs no excuse."""
    views = (tx.rules.view(tx.load(phase.state), seat.name) for phase in tx.round)
    punished = {debt.slot for view in views for debt in tx.rules.owed(view, ()) if debt.mandatory}
    due = [slot for slot in slots if slot in punished and not is_excused(tx.round, seat, slot)]
    excuses = dump_acts(Act(EXCUSE, seat.name, slot.key) for slot in dict.fromkeys(due))
    tx.phase.acts = [*tx.phase.acts, *({**act, FOR_CLOSING: True} if for_closing else act for act in excuses)]


def withdraw_closing_excuses(phase: Phase) -> None:
    """They were given because time had run out, and now there is more."""
    phase.acts = [act for act in phase.acts if not act.get(FOR_CLOSING)]


def is_excused(phases: Iterable[Phase], seat: Seat, slot: Slot) -> bool:
    acts = (act for phase in phases for act in load_acts(phase.acts))
    return any(act.kind == EXCUSE and act.seat in (seat.name, None) and act.value == slot.key for act in acts)


def excuse_phase(tx: GameTransaction, seat: Seat) -> None:
    """For whatever he might leave undone in the open phase."""
    if tx.running and tx.phase.status == PhaseStatus.OPEN and tx.plays(seat):
        excuse(tx, seat, ledger(tx, tx.phase).slots(seat))


def excuse_newcomer(tx: GameTransaction, seat: Seat) -> None:
    """For the whole round in which he takes over the seat, its closed phases too."""
    if tx.running and tx.plays(seat):
        excuse(tx, seat, [slot for phase in tx.round for slot in ledger(tx, phase).slots(seat)])


def excuse_if_never_told(tx: GameTransaction, undelivered: Letter) -> None:
    if undelivered.opens_phase and undelivered.seat and undelivered.phase is tx.phase:
        excuse_phase(tx, undelivered.seat)


def excuse_if_target_was_removed(tx: GameTransaction, seat: Seat, rows: Iterable[StoredOrder]) -> None:
    """An order that was on its way, or under review, when the master removed the player whom it names."""
    if not any(phase.interventions for phase in tx.round):
        return
    outcomes = [phase.outcome.state for phase in tx.game.phases if phase.outcome]
    removed = set(tx.load((outcomes or [tx.game.deal])[-1]).alive) - set(tx.state.alive)
    orders = (Order.from_list(row.parts) for row in rows if row.phase_id)
    excuse(tx, seat, [tx.slot(order) for order in orders if removed & set(order.args)])


def excuse_at_closing(tx: GameTransaction) -> None:
    """Those who had too little time, and those who wrote in time and never learnt that it would not do."""
    phase, book = tx.phase, ledger(tx, tx.phase)
    given = phase.deadline - (phase.announced_at or phase.deadline)
    if not tx.calendar.is_enough(phase.kind, given) if phase.spare_silent is None else phase.spare_silent:
        for seat in tx.living:
            excuse(tx, seat, (debt.slot for debt in book.debts(seat)), for_closing=True)
    unsent = select(Letter).where(
        Letter.phase_id == phase.id, Letter.status == Delivery.PENDING, Letter.kind.in_(CORRECTIONS)
    )
    for letter in tx.session.scalars(unsent).all():
        if letter.seat and letter.answers and letter.answers.stamp < phase.deadline - TIME_TO_MEND:
            owed = (debt.slot for debt in book.debts(letter.seat) if may_fill(tx, letter.answers, debt.slot))
            excuse(tx, letter.seat, owed, for_closing=True)
