"""One reminder a phase, and only to those who still owe something."""

from engine.orders import Debt
from service.play.core.transaction import GameTransaction
from service.play.flow.phases import cause_of
from service.play.flow.tally import ballot_slot
from service.play.orders.excuses import is_excused
from service.play.orders.held import may_fill, open_doubts
from service.play.orders.ledger import ledger
from service.play.outgoing import outbox
from service.store.models import LetterKind, Seat
from service.texts.render import phrase


def debts(tx: GameTransaction) -> dict[Seat, list[Debt]]:
    """A message of his own that awaits review may be the order, so it pays the debt for now."""
    book = ledger(tx, tx.phase)
    held = [message for message in open_doubts(tx) if message.proof]
    owed = {
        seat: [
            debt
            for debt in book.debts(seat)
            if not any(message.seat is seat and may_fill(tx, message, debt.slot) for message in held)
        ]
        for seat in tx.movers
    }
    return {seat: own for seat, own in owed.items() if own}


def awaited(tx: GameTransaction) -> dict[Seat, list[Debt]]:
    """For the master: the debts, and every other move that may still be made."""
    book, owed = ledger(tx, tx.phase), debts(tx)
    held = [message for message in open_doubts(tx) if message.proof]
    awaits_passes = tx.options.close_when_all_moved and not ballot_slot(tx, tx.phase)
    moves = {}
    for seat in tx.movers:
        own = owed.get(seat, [])
        actions = tx.rules.allowed(tx.view(seat))
        slots = (a.slot for a in actions if awaits_passes or not a.withdraws)
        optional = [
            Debt(slot, mandatory=False)
            for slot in dict.fromkeys(slots)
            if not book.has_moved(seat, slot)
            and slot not in (debt.slot for debt in own)
            and not any(message.seat is seat and may_fill(tx, message, slot) for message in held)
        ]
        if own or optional:
            moves[seat] = own + optional
    return moves


def remind(tx: GameTransaction) -> None:
    tx.phase.reminded = True
    for seat, own in debts(tx).items():
        view, slots = tx.view(seat), [debt.slot for debt in own]
        actions = [
            action for action in tx.rules.allowed(view) if action.slot in slots and not action.withdraws
        ]
        binding = [d.slot for d in own if d.mandatory and not is_excused(tx.round, seat, d.slot)]
        text = phrase(
            "mail/replies",
            "reminder",
            mandatory=bool(binding),
            ballot=any(slot.ballot for slot in binding),
            missed_vote=tx.rules.missed_vote,
            examples=tx.narrator.examples(view, actions),
        )
        cause = f"{cause_of(tx, tx.phase)}/{tx.phase.deadline.isoformat()}"
        outbox.write(tx, seat, LetterKind.REMINDER, text, cause=cause)
