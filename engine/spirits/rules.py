"""«Духи» behind the common interface."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import Any, ClassVar

from engine.draft import Move, checked_act, common_acts
from engine.events import EVERYONE, MASTER, Event
from engine.orders import OWN, Act, Action, Debt, Order, Param, Refusal, Sent, Slot
from engine.refusals import argument_refusal, sender_refusal
from engine.rules import HouseRule, Resolution, Rules, SetupError
from engine.settings import mapping, read_house_rules, whole_number
from engine.side_counts import read_table
from engine.spirits import deal as dealing
from engine.spirits import ending
from engine.spirits import state as storage
from engine.spirits.events import AbilityUsed, Died, LeaderNamed, Learned, OrderLapsed, ProfessionAnnounced
from engine.spirits.phase_sum import SET_HP, PhaseSum
from engine.spirits.professions import EFFECTS, Profession, read_professions
from engine.spirits.role import SpiritRole
from engine.spirits.roles import ROLES
from engine.spirits.state import DARK, KEEPERS, LEADER, LIGHT, WARRIOR, SpiritsState, SpiritsView
from engine.state import Card, PhaseId

PASS = Action("pass", OWN, ("day", "night"), withdraws=True, in_thread=True)
SECOND_PROFESSION = Slot("second_profession")
SECOND_PROFESSION_NIGHT = 3
FIRST_PHASE = PhaseId("night", 0)


class Spirits(Rules[SpiritsState, SpiritsView]):
    key = "spirits"
    sides = (DARK, LIGHT, KEEPERS)
    setting_keys = ("house_rules", "table", "professions")
    effects = EFFECTS
    settling = ("day", "night")
    house_rules = (
        HouseRule("hp_cap", ("none", "initial")),
        HouseRule("strength_mark_uses", ("target", "keeper")),
        HouseRule("reveal_dead_side", (False, True)),
        HouseRule("victory", ("last_side", "master")),
    )
    acts = (*common_acts(sides, (OWN.key,)), SET_HP)
    cast: ClassVar[tuple[SpiritRole, ...]] = ROLES

    def __init__(self, settings: Mapping[str, Any]) -> None:
        self.house = read_house_rules(self.house_rules, settings.get("house_rules"), {})
        self._roles = {(role.side, role.key): role for role in self.cast}
        self.roles = tuple(dict.fromkeys(role.key for role in self.cast))
        self.table = read_table(settings.get("table"), self.sides)
        if self.table:
            dealing.check_table(self.table, self._roles)
        built_in = {action.key: action for role in self.cast for action in role.actions}
        reserved = (*built_in, PASS.key, SECOND_PROFESSION.key)
        self._professions = read_professions(settings.get("professions"), reserved)
        self.professions = tuple(self._professions)
        choose = Param("profession", choices=self.professions)
        self.actions = {
            **built_in,
            **{key: profession.action(key) for key, profession in self._professions.items()},
            SECOND_PROFESSION.key: Action(SECOND_PROFESSION.key, SECOND_PROFESSION, ("night",), (choose,)),
            PASS.key: PASS,
        }

    def settings(self) -> dict[str, Any]:
        return {
            "house_rules": dict(self.house),
            **({"table": dict(self.table)} if self.table else {}),
            "professions": {key: profession.as_written() for key, profession in self._professions.items()},
        }

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(Card(side, role) for side, role in self._roles)

    def deal(self, seats: Sequence[str], seed: int, fixed: Mapping[str, Card] | None = None) -> SpiritsState:
        return self._opened(dealing.deal(seats, seed, fixed or {}, self.table, self._roles, self.professions))

    def stage(self, scenario: Mapping[str, Any]) -> SpiritsState:
        cards, hp = {}, {}
        for seat, written in scenario["players"].items():
            path = ("players", seat)
            entry = mapping(written, path, ("side", "role", "profession", "hp"))
            held = () if entry.get("profession") is None else (entry["profession"],)
            card = Card(entry.get("side", ""), entry.get("role"), held)
            cards[seat] = dealing.checked_card(card, path, self._roles, self.professions)
            if entry.get("hp") is not None and cards[seat].role != LEADER:
                hp[seat] = whole_number(entry["hp"], (*path, "hp"), least=1)
        state = self._opened(cards)
        return replace(state, phase=_read_phase(scenario.get("start")), hp=state.hp | hp)

    def load(self, stored: Mapping[str, Any]) -> SpiritsState:
        return storage.load(stored)

    def dump(self, state: SpiritsState) -> dict[str, Any]:
        return storage.dump(state)

    def opening(self, state: SpiritsState) -> tuple[Event, ...]:
        return tuple(LeaderNamed(EVERYONE, seat, side) for seat, side in _leaders(state).items())

    def gauges(self, state: SpiritsState) -> Mapping[str, int]:
        return {seat: state.hp[seat] for seat in state.cards if seat in state.hp}

    def view(self, state: SpiritsState, seat: str) -> SpiritsView:
        return SpiritsView(
            seat=seat,
            card=state.cards[seat],
            phase=state.phase,
            seats=tuple(state.cards),
            alive=state.alive,
            leaders=_leaders(state),
            hp=state.hp.get(seat),
            last_ability=state.last_abilities.get(seat),
            sealed=tuple(sorted({seal.ability for seal in state.seals if seal.leader == seat})),
            announced=seat in state.announced,
        )

    def repertoire(self, card: Card) -> tuple[Action, ...]:
        actions = list(self._role(card).actions)
        if card.role == WARRIOR:
            actions += [self.actions[profession] for profession in card.professions]
        if card.role != LEADER:
            actions.append(self.actions[SECOND_PROFESSION.key])
        return (*actions, PASS)

    def allowed(self, view: SpiritsView) -> tuple[Action, ...]:
        return tuple(action for action in self.repertoire(view.card) if self._can_give(view, action))

    def refusal(self, view: SpiritsView, order: Order, earlier: Sequence[Order] = ()) -> Refusal | None:
        action = self.actions.get(order.action)
        if action is None:
            return Refusal("unknown_action")
        role = self._role(view.card)
        if refusal := (
            sender_refusal(view, action, [own.key for own in self.repertoire(view.card)])
            or argument_refusal(view, action, order, dead_too=action.key in role.naming_the_dead)
        ):
            return refusal
        if action.slot is SECOND_PROFESSION:
            return _second_profession_refusal(view, order.args[0])
        return None if action is PASS else self._professions.get(action.key, role).refusal(view, order)

    def owed(self, view: SpiritsView, accepted: Sequence[Order]) -> tuple[Debt, ...]:
        if accepted or not any(action.slot is OWN and action is not PASS for action in self.allowed(view)):
            return ()
        return (Debt(OWN, mandatory=False),)

    def resolve(
        self, state: SpiritsState, orders: Sequence[Sent], acts: Sequence[Act] = (), seed: int = 0
    ) -> Resolution[SpiritsState]:
        acts = [self._checked(state, act) for act in acts]
        phase_sum = self._new_phase_sum(state)
        moves, choices = {}, {}
        living = [sent for sent in orders if sent.sender in state.alive]
        for sent in sorted(living, key=lambda sent: (state.alive.index(sent.sender), sent.order.action)):
            move = Move(sent.sender, sent.order.action, sent.order.args)
            role = self._role(state.cards[move.actor])
            if move.action == SECOND_PROFESSION.key:
                phase_sum.account.append(AbilityUsed(MASTER, *move))
                choices[move.actor] = move.args[0]
            elif move.action in role.naming_the_dead or all(name in state.alive for name in move.args):
                phase_sum.account.append(AbilityUsed(MASTER, *move))
                moves[move.actor] = move
                self._professions.get(move.action, role).act(phase_sum, move)
            else:
                phase_sum.account.append(OrderLapsed(MASTER, *move))
        for seat in state.alive:
            if seat in state.hp:
                phase_sum.sum_up(seat, sum(held.armour for held in self._real_professions(state.cards[seat])))
        for act in acts:
            phase_sum.overrule(act)
        return ending.end_phase(phase_sum, moves, choices)

    def intervene(self, state: SpiritsState, act: Act) -> Resolution[SpiritsState]:
        return ending.intervene(self._new_phase_sum(state), self._checked(state, act, at_once=True))

    def summary(self, outcome: Resolution[SpiritsState]) -> dict[str, Any]:
        state, events = outcome.state, outcome.events
        return {
            "hp": {seat: state.hp[seat] for seat in state.alive if seat in state.hp},
            "died": [event.seat for event in events if isinstance(event, Died)],
            "results": [
                [event.audience.name, event.question, event.target, event.answer]
                for event in events
                if isinstance(event, Learned)
            ],
            "announced": [[e.seat, e.profession] for e in events if isinstance(e, ProfessionAnnounced)],
        }

    def _role(self, card: Card) -> SpiritRole:
        return self._roles[card.side, card.role or WARRIOR]

    def _real_professions(self, card: Card) -> list[Profession]:
        """A keeper's is false, and gives him nothing."""
        return [self._professions[key] for key in card.professions] if card.role == WARRIOR else []

    def _full_hp(self, cards: Mapping[str, Card]) -> dict[str, int]:
        return {seat: hp for seat, card in cards.items() if (hp := self._role(card).hp)}

    def _opened(self, cards: dict[str, Card]) -> SpiritsState:
        hp = {
            seat: full + sum(held.extra_hp for held in self._real_professions(cards[seat]))
            for seat, full in self._full_hp(cards).items()
        }
        return SpiritsState(phase=FIRST_PHASE, cards=cards, alive=tuple(cards), hp=hp)

    def _new_phase_sum(self, state: SpiritsState) -> PhaseSum:
        return PhaseSum(state, self.house, self._full_hp(state.cards))

    def _can_give(self, view: SpiritsView, action: Action) -> bool:
        options = [param.choices or view.seats for param in action.params]
        return view.phase.kind in action.phases and any(
            self.refusal(view, Order(action.key, args)) is None for args in product(*options)
        )

    def _checked(self, state: SpiritsState, act: Act, *, at_once: bool = False) -> Act:
        act = checked_act(self.acts, state, act, at_once=at_once)
        if act.kind == SET_HP.key and act.seat not in state.hp:
            raise SetupError("leader_has_no_hp", seat=act.seat)
        return act


def _leaders(state: SpiritsState) -> dict[str, str]:
    return {seat: card.side for seat, card in state.cards.items() if card.role == LEADER}


def _second_profession_refusal(view: SpiritsView, profession: str) -> Refusal | None:
    if view.phase.number < SECOND_PROFESSION_NIGHT:
        return Refusal("second_profession_too_early")
    if view.announced:
        return Refusal("second_profession_taken")
    if view.card.role == WARRIOR and profession in view.card.professions:
        return Refusal("same_profession")
    return None


def _read_phase(written: Any) -> PhaseId:
    if written is None:
        return FIRST_PHASE
    found = re.fullmatch(r"\s*(day|night)\s*(\d{1,6})\s*", str(written).lower())
    if not found or (found[1], int(found[2])) == ("day", 0):
        raise SetupError("bad_start", ("start",), value=written)
    return PhaseId("day" if found[1] == "day" else "night", int(found[2]))
