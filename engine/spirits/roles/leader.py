"""Known to all, and beyond harm. Each has three day abilities and may not use one two days running."""

from engine.draft import Move
from engine.orders import TARGET, Order, Refusal
from engine.spirits.clash import Clash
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

    def act(self, clash: Clash, move: Move) -> None:
        if move.action == "smite":
            clash.damage(move, move.target, 60)
        elif move.action == "curse":
            for seat in clash.living(LIGHT):
                clash.damage(move, seat, 20)
        else:
            clash.tell(move, "is_dark", clash.state.cards[move.target].side == DARK)


class LightLeader(Leader):
    side = LIGHT
    actions = (day_action("heal", TARGET), day_action("heal_all"), day_action("light", TARGET))
    naming_the_dead = ("light",)

    def act(self, clash: Clash, move: Move) -> None:
        if move.action == "heal":
            clash.heal(move, move.target, 50)
        elif move.action == "heal_all":
            for seat in clash.living(LIGHT, KEEPERS):
                clash.heal(move, seat, 20)
        else:
            clash.tell(move, "is_light", clash.state.cards[move.target].side == LIGHT)


LEADER_ABILITIES = {
    leader.side: tuple(action.key for action in leader.actions) for leader in (DarkLeader, LightLeader)
}
