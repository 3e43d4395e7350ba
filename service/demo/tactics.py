"""What a scripted player decides to do. He knows only his own View."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from random import Random

from engine.orders import Action, Order, Slot
from engine.rules import AnyRules
from engine.state import View
from service.demo.script import Aim, Habit, Script

SILENCE = 0.15  # The weight of sending nothing, where that is allowed.
LAST_FEW = 3
FOLLOWS_THE_CROWD = 0.5


@dataclass(frozen=True)
class Tactics:
    rules: AnyRules
    script: Script
    view: View
    rumour: Sequence[str]  # All the seats, the most talked-about first. Without it no game would ever end.
    lot: Random

    def slots(self) -> list[Slot]:
        """Those that are his to fill. A team's order is left to its first living member."""
        leads = self._team()[:1] == [self.view.seat]
        slots = dict.fromkeys(action.slot for action in self.rules.allowed(self.view) if not action.withdraws)
        return [slot for slot in slots if leads or not slot.shared]

    def choose(self, slot: Slot, *, naming_someone: bool = False) -> Order | None:
        """An order that the rules will accept, or None to stay silent."""
        owed = any(debt.slot == slot and debt.mandatory for debt in self.rules.owed(self.view, ()))
        if not owed and not naming_someone and not slot.ballot and self._lies_low():
            return None
        orders: list[Order | None] = [None]
        weights = [0 if owed or naming_someone else SILENCE]
        for action in self.rules.allowed(self.view):
            habit = self.script.habit(action)
            if action.slot != slot or not habit or (naming_someone and not habit.aims):
                continue
            if action.withdraws and slot.collects:  # It would be taken for one more letter.
                continue
            if order := self._aim(action, habit, at_any_cost=owed):
                orders.append(order)
                weights.append(habit.weight_for(self.view.card.side))
        return self.lot.choices(orders, weights)[0] if any(weights) else None

    def foes(self) -> list[str]:
        """The likeliest target first."""
        foes = [name for name in self._targets() if name != self.view.seat]
        return foes if self.lot.random() < FOLLOWS_THE_CROWD else self._shuffled(foes)

    def _targets(self) -> list[str]:
        spared = {name for key in self.script.spared for name in getattr(self.view, key)}
        return [name for name in self.rumour if name in self.view.alive and name not in spared]

    def _lies_low(self) -> bool:
        """Among the last few, only one strikes at a time, or they would often all fall together in a draw."""
        targets = self._targets()
        if len(targets) > LAST_FEW or self.view.seat not in targets:
            return False
        return self.view.seat != targets[self.view.phase.number % len(targets)]

    def _aim(self, action: Action, habit: Habit, *, at_any_cost: bool) -> Order | None:
        names = [self._candidates(aim, at_any_cost=at_any_cost) for aim in habit.aims]
        if action.team and not action.slot.shared and "foe" in habit.aims:  # The team must agree.
            names[habit.aims.index("foe")] = [name for name in self._targets() if name != self.view.seat]
        if action.free_text:
            about = self.script.character(self.lot.choice(self.view.alive)).name
            names.append([self.lot.choice(self.script.manners.free_letters).format(a=about)])
        for args in product(*([self._shuffled(habit.choices)] if habit.choices else names)):
            order = Order(action.key, args)
            may_be_self = bool(habit.say_of_self) or (habit.by_card and habit.aims[:1] == ("team",))
            can_be_said = self.view.seat not in args[may_be_self:]
            if can_be_said and len(set(args)) == len(args) and not self.rules.refusal(self.view, order):
                return order
        return None

    def _candidates(self, aim: Aim, *, at_any_cost: bool) -> list[str]:
        everyone = self._shuffled(self.view.alive)
        wanted = {
            "foe": self.foes(),
            "friend": self._shuffled([*self._team(), *self.foes()[1:]]),
            "team": self._shuffled(self._team()),
            "gone": [name for name in self.rumour if name not in self.view.alive],
            "anyone": everyone,
        }[aim]
        return list(dict.fromkeys([*wanted, *everyone])) if at_any_cost else wanted

    def _team(self) -> list[str]:
        return [name for name in self.view.alive if name in (self.view.seat, *self.view.partners)]

    def _shuffled(self, names: Sequence[str]) -> list[str]:
        return self.lot.sample(list(names), len(names))
