"""The master's acts under a rulebook."""

from collections.abc import Sequence

from engine.draft import common_acts
from engine.orders import BALLOT, EXCUSE, OWN, Act, ActKind
from engine.rulebook.card_actions import CardIndex
from engine.rulebook.format import Rulebook
from engine.rulebook.state import RulebookState

FORGIVE_OWN_GOAL = ActKind("forgive_own_goal")
FORGIVE_MISS = ActKind("forgive_miss")
RETURN_CHARGE = ActKind("return_charge")
KILL = ActKind("kill", at_once=False)  # Announced like any other death.
SET_ROLE = "set_role"


def act_kinds(book: Rulebook, index: CardIndex) -> tuple[ActKind, ...]:
    owed = [shape.action.slot.key for shape in index.shapes.values() if shape.ability.mandatory]
    owed += [
        index.actions[key].slot.key for side in book.sides.values() if side.must_act for key in side.abilities
    ]
    slots = tuple(dict.fromkeys((BALLOT.key, OWN.key, *owed)))
    kinds = (*common_acts(tuple(book.sides), slots), FORGIVE_OWN_GOAL, FORGIVE_MISS, RETURN_CHARGE)
    if not book.has("manual"):
        return kinds
    return (*kinds, KILL, ActKind(SET_ROLE, value="choice", choices=tuple(book.roles), at_once=False))


def excuses(state: RulebookState, acts: Sequence[Act]) -> frozenset[tuple[str, str]]:
    if not acts:
        return state.excused
    return state.excused | {
        (seat, act.value)
        for act in acts
        if act.kind == EXCUSE and act.value
        for seat in ([act.seat] if act.seat else state.alive)
    }
