"""Which orders stand in a phase, and who still owes one."""

import json
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any, TypeVarTuple

from sqlalchemy import Select, Text, cast, select
from sqlalchemy.orm import contains_eager

from engine.orders import Debt, Order, Refusal, Sent, Slot
from engine.rules import AnyRules
from engine.standing import Standing, standing
from engine.state import State
from service.play.core.transaction import GameTransaction
from service.store.models import Message, Phase, PhaseStatus, Seat, StoredOrder

Columns = TypeVarTuple("Columns")
Entry = tuple[int, int, str]  # An order's id, its seat's id, and its parts as JSON.


@dataclass(frozen=True)
class Fold:
    """What stands after some orders, with all that this follows from."""

    basis: tuple[AnyRules, State]
    entries: list[Entry]
    standing: Standing


@dataclass(frozen=True)
class Ledger:
    """Loads only the rows that are asked for, since most of a busy phase's orders have been replaced."""

    tx: GameTransaction
    state: State
    entries: list[Entry]  # By their messages' stamps; `standing` counts in the same sequence.
    standing: Standing
    _loaded: dict[int, StoredOrder] = field(default_factory=dict)

    @property
    def rows(self) -> list[StoredOrder]:
        return [self.row(index) for index in range(len(self.entries))]

    def row(self, index: int) -> StoredOrder:
        if index not in self._loaded:
            self._loaded[index] = self.tx.session.get_one(StoredOrder, self.entries[index][0])
        return self._loaded[index]

    def in_slot(self, seat: Seat, slot: Slot) -> StoredOrder | None:
        """The seat's last accepted order in the slot, or his team's. It may be a withdrawal."""
        index = self.standing.last.get(self._place(seat, slot))
        return None if index is None else self.row(index)

    def has_moved(self, seat: Seat, slot: Slot) -> bool:
        """To pass is a move too, but to take back a vote is not."""
        return self._place(seat, slot) in (self.standing.filled if slot.ballot else self.standing.last)

    def refusal(self, row: StoredOrder) -> Refusal | None:
        return self.standing.refusals.get(self._indexes[row.id])

    def accepts(self, row: StoredOrder) -> bool:
        return row.id in self._indexes and not self.refusal(row)

    def stands(self, row: StoredOrder) -> bool:
        return self._indexes.get(row.id) in self.standing_indexes

    @cached_property
    def standing_indexes(self) -> set[int]:
        """The last order of each slot, and the earlier ones of a slot that collects them."""
        held = {id(sent) for sent in self.standing.orders}
        collected = (index for index, sent in enumerate(self.standing.sent) if id(sent) in held)
        return {*self.standing.last.values(), *collected}

    def slots(self, seat: Seat) -> list[Slot]:
        rules = self.tx.rules
        actions = rules.allowed(rules.view(self.state, seat.name))
        return list(dict.fromkeys(action.slot for action in actions if not action.withdraws))

    def debts(self, seat: Seat) -> tuple[Debt, ...]:
        rules = self.tx.rules
        owed = rules.owed(rules.view(self.state, seat.name), self.standing.accepted.get(seat.name, []))
        paid_by_team = (debt for debt in owed if debt.slot.shared)
        paid = [debt for debt in paid_by_team if self._place(seat, debt.slot) in self.standing.filled]
        return tuple(debt for debt in owed if debt not in paid)

    @cached_property
    def _indexes(self) -> dict[int, int]:
        return {entry[0]: index for index, entry in enumerate(self.entries)}

    def _place(self, seat: Seat, slot: Slot) -> tuple[str, str]:
        return self.state.cards[seat.name].side if slot.shared else seat.name, slot.key


def ledger(tx: GameTransaction, phase: Phase) -> Ledger:
    state = tx.load(phase.state)
    if phase.status != PhaseStatus.SETTLED:
        # The master may have removed a player since an earlier phase of this round.
        state = replace(state, alive=tx.state.alive)
    query = select(StoredOrder.id, StoredOrder.seat_id, cast(StoredOrder.parts, Text))
    entries: list[Any] = list(map(tuple, tx.session.execute(_of_phase(query, tx, phase)).all()))
    return Ledger(tx, state, entries, _fold(tx, phase, state, entries))


def orders_of(tx: GameTransaction, phase: Phase | None) -> list[StoredOrder]:
    """With no phase: the orders that wait for theirs to open."""
    query = _of_phase(select(StoredOrder), tx, phase)
    return list(tx.session.scalars(query.options(contains_eager(StoredOrder.message))))


def _of_phase(query: Select[*Columns], tx: GameTransaction, phase: Phase | None) -> Select[*Columns]:
    return (
        query.join(StoredOrder.message)
        .where(StoredOrder.game_id == tx.game.id, ~StoredOrder.void)
        .where(StoredOrder.phase_id == (phase and phase.id))
        .order_by(Message.stamp, Message.id, StoredOrder.id)
    )


def _fold(tx: GameTransaction, phase: Phase, state: State, entries: list[Entry]) -> Standing:
    """Goes on from the phase's last fold if the orders begin as they did then, so each is judged once."""
    memory, basis = _last_fold(tx.game.secret, phase.id), (tx.rules, state)
    last = memory.get("fold")
    if not last or last.basis != basis or entries[: len(last.entries)] != last.entries:
        last = Fold(basis, [], Standing())
    if added := entries[len(last.entries) :]:
        names = {seat.id: seat.name for seat in tx.game.seats}
        sent = [Sent(names[seat_id], Order.from_list(json.loads(parts))) for _, seat_id, parts in added]
        last = Fold(basis, entries, standing(tx.rules, state, [*last.standing.sent, *sent], last.standing))
        memory["fold"] = last
    return last.standing


@lru_cache(maxsize=256)
def _last_fold(_game: str, _phase_id: int) -> dict[str, Fold]:
    return {}
