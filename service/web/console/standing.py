"""What became of each order, as the ledger has it."""

from dataclasses import dataclass, field
from typing import Literal

from engine.orders import Order
from service.play.core.transaction import GameTransaction
from service.play.orders.ledger import Ledger, ledger, orders_of
from service.play.orders.receipts import said
from service.store.models import Phase, Seat, StoredOrder


@dataclass(frozen=True)
class JudgedOrder:
    row: StoredOrder
    words: str
    status: Literal["stands", "replaced", "refused", "waiting", "void"]
    why: str = ""  # The rules' reason for a refusal.


@dataclass
class JudgedOrders:
    """Keeps each phase's ledger for the length of a page."""

    tx: GameTransaction
    _books: dict[int, Ledger] = field(default_factory=dict)

    def of(self, row: StoredOrder) -> JudgedOrder:
        words = said(self.tx, row)
        if row.void:
            return JudgedOrder(row, words, "void")
        if row.phase_id is None:
            return JudgedOrder(row, words, "waiting")
        book = self._book(row.phase_id)
        if refusal := book.refusal(row):
            return JudgedOrder(row, words, "refused", self.tx.narrator.refusal(refusal))
        return JudgedOrder(row, words, "stands" if book.stands(row) else "replaced")

    def by_seat(self, phase: Phase | None) -> dict[Seat, list[JudgedOrder]]:
        """The standing orders, and each refused one that was its sender's last word in that slot."""
        if phase:
            book = self._book(phase.id)
            last_word = {
                (sent.sender, self.tx.slot(sent.order)): at for at, sent in enumerate(book.standing.sent)
            }
            refused = book.standing.refusals.keys() & last_word.values()
            rows = [book.row(index) for index in sorted(book.standing_indexes | refused)]
        else:
            waiting = orders_of(self.tx, None)
            rows = list(
                {(row.seat, self.tx.slot(Order.from_list(row.parts))): row for row in waiting}.values()
            )
        shown = list(map(self.of, rows))
        seats = {seat: [judged for judged in shown if judged.row.seat is seat] for seat in self.tx.game.seats}
        return {seat: judged_orders for seat, judged_orders in seats.items() if judged_orders}

    def _book(self, phase_id: int) -> Ledger:
        if phase_id not in self._books:
            self._books[phase_id] = ledger(self.tx, self.tx.session.get_one(Phase, phase_id))
        return self._books[phase_id]
