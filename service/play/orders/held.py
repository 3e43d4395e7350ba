"""Messages that await the master, and which of them the outcome waits for."""

from sqlalchemy import ColumnElement, select

from engine.orders import Slot
from parsers.answers import is_courtesy
from service.play.core.transaction import GameTransaction
from service.play.orders.after_restore import awaits_lost_phase
from service.play.orders.ledger import Ledger, ledger
from service.play.orders.timing import is_early, is_late
from service.store.json_columns import load_reading
from service.store.models import Message, Phase, PhaseStatus, Purpose, Reason, Seat, Status

# Held for one of these, a message may yet change the outcome, so there is none until it is decided.
# A night order posted in public is not among them: the delay would show that its author has the role.
BLOCKING = frozenset(
    {
        Reason.UNSURE,
        Reason.UNVERIFIED,
        Reason.WHICH_GAME,
        Reason.BARE_NAME,
        Reason.IN_ROOM,
        Reason.AMID_TEAM_TALK,
        Reason.LATE_ANSWER,
        Reason.DEADLINE_MINUTE,
        Reason.EDITED,
        Reason.DELETED,
        Reason.UNREADABLE,
        Reason.AFTER_RESTORE,
    }
)


def messages(tx: GameTransaction, status: Status, *wanted: ColumnElement[bool]) -> list[Message]:
    query = select(Message).where(Message.game_id == tx.game.id, Message.status == status, *wanted)
    return sorted(tx.session.scalars(query), key=lambda message: (message.stamp, message.id))


def open_doubts(tx: GameTransaction, *wanted: ColumnElement[bool]) -> list[Message]:
    """Held messages that may yet turn into orders, for this round or the next."""
    held = messages(tx, Status.HELD, Message.reason.in_(BLOCKING), *wanted)
    return [message for message in held if in_doubt(tx, message)]


def blockers(tx: GameTransaction) -> list[Message]:
    return [message for message in open_doubts(tx) if not is_early(tx, message)]


def blocks(tx: GameTransaction, message: Message) -> bool:
    return in_doubt(tx, message) and not is_early(tx, message)


def in_doubt(tx: GameTransaction, message: Message) -> bool:
    if message.status != Status.HELD or message.reason not in BLOCKING:
        return False
    if message.reason == Reason.WHICH_GAME and (
        load_reading(message.reading).status == "none" or is_late(tx, message)
    ):
        return False
    return is_live(tx, message)


def is_live(tx: GameTransaction, message: Message) -> bool:
    """Its orders can come to count now."""
    if message.phase is None:
        return not awaits_lost_phase(message)
    return message.phase.status != PhaseStatus.SETTLED


def may_fill(tx: GameTransaction, message: Message, slot: Slot) -> bool:
    """Whether a held message could turn out to be an order in this slot."""
    about = load_reading(message.reading).about
    return not about or any(tx.rules.actions[action].slot == slot for action in about)


def doubtful_voters(tx: GameTransaction, phase: Phase) -> set[Seat]:
    """Whose vote is being clarified. This is public, so only a proved vote in this game counts."""
    if phase not in tx.round:
        return set()
    held = (m for m in open_doubts(tx, Message.proof.is_not(None)) if m.phase is phase)
    return {message.seat for message in held if message.seat and _may_be_vote(tx, message)}


def stops_autopilot(tx: GameTransaction) -> bool:
    """Whether a message that is unread, or in which no order was found, may give or cancel an order."""
    since = tx.game.phases[-len(tx.round) - 1 :][0].starts_at
    if any(account.withheld_at and account.withheld_at >= since for account in tx.game.master.accounts):
        return True
    recent = Message.phase_id.in_([phase.id for phase in tx.game.phases[-len(tx.round) - 1 :]])
    unread = messages(tx, Status.HELD, Message.reason == Reason.NO_ORDER, recent)
    books = [(phase, ledger(tx, phase)) for phase in tx.round] if unread else []
    return any(
        tx.on_time(message.stamp, phase) and _may_matter(tx, message, book)
        for message in unread
        for phase, book in books
    )


def _may_be_vote(tx: GameTransaction, message: Message) -> bool:
    in_team_thread = message.thread and message.thread.purpose == Purpose.TEAM
    if in_team_thread or message.reason in (Reason.IN_ROOM, Reason.AMID_TEAM_TALK, Reason.WHICH_GAME):
        return False
    about = load_reading(message.reading).about
    return any(tx.rules.actions[action].slot.ballot for action in about) if about else not message.private


def _may_matter(tx: GameTransaction, message: Message, book: Ledger) -> bool:
    seat, in_round = message.seat, message.phase in tx.round
    if not seat or not tx.may_move(seat):
        return False
    if not message.proof:
        # A forger's order waits for the master if the seat has that role. So it must if it has not.
        return in_round and not is_courtesy(message.text)
    if in_round and any(debt.mandatory for debt in book.debts(seat)):
        return True
    standing = filter(None, (book.in_slot(seat, slot) for slot in book.slots(seat)))
    earlier = any(row.message.private and row.message.stamp <= message.stamp for row in standing)
    return earlier and not is_courtesy(message.text)
