"""Messages that await the master, and which of them the outcome waits for."""

from sqlalchemy import select

from engine.orders import Slot
from service.play.core.transaction import GameTransaction
from service.play.orders.timing import is_early, is_late
from service.store.json_columns import load_reading
from service.store.models import Message, PhaseStatus, Reason, Status

# Held for one of these, a message may yet change the outcome, so there is none until it is decided.
BLOCKING = frozenset(
    {
        Reason.UNSURE,
        Reason.UNVERIFIED,
        Reason.WHICH_GAME,
        Reason.BARE_NAME,
        Reason.IN_ROOM,
        Reason.LATE_ANSWER,
        Reason.DEADLINE_MINUTE,
        Reason.EDITED,
        Reason.DELETED,
        Reason.PUBLIC_ORDER,
        Reason.UNREADABLE,
    }
)


def messages(tx: GameTransaction, status: Status) -> list[Message]:
    query = select(Message).where(Message.game_id == tx.game.id, Message.status == status)
    return sorted(tx.session.scalars(query), key=lambda message: (message.stamp, message.id))


def open_doubts(tx: GameTransaction) -> list[Message]:
    """Held messages that may yet turn into orders, for this round or the next."""
    return [message for message in messages(tx, Status.HELD) if _in_doubt(tx, message)]


def blockers(tx: GameTransaction) -> list[Message]:
    return [message for message in messages(tx, Status.HELD) if blocks(tx, message)]


def blocks(tx: GameTransaction, message: Message) -> bool:
    return _in_doubt(tx, message) and not is_early(tx, message)


def _in_doubt(tx: GameTransaction, message: Message) -> bool:
    if message.reason not in BLOCKING or not is_live(tx, message):
        return False
    if message.reason == Reason.PUBLIC_ORDER:
        # By day such a post is more likely a bluff, and the night is there for the real order.
        return bool(message.phase and message.phase.kind == "night") and not is_late(tx, message)
    if message.reason == Reason.WHICH_GAME:
        return load_reading(message.reading).status != "none" and not is_late(tx, message)
    return True


def is_live(tx: GameTransaction, message: Message) -> bool:
    """Its orders can still come to count."""
    return message.phase is None or message.phase.status != PhaseStatus.SETTLED


def may_fill(tx: GameTransaction, message: Message, slot: Slot) -> bool:
    """Whether a held message could turn out to be an order in this slot."""
    about = load_reading(message.reading).about
    return not about or any(tx.rules.actions[action].slot == slot for action in about)
