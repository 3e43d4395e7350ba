"""Tells a player what was understood and what now stands. It is built from his own view alone."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from sqlalchemy import Text, cast, func, select

from engine.orders import Order, Refusal, Slot
from service.play.core.transaction import GameTransaction, phase_title
from service.play.orders.ledger import Ledger, ledger
from service.play.outgoing import outbox
from service.store.models import LetterKind, Message, Seat, StoredOrder
from service.texts.render import phrase


def said(tx: GameTransaction, row: StoredOrder) -> str:
    return tx.narrator.order(Order.from_list(row.parts))


def what_stands(tx: GameTransaction, seat: Seat) -> str:
    entries = []
    if tx.running and tx.may_move(seat):
        book = ledger(tx, tx.phase)
        entries = [_entry(tx, book, seat, slot) for slot in book.slots(seat)]
    waiting = [tx.narrator.order(order) for order in _waiting(tx, seat).values()]
    return phrase("mail/replies", "stands", entries=entries, waiting=waiting)


def standing_order(tx: GameTransaction, seat: Seat, slot: Slot) -> Order | None:
    """In the present phase. A withdrawal leaves none."""
    row = ledger(tx, tx.phase).in_slot(seat, slot) if tx.running else None
    return Order.from_list(row.parts) if row and not tx.rules.actions[row.parts[0]].withdraws else None


def orders_in_force(tx: GameTransaction, seat: Seat) -> list[Order]:
    """Those that stand now, and those that wait for the next phase."""
    slots = ledger(tx, tx.phase).slots(seat) if tx.running else []
    orders = (*(standing_order(tx, seat, slot) for slot in slots), *_waiting(tx, seat).values())
    return [order for order in orders if order and not tx.rules.actions[order.action].withdraws]


def verdicts(tx: GameTransaction, rows: Sequence[StoredOrder]) -> list[str]:
    books = {phase.id: ledger(tx, phase) for phase in tx.round if any(r.phase_id == phase.id for r in rows)}
    return [_verdict(tx, row, books.get(row.phase_id or 0)) for row in rows]


def all_accepted(tx: GameTransaction, rows: Sequence[StoredOrder]) -> bool:
    book = ledger(tx, tx.phase)
    return all(book.accepts(row) for row in rows)


@contextmanager
def telling_partners(
    tx: GameTransaction, *, by_master: bool = False, told: Seat | None = None
) -> Iterator[None]:
    """If what is done inside changes a team's order, the team hears of it. `told` gets a receipt instead."""
    before = _team_orders(tx)
    yield
    after = _team_orders(tx)
    for seat, slot in {**before, **after}:
        old, new = before.get((seat, slot)), after.get((seat, slot))
        sender, order = new or (None, None)
        knows = seat is told or (sender == seat.name and not by_master)
        if (old and old[1]) != order and not knows:
            text = phrase("mail/replies", "partner", sender=sender, order=order, by_master=by_master)
            outbox.write(tx, seat, LetterKind.PARTNER, text, topic=phase_title(tx.phase))


def refusal_of(tx: GameTransaction, row: StoredOrder) -> Refusal | None:
    phase = next((phase for phase in tx.round if phase.id == row.phase_id), None)
    return (
        ledger(tx, phase).refusal(row) if phase else _refusal_ahead(tx, row.seat, Order.from_list(row.parts))
    )


def _waiting(tx: GameTransaction, seat: Seat) -> dict[Slot, Order]:
    """His or his team's last acceptable order in each slot of a phase that has not opened."""
    return {slot: order for slot, (_, order) in _last_ahead(tx, seat, _sent_ahead(tx)).items()}


