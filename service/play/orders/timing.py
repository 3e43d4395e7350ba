"""Which phase an order is for, and whether it came in time."""

from collections.abc import Sequence
from enum import Enum, auto

from service.play.core.transaction import GameTransaction
from service.store.json_columns import load_reading
from service.store.models import Message, Phase, PhaseStatus


class Timing(Enum):
    ON_TIME = auto()
    EARLY = auto()
    LATE = auto()


def timing(tx: GameTransaction, message: Message, action: str) -> tuple[Timing, Phase | None]:
    """Which phase an order in this message is for, and whether it is in time for it."""
    phase, kinds = message.phase, tx.rules.actions[action].phases
    if tx.rules.actions[action].withdraws and (named := load_reading(message.reading).phase) in kinds:
        kinds = (named,)
    if phase is None or phase.status == PhaseStatus.VOID:
        return Timing.EARLY, None
    if phase.status == PhaseStatus.SETTLED:
        return Timing.LATE, None
    target = phase if phase.kind in kinds else next((p for p in tx.round if p.kind in kinds), None)
    if target is None:
        return (Timing.EARLY if message.private else Timing.LATE), None
    if tx.on_time(message.stamp, target):
        return Timing.ON_TIME, target
    # After a morning is taken back, players who saw it are already voting for the next day.
    if phase.outcomes and target is not phase:
        return Timing.EARLY, None
    return Timing.LATE, target


def actions_of(message: Message) -> Sequence[str]:
    """What it orders, or seems to."""
    reading = load_reading(message.reading)
    return [order.action for order in reading.orders] or reading.about


def is_late(tx: GameTransaction, message: Message) -> bool:
    if actions := actions_of(message):
        return all(timing(tx, message, action)[0] == Timing.LATE for action in actions)
    return bool(message.phase and not tx.on_time(message.stamp, message.phase))


def is_early(tx: GameTransaction, message: Message) -> bool:
    """Wholly for a phase that has not opened."""
    if actions := actions_of(message):
        return all(timing(tx, message, action)[0] == Timing.EARLY for action in actions)
    return message.phase not in tx.round
