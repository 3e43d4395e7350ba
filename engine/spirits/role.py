"""What a role is made of. A new one overrides only what sets it apart."""

from typing import ClassVar

from engine.draft import Move
from engine.orders import OWN, TARGET, Action, Order, Param, Refusal
from engine.spirits.phase_sum import PhaseSum
from engine.spirits.state import KEEPERS, SpiritsView


def day_action(key: str, *params: Param) -> Action:
    return Action(key, OWN, ("day",), params, in_thread=True)


def night_action(key: str, *params: Param) -> Action:
    return Action(key, OWN, ("night",), params)


MARK = day_action("mark", TARGET)


class SpiritRole:
    key: ClassVar[str]
    side: ClassVar[str]
    hp: ClassVar[int | None]  # At the start; None for a leader.
    actions: ClassVar[tuple[Action, ...]]
    naming_the_dead: ClassVar[tuple[str, ...]] = ()  # The actions that may.

    def refusal(self, view: SpiritsView, order: Order) -> Refusal | None:
        """The order is one of `actions` and well formed."""
        if order.action == MARK.key and order.args[0] in view.leaders:
            return Refusal("mark_on_leader", order.args)
        return None

    def act(self, phase_sum: PhaseSum, move: Move) -> None:
        raise NotImplementedError


class Keeper(SpiritRole):
    side = KEEPERS
    hp = 120