def _sent_ahead(tx: GameTransaction) -> list[tuple[Seat, Order]]:
    """The latest first, without repeats."""
    parts = cast(StoredOrder.parts, Text)
    query = (
        select(StoredOrder.seat_id, parts)
        .join(StoredOrder.message)
        .where(StoredOrder.game_id == tx.game.id, StoredOrder.phase_id.is_(None), ~StoredOrder.void)
        .group_by(StoredOrder.seat_id, parts)
        .order_by(func.max(Message.stamp).desc(), func.max(Message.id).desc())
    )
    seats = {seat.id: seat for seat in tx.game.seats}
    return [
        (seats[seat_id], Order.from_list(json.loads(text))) for seat_id, text in tx.session.execute(query)
    ]


def _last_ahead(
    tx: GameTransaction, seat: Seat, sent: Sequence[tuple[Seat, Order]]
) -> dict[Slot, tuple[Seat, Order]]:
    cards, last = tx.state.cards, dict[Slot, tuple[Seat, Order]]()
    for sender, order in sent:
        slot = tx.slot(order)
        teams = slot.shared and tx.plays(sender) and cards[sender.name].side == cards[seat.name].side
        if (
            slot not in last
            and (sender is seat or (teams and tx.plays(seat)))
            and not _refusal_ahead(tx, sender, order)
        ):
            last[slot] = sender, order
    return last


def _entry(tx: GameTransaction, book: Ledger, seat: Seat, slot: Slot) -> tuple[str, str | None, int, bool]:
    """The slot's name, its order, how many it holds if it collects them, and whether it is the team's."""
    collected = len(book.standing.filled.get((seat.name, slot.key), ())) if slot.collects else 0
    return tx.narrator.slot(slot.key), _filling(tx, book.in_slot(seat, slot)), collected, slot.shared


def _filling(tx: GameTransaction, row: StoredOrder | None) -> str | None:
    """A withdrawn vote leaves its slot empty, and he must not think otherwise."""
    action = row and tx.rules.actions[row.parts[0]]
    return said(tx, row) if row and action and not (action.withdraws and action.slot.ballot) else None


def _team_orders(tx: GameTransaction) -> dict[tuple[Seat, str], tuple[str, str]]:
    if not tx.running:
        return {}
    shared = {action.slot for action in tx.rules.actions.values() if action.slot.shared}
    book = ledger(tx, tx.phase)
    sent = [(sender, order) for sender, order in _sent_ahead(tx) if tx.slot(order).shared]
    ahead = {
        (seat, slot.key): (sender.name, tx.narrator.order(order))
        for seat in tx.living
        for slot, (sender, order) in _last_ahead(tx, seat, sent).items()
    }
    return ahead | {
        (seat, slot.key): (row.seat.name, said(tx, row))
        for seat in tx.living
        for slot in shared
        if (row := book.in_slot(seat, slot))
    }


def _verdict(tx: GameTransaction, row: StoredOrder, book: Ledger | None) -> str:
    order = Order.from_list(row.parts)
    slot, words = tx.slot(order), said(tx, row)
    if refusal := book.refusal(row) if book else _refusal_ahead(tx, row.seat, order):
        return phrase("mail/replies", "refused", order=words, why=tx.narrator.refusal(refusal))
    if book:
        last = None if slot.collects else book.in_slot(row.seat, slot)
        return phrase(
            "mail/replies", "superseded" if last and last.parts != row.parts else "accepted", order=words
        )
    if not slot.collects and _waiting(tx, row.seat).get(slot, order) != order:
        return phrase("mail/replies", "superseded", order=words)
    kinds = tx.rules.actions[order.action].phases
    kind = next((kind for kind in kinds if kind != tx.state.phase.kind), kinds[0])
    return phrase("mail/replies", "waiting", order=words, kind=kind)


def _refusal_ahead(tx: GameTransaction, seat: Seat, order: Order) -> Refusal | None:
    """What can already be said against an order for a phase that has not opened."""
    rules, state = tx.rules, tx.state
    if state.phase.kind not in rules.settling and state.phase.kind not in rules.actions[order.action].phases:
        state = rules.advance(state)
    elif rules.actions[order.action] in rules.repertoire(state.cards[seat.name]):
        return None
    return rules.refusal(rules.view(state, seat.name), order)
