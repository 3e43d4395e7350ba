"""His mark heals and finds keepers; his wave grows with every night."""

from engine.draft import Move
from engine.orders import TARGET
from engine.spirits.phase_sum import PhaseSum
from engine.spirits.role import MARK, Keeper, night_action
from engine.spirits.state import KEEPERS


class TimeKeeper(Keeper):
    key = "time_keeper"
    actions = (MARK, night_action("time_wave", TARGET))

    def act(self, phase_sum: PhaseSum, move: Move) -> None:
        if move.action == MARK.key:
            phase_sum.heal(move, move.target, 10)
            phase_sum.tell(move, "is_keeper", phase_sum.state.cards[move.target].side == KEEPERS)
        else:
            phase_sum.damage(move, move.target, 10 * max(1, phase_sum.state.phase.number))
