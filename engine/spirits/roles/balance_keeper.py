"""His mark pulls towards 50; by night he moves half the gap between two players."""

from engine.draft import Move
from engine.orders import Order, Param, Refusal
from engine.spirits.phase_sum import PhaseSum
from engine.spirits.role import MARK, Keeper, night_action
from engine.spirits.state import SpiritsView


class BalanceKeeper(Keeper):
    key = "balance_keeper"
    actions = (MARK, night_action("balance", Param("source"), Param("receiver")))

    def refusal(self, view: SpiritsView, order: Order) -> Refusal | None:
        if order.action == MARK.key:
            return super().refusal(view, order)
        source, receiver = order.args
        if source == receiver:
            return Refusal("balance_of_one")
        leaders = tuple(name for name in order.args if name in view.leaders)
        others = sum(name != view.seat and name not in view.leaders for name in view.alive)
        if others < 2:
            # With nobody else left to choose, either limit may be broken, but not both.
            return Refusal("balance_breaks_both") if leaders and receiver == view.seat else None
        if receiver == view.seat:
            return Refusal("balance_to_yourself")
        return Refusal("balance_on_leader", leaders) if leaders else None

    def act(self, phase_sum: PhaseSum, move: Move) -> None:
        if move.action == MARK.key:
            change = phase_sum.damage if phase_sum.hp(move.target) > 50 else phase_sum.heal
            change(move, move.target, 10)
            return
        source, receiver = move.args
        gap = phase_sum.hp(source) - phase_sum.hp(receiver)
        moved = abs(gap) // 2
        phase_sum.damage(move, source, moved)
        phase_sum.heal(move, receiver, moved)
        if gap > 0:
            phase_sum.heal(move, move.actor, moved // 2)
