"""His mark takes a tenth; by night he hits the wounded hardest."""

from engine.draft import Move
from engine.orders import TARGET
from engine.spirits.phase_sum import PhaseSum
from engine.spirits.role import MARK, Keeper, night_action


class StrengthKeeper(Keeper):
    key = "strength_keeper"
    actions = (MARK, night_action("finish", TARGET))

    def act(self, phase_sum: PhaseSum, move: Move) -> None:
        if move.action == MARK.key:
            measure = move.target if phase_sum.house["strength_mark_uses"] == "target" else move.actor
            phase_sum.damage(move, move.target, phase_sum.hp(measure) // 10)
        else:
            phase_sum.damage(move, move.target, 10 + max(0, 100 - phase_sum.hp(move.target)) // 2)
