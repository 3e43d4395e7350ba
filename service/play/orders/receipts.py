"""Tells a player what was understood and what now stands. It is built from his own view alone."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from engine.orders import Order, Refusal
from service.play.core.transaction import GameTransaction, phase_title
from service.play.orders.ledger import Ledger, ledger, orders_of
from service.play.outgoing import outbox
from service.store.models import LetterKind, Seat, StoredOrder
from service.texts.render import phrase


def said(tx: GameTransaction, row: StoredOrder) -> str:
    return tx.narrator.order(Order.from_list(row.parts))


def what_stands(tx: GameTransaction, seat: Seat) -> str:
    entries = []
    if tx.running and tx.plays(seat):
        book = ledger(tx, tx.phase)
        entries = [
            (tx.narrator.slot(slot.key), _filling(tx, book.in_slot(seat, slot))) for slot in book.slots(seat)
        ]
    waiting = {
        tx.slot(Order.from_list(row.parts)): said(tx, row)
        for row in orders_of(tx, None)
        if row.seat is seat and not _refusal_ahead(tx, row)
    }
    return phrase("mail/replies", "stands", entries=entries, waiting=list(waiting.values()))


def verdicts(tx: GameTransaction, rows: Sequence[StoredOrder]) -> list[str]:
    books = {phase.id: ledger(tx, phase) for phase in tx.round if any(r.phase_id == phase.id for r in rows)}
    return [_verdict(tx, row, books.get(row.phase_id or 0)) for row in rows]


def all_accepted(tx: GameTransaction, rows: Sequence[StoredOrder]) -> bool:
    book = ledger(tx, tx.phase)
    return all(row in book.rows and not book.refusal(row) for row in rows)


@contextmanager
def telling_partners(tx: GameTransaction) -> Iterator[None]:
    """If what is done inside changes a team's order, the rest of the team hears of it."""
    before = _team_orders(tx)
    yield
    after = _team_orders(tx)
    for seat, slot in {**before, **after}:
        old, new = before.get((seat, slot)), after.get((seat, slot))
        if (old and old[1]) != (new and new[1]) and not (new and new[0] == seat.name):
            sender, order = new or (None, None)
            text = phrase("mail/replies", "partner", sender=sender, order=order)
            outbox.write(tx, seat, LetterKind.PARTNER, text, topic=phase_title(tx.phase))


def _filling(tx: GameTransaction, row: StoredOrder | None) -> str | None:
    """A withdrawn vote leaves its slot empty, and he must not think otherwise."""
    action = row and tx.rules.actions[row.parts[0]]
    return said(tx, row) if row and action and not (action.withdraws and action.slot.ballot) else None


def _team_orders(tx: GameTransaction) -> dict[tuple[Seat, str], tuple[str, str]]:
    if not tx.running:
        return {}
    shared = {action.slot for action in tx.rules.actions.values() if action.slot.shared}
    book = ledger(tx, tx.phase)
    return {
        (seat, slot.key): (row.seat.name, said(tx, row))
        for seat in tx.living
        for slot in shared
        if (row := book.in_slot(seat, slot))
    }


def _verdict(tx: GameTransaction, row: StoredOrder, book: Ledger | None) -> str:
    refusal = book.refusal(row) if book else _refusal_ahead(tx, row)
    if refusal:
        return phrase("mail/replies", "refused", order=said(tx, row), why=tx.narrator.refusal(refusal))
    kind = tx.rules.actions[row.parts[0]].phases[0]
    return phrase("mail/replies", "accepted" if book else "waiting", order=said(tx, row), kind=kind)


def _refusal_ahead(tx: GameTransaction, row: StoredOrder) -> Refusal | None:
    """What can already be said against an order for a phase that has not opened."""
    rules, state, order = tx.rules, tx.state, Order.from_list(row.parts)
    if state.phase.kind not in rules.settling and state.phase.kind not in rules.actions[order.action].phases:
        state = rules.advance(state)
    elif rules.actions[order.action] in rules.repertoire(state.cards[row.seat.name]):
        return None
    return rules.refusal(rules.view(state, row.seat.name), order)
