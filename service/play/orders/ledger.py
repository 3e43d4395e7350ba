"""Which orders stand in a phase, and who still owes one."""

from dataclasses import dataclass, replace

from sqlalchemy import select
from sqlalchemy.orm import contains_eager

from engine.orders import Debt, Order, Refusal, Sent, Slot
from engine.standing import Standing, standing
from engine.state import State
from service.play.core.transaction import GameTransaction
from service.store.models import Message, Phase, PhaseStatus, Seat, StoredOrder


@dataclass(frozen=True)
class Ledger:
    tx: GameTransaction
    state: State
    rows: list[StoredOrder]  # By their messages' stamps.
    standing: Standing

    def in_slot(self, seat: Seat, slot: Slot) -> StoredOrder | None:
        """The seat's last accepted order in the slot, or his team's. It may be a withdrawal."""
        owner = self.state.cards[seat.name].side if slot.shared else seat.name
        index = self.standing.last.get((owner, slot.key))
        return None if index is None else self.rows[index]

    def refusal(self, row: StoredOrder) -> Refusal | None:
        return self.standing.refusals.get(self.rows.index(row))

    def slots(self, seat: Seat) -> list[Slot]:
        rules = self.tx.rules
        actions = rules.allowed(rules.view(self.state, seat.name))
        return list(dict.fromkeys(action.slot for action in actions if not action.withdraws))

    def debts(self, seat: Seat) -> tuple[Debt, ...]:
        rules = self.tx.rules
        return rules.owed(rules.view(self.state, seat.name), self.standing.accepted.get(seat.name, []))


def ledger(tx: GameTransaction, phase: Phase) -> Ledger:
    state = tx.load(phase.state)
    if phase.status != PhaseStatus.SETTLED:
        # The master may have removed a player since an earlier phase of this round.
        state = replace(state, alive=tx.state.alive)
    rows = orders_of(tx, phase)
    names = {seat.id: seat.name for seat in tx.game.seats}
    sent = [Sent(names[row.seat_id], Order.from_list(row.parts)) for row in rows]
    return Ledger(tx, state, rows, standing(tx.rules, state, sent))


def orders_of(tx: GameTransaction, phase: Phase | None) -> list[StoredOrder]:
    """With no phase: the orders that wait for theirs to open."""
    query = (
        select(StoredOrder)
        .join(StoredOrder.message)
        .options(contains_eager(StoredOrder.message))
        .where(StoredOrder.game_id == tx.game.id, ~StoredOrder.void)
        .where(StoredOrder.phase_id == (phase and phase.id))
        .order_by(Message.stamp, Message.id, StoredOrder.id)
    )
    return list(tx.session.scalars(query))
