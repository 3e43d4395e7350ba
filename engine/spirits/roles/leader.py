"""Known to all, and beyond harm. Each has three day abilities and may not use one two days running."""

from engine.draft import Move
from engine.orders import TARGET, Order, Refusal
from engine.spirits.phase_sum import PhaseSum
from engine.spirits.role import SpiritRole, day_action
from engine.spirits.state import DARK, KEEPERS, LEADER, LIGHT, SpiritsView


class Leader(SpiritRole):
    key = LEADER
    hp = None

    def refusal(self, view: SpiritsView, order: Order) -> Refusal | None:
        if order.action in view.sealed:
            return Refusal("sealed")
        return Refusal("same_as_yesterday") if order.action == view.last_ability else None


class DarkLeader(Leader):
    side = DARK
    actions = (day_action("smite", TARGET), day_action("curse"), day_action("darkness", TARGET))
    naming_the_dead = ("darkness",)

    def act(self, phase_sum: PhaseSum, move: Move) -> None:
        if move.action == "smite":
            phase_sum.damage(move, move.target, 60)
        elif move.action == "curse":
            for seat in phase_sum.living(LIGHT):
                phase_sum.damage(move, seat, 20)
        else:
            phase_sum.tell(move, "is_dark", phase_sum.state.cards[move.target].side == DARK)


class LightLeader(Leader):
    side = LIGHT
    actions = (day_action("heal", TARGET), day_action("heal_all"), day_action("light", TARGET))
    naming_the_dead = ("light",)

    def act(self, phase_sum: PhaseSum, move: Move) -> None:
        if move.action == "heal":
            phase_sum.heal(move, move.target, 50)
        elif move.action == "heal_all":
            for seat in phase_sum.living(LIGHT, KEEPERS):
                phase_sum.heal(move, seat, 20)
        else:
            phase_sum.tell(move, "is_light", phase_sum.state.cards[move.target].side == LIGHT)


LEADER_ABILITIES = {
    leader.side: tuple(action.key for action in leader.actions) for leader in (DarkLeader, LightLeader)
}
