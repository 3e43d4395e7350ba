"""A phase that closes by itself, after a notice: on a majority, or when everyone has moved."""

from engine.orders import Slot
from service.play.core.calendar import round_up
from service.play.core.transaction import GameTransaction, phase_title
from service.play.flow.deadlines import MOST_CLOSING_NOTICES, move_deadline
from service.play.flow.tally import ballot_slot, tally
from service.play.orders.held import blockers, doubtful_voters
from service.play.orders.ledger import Ledger, ledger
from service.play.outgoing import outbox
from service.store.models import Seat


def close_by_itself(tx: GameTransaction) -> None:
    """Brings the deadline near, and puts it back if the reason goes before it comes."""
    phase, reason = tx.phase, _reason(tx)
    notice = tx.options.closing_notice
    soon = round_up(tx.now + notice, notice)
    may_give_notice = not phase.closes_itself and phase.closing_notices < MOST_CLOSING_NOTICES
    if phase.closes_itself and not reason and phase.planned_deadline:
        phase.closes_itself = False
        move_deadline(tx, phase.planned_deadline)
        _tell(tx, "stays_open")
    elif reason and may_give_notice and soon < phase.deadline:
        move_deadline(tx, soon)
        phase.closes_itself, phase.closing_notices = True, phase.closing_notices + 1
        _tell(tx, reason)


def awaits_pass(tx: GameTransaction, book: Ledger, seat: Seat) -> bool:
    """He has nothing to do, and the phase would close sooner if he said so."""
    if ballot_slot(tx, tx.phase):
        return False
    actions = tx.rules.allowed(tx.view(seat))
    only_passes = tx.options.close_when_all_moved and all(action.withdraws for action in actions)
    return only_passes and not all(book.has_moved(seat, action.slot) for action in actions)


def _tell(tx: GameTransaction, code: str) -> None:
    outbox.announce(tx, code)
    tx.log(code, phase=phase_title(tx.phase), when=tx.when(tx.phase.deadline))


def _reason(tx: GameTransaction) -> str | None:
    if tx.options.close_on_majority and _has_majority(tx):
        return "majority"
    if not tx.options.close_when_all_moved:
        return None
    if slot := ballot_slot(tx, tx.phase):
        return "all_voted" if _all_have_voted(tx, slot) else None
    return "all_moved" if _all_have_moved(tx) else None


def _has_majority(tx: GameTransaction) -> bool:
    """By heads, as the public count has it: the weight of a vote is a secret."""
    count = tally(tx, tx.phase)
    if count is None:
        return False
    groups = [count.having("abstained"), *(ballots for _, ballots in count.by_candidate)]
    return 2 * max(map(len, groups)) > len(count.ballots)


def _all_have_voted(tx: GameTransaction, slot: Slot) -> bool:
    """Votes are public, so a day that waited for anything else would show that somebody has a move."""
    book = ledger(tx, tx.phase)
    if not all(book.has_moved(seat, slot) for seat in tx.living):
        return False
    return tx.phase.closes_itself or not doubtful_voters(tx, tx.phase)


def _all_have_moved(tx: GameTransaction) -> bool:
    """A player with no role is waited for too, until he passes. So the moment says nothing of who has one."""
    book = ledger(tx, tx.phase)
    for seat in tx.movers:
        slots = {action.slot for action in tx.rules.allowed(tx.view(seat))}
        if not slots or not all(book.has_moved(seat, slot) for slot in slots):
            return False
    # Once the notice is out, a forged letter or a new question does not call it off.
    return tx.phase.closes_itself or not any(message.proof for message in blockers(tx))
