"""«Великолепный век» behind the common interface."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar

from engine.century import deal as dealing
from engine.century import state as storage
from engine.century.actions import BALLOT, MAFIA_SHOT, NO_SHOT, PASS, UNVOTE, VOTE
from engine.century.events import Finding, Hanged, Killed
from engine.century.morning import FORGIVE_MISS, FORGIVE_OWN_GOAL, RETURN_CHARGE, Morning, excuses
from engine.century.night import Night
from engine.century.night_order import NIGHT_ORDER, PASSIVE_ROLES
from engine.century.role import Role, Step
from engine.century.state import MAFIA, TOWN, CenturyState, CenturyView
from engine.draft import checked_act, common_acts
from engine.events import Removed
from engine.orders import ABSTAIN, OWN, Act, Action, Debt, Order, Refusal, Sent
from engine.refusals import argument_refusal, sender_refusal
from engine.rules import HouseRule, Outcome, Rules, SetupError
from engine.settings import choice, mapping, read_house_rules
from engine.side_counts import read_table
from engine.state import Card, Phase

NO_ROLE = Role()


class Century(Rules[CenturyState, CenturyView]):
    key = "century"
    sides = (TOWN, MAFIA)
    setting_keys = ("house_rules", "table")
    settling = ("night",)
    missed_vote = "own_goal"
    house_rules = (
        HouseRule("deadline_inclusive", (True, False)),
        HouseRule("vote_changes", ("unlimited",), least=0),
        HouseRule("edited_vote", ("review", "void")),
        HouseRule("self_vote_strike", (True, False)),
        HouseRule("removal_after", (2, "never"), least=1),
        HouseRule("eliminated_act", (False, True)),
        HouseRule("stolen_vote", ("void", "transferred")),
        HouseRule("unbroken_tie", ("nobody", "lot")),
        HouseRule("advocate_covers", ("next_day", "same_day")),
        HouseRule("mafia_wins_at", ("parity", "wipeout")),
    )
    acts = (*common_acts(sides, (BALLOT.key, OWN.key)), FORGIVE_OWN_GOAL, FORGIVE_MISS, RETURN_CHARGE)
    night_order: ClassVar[tuple[Step, ...]] = NIGHT_ORDER

    def __init__(self, settings: Mapping[str, Any]) -> None:
        self.house = read_house_rules(self.house_rules, settings.get("house_rules"))
        self.table = read_table(settings.get("table"), self.sides)
        if self.table:
            dealing.check_table(self.table)
        self.deadline_inclusive = bool(self.house["deadline_inclusive"])
        self.edited_vote = "void" if self.house["edited_vote"] == "void" else "review"
        self._roles = {s.key: s for s in (*self.night_order, *PASSIVE_ROLES) if isinstance(s, Role)}
        self.roles = tuple(self._roles)
        own = [action for role in self._roles.values() for action in role.actions]
        self.actions = {
            action.key: action for action in (VOTE, ABSTAIN, UNVOTE, *own, PASS, MAFIA_SHOT, NO_SHOT)
        }
        self._repertoires: dict[tuple[str, str | None], dict[str, Action]] = {}

    def settings(self) -> dict[str, Any]:
        return {"house_rules": dict(self.house)} | ({"table": dict(self.table)} if self.table else {})

    def deal(self, seats: Sequence[str], seed: int, fixed: Mapping[str, Card] | None = None) -> CenturyState:
        cards = dealing.deal(seats, seed, fixed or {}, self.table, self.roles)
        return CenturyState(phase=Phase("day", 1), cards=cards, alive=tuple(cards))

    def stage(self, scenario: Mapping[str, Any]) -> CenturyState:
        cards = {}
        for seat, written in scenario["players"].items():
            path = ("players", seat)
            entry = mapping(written, path, ("side", "role"))
            role = None if entry.get("role") is None else choice(entry["role"], (*path, "role"), self.roles)
            cards[seat] = Card(choice(entry.get("side"), (*path, "side"), self.sides), role)
        return CenturyState(phase=Phase("day", 1), cards=cards, alive=tuple(cards))

    def load(self, stored: Mapping[str, Any]) -> CenturyState:
        return storage.load(stored)

    def dump(self, state: CenturyState) -> dict[str, Any]:
        return storage.dump(state)

    def view(self, state: CenturyState, seat: str) -> CenturyView:
        card = state.cards[seat]
        role = self._role(card)
        partners: tuple[str, ...] = ()
        if card.side == MAFIA:
            partners = tuple(
                name for name, held in state.cards.items() if held.side == MAFIA and name != seat
            )
        return CenturyView(
            seat=seat,
            card=card,
            phase=state.phase,
            seats=tuple(state.cards),
            alive=state.alive,
            partners=partners,
            room=MAFIA if partners else None,
            roommates=partners,
            last_order=state.last_orders.get(seat),
            named=state.named.get(seat, ()),
            charges=role.charges - state.spent.get(seat, 0) if role.charges and role.knows_charges else None,
            own_goals=state.own_goals.get(seat, 0),
            misses=state.misses.get(seat, 0),
        )

    def repertoire(self, card: Card) -> tuple[Action, ...]:
        return tuple(self._repertoire(card).values())

    def allowed(self, view: CenturyView) -> tuple[Action, ...]:
        if view.seat not in view.alive:
            return ()
        role = self._role(view.card)
        return tuple(
            action
            for action in self.repertoire(view.card)
            if view.phase.kind in action.phases
            and action is not ABSTAIN
            and (action not in role.actions or role.can_give(view, action))
        )

    def refusal(self, view: CenturyView, order: Order, earlier: Sequence[Order] = ()) -> Refusal | None:
        action = self.actions.get(order.action)
        if action is None:
            return Refusal("unknown_action")
        role = self._role(view.card)
        if action is PASS and role.mandatory and view.seat in view.alive:
            return Refusal("must_act")
        if refusal := (
            sender_refusal(view, action, self._repertoire(view.card)) or argument_refusal(view, action, order)
        ):
            return refusal
        if action is ABSTAIN:
            return Refusal("abstain_forbidden")
        if action.slot is BALLOT:
            limit = self.house["vote_changes"]
            if isinstance(limit, int) and _vote_changes([*earlier, order]) > limit:
                return Refusal("vote_is_final")
        elif action is MAFIA_SHOT:
            if order.args[0] != view.seat and order.args[0] not in view.partners:
                return Refusal("shooter_not_mafia", order.args[:1])
        elif not action.withdraws:
            return role.refusal(view, order)
        return None

    def owed(self, view: CenturyView, accepted: Sequence[Order]) -> tuple[Debt, ...]:
        if view.seat not in view.alive:
            return ()
        slot = BALLOT if view.phase.kind == "day" else OWN
        given = [self.actions[order.action] for order in accepted if self.actions[order.action].slot is slot]
        if given and not given[-1].withdraws:
            return ()
        return (Debt(slot, mandatory=True),) if slot is BALLOT or self._must_act(view) else ()

    def advance(self, state: CenturyState) -> CenturyState:
        return replace(state, phase=Phase("night", state.phase.number))

    def resolve(
        self, state: CenturyState, orders: Sequence[Sent], acts: Sequence[Act] = (), seed: int = 0
    ) -> Outcome[CenturyState]:
        acts = [self._checked(state, act) for act in acts]
        excused = excuses(state, acts)
        night = Night(state, self._roles, self.house, seed)
        night.take(orders, excused)
        for step in self.night_order:
            step.dusk(night)
        for step in self.night_order:
            step.act(night)
        night.lapses += [
            (seat, OWN.key)
            for seat, role in night.roles.items()
            if role.mandatory
            and seat in state.alive
            and seat not in night.orders
            and (seat, OWN.key) not in excused
            and self._must_act(self.view(state, seat))
        ]
        return Morning(night).settle(acts)

    def intervene(self, state: CenturyState, act: Act) -> Outcome[CenturyState]:
        act = self._checked(state, act, at_once=True)
        return Morning(Night(state, self._roles, self.house)).intervene(act)

    def summary(self, outcome: Outcome[CenturyState]) -> dict[str, Any]:
        events = outcome.events
        return {
            "hanged": next((event.seat for event in events if isinstance(event, Hanged)), None),
            "killed": [event.seat for event in events if isinstance(event, Killed)],
            "removed": [event.seat for event in events if isinstance(event, Removed)],
            "results": [event.as_list() for event in events if isinstance(event, Finding)],
        }

    def _role(self, card: Card) -> Role:
        return self._roles[card.role] if card.role else NO_ROLE

    def _repertoire(self, card: Card) -> dict[str, Action]:
        holder = (card.side, card.role)
        if holder not in self._repertoires:
            role = self._role(card)
            actions = [VOTE, ABSTAIN, UNVOTE, *role.actions]
            actions += [] if role.mandatory else [PASS]
            actions += [MAFIA_SHOT, NO_SHOT] if card.side == MAFIA else []
            self._repertoires[holder] = {action.key: action for action in actions}
        return self._repertoires[holder]

    def _must_act(self, view: CenturyView) -> bool:
        role = self._role(view.card)
        return role.mandatory and any(role.can_give(view, action) for action in role.actions)

    def _checked(self, state: CenturyState, act: Act, *, at_once: bool = False) -> Act:
        act = checked_act(self.acts, state, act, at_once=at_once)
        if act.kind == RETURN_CHARGE.key and act.seat and not self._role(state.cards[act.seat]).charges:
            raise SetupError("role_has_no_charges", seat=act.seat)
        return act


def _vote_changes(orders: Sequence[Order]) -> int:
    """Leaving a standing vote is a change. Repeating it is not, nor is voting again after `unvote`."""
    changes, standing = 0, None
    for order in orders:
        if order.action in (VOTE.key, UNVOTE.key):
            changes += standing is not None and order != standing
            standing = order if order.action == VOTE.key else None
    return changes
