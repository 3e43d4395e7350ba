"""A rulebook behind the common interface."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from engine.draft import checked_act
from engine.events import EVERYONE, MASTER, Event
from engine.orders import BALLOT, DECIDE, OWN, Act, Action, Debt, Order, Refusal, Sent, Slot
from engine.rulebook import deal as dealing
from engine.rulebook import state as storage
from engine.rulebook.account import MorningWanted
from engine.rulebook.acts import RETURN_CHARGE, act_kinds, excuses
from engine.rulebook.attempts import night_orders
from engine.rulebook.card_actions import CardIndex
from engine.rulebook.events import Revealed, UsedOpenly
from engine.rulebook.format import Rulebook
from engine.rulebook.house_rules import with_house_rules
from engine.rulebook.limits import OrderLimits
from engine.rulebook.marks import SILENCE
from engine.rulebook.night import Night
from engine.rulebook.run_steps import StepRunner
from engine.rulebook.settlement import Settlement
from engine.rulebook.state import RulebookState, RulebookView
from engine.rulebook.summary import summary
from engine.rulebook.views import view_of
from engine.rulebook.vote import cast_ballots
from engine.rulebook.writing import as_resolved
from engine.rules import Resolution, Rules, SetupError
from engine.settings import mapping
from engine.side_counts import read_table
from engine.state import Card, PhaseId

CUSTOM = "custom"  # The key of every rulebook that is not a ready-made one.


class RulebookRules(Rules[RulebookState, RulebookView]):
    book: Rulebook

    def __init__(self, key: str, book: Rulebook, settings: Mapping[str, Any]) -> None:
        """Raises SetupError."""
        book, self.house_rules, self.house = with_house_rules(key, book, settings.get("house_rules"))
        self.key, self.book = key, book
        self.sides, self.roles = tuple(book.sides), tuple(book.roles)
        draws_sides = any(side.count for side in book.sides.values())
        self.setting_keys = ("house_rules", "table") if draws_sides else ("house_rules",)
        self.table = read_table(settings.get("table"), self.sides) if draws_sides else None
        if self.table:
            dealing.check_table(book, self.table)
        self.settling = ("day", "night") if book.day.hanging == "dusk" else ("night",)
        self.deadline_inclusive, self.missed_vote = book.day.deadline_inclusive, book.day.missed_vote
        self.edited_vote = "void" if book.day.edited_vote == "void" else "review"
        self.index = CardIndex(book)
        self.actions, self.acts = self.index.actions, act_kinds(book, self.index)
        self._limits, self._steps = OrderLimits(book, self.index), StepRunner(book)

    def settings(self) -> dict[str, Any]:
        table = {"table": dict(self.table)} if self.table else {}
        return {"house_rules": dict(self.house), **table, "rulebook": as_resolved(self.book)}

    @property
    def cards(self) -> tuple[Card, ...]:
        roles = self.book.roles.values()
        plain = (None,) if all(role.side is None for role in roles) else ()
        return tuple(
            Card(side, role)
            for side in self.sides
            for role in (*(role.key for role in roles if role.side in (side, None)), *plain)
        )

    def line_up(self, seats: int) -> dict[str, int]:
        return {role: count for role, count in dealing.line_up(self.book, seats)[0].items() if count}

    def deal(self, seats: Sequence[str], seed: int, fixed: Mapping[str, Card] | None = None) -> RulebookState:
        cards = dealing.deal(self.book, seats, seed, fixed or {}, self.table)
        return _opened(cards, PhaseId("day" if self.book.day.first else "night", 1))

    def stage(self, scenario: Mapping[str, Any]) -> RulebookState:
        cards = {}
        for seat, written in scenario["players"].items():
            entry = mapping(written, ("players", seat), ("side", "role"))
            cards[seat] = dealing.checked_card(
                self.book, entry.get("side"), entry.get("role"), ("players", seat)
            )
        return _opened(cards, PhaseId("day", 1))

    def load(self, stored: Mapping[str, Any]) -> RulebookState:
        return storage.load(stored)

    def dump(self, state: RulebookState) -> dict[str, Any]:
        return storage.dump(state)

    def opening(self, state: RulebookState) -> tuple[Event, ...]:
        return tuple(
            Revealed(EVERYONE, seat, card.side, card.role)
            for seat, card in state.cards.items()
            if "start" in self.index.role(card).revealed
        )

    def view(self, state: RulebookState, seat: str) -> RulebookView:
        return view_of(self.index, state, seat)

    def repertoire(self, card: Card) -> tuple[Action, ...]:
        return tuple(self.index.of(card).actions.values())

    def allowed(self, view: RulebookView) -> tuple[Action, ...]:
        return tuple(action for action in self.repertoire(view.card) if self._limits.can_give(view, action))

    def refusal(self, view: RulebookView, order: Order, earlier: Sequence[Order] = ()) -> Refusal | None:
        return self._limits.refusal(view, order, earlier)

    def owed(self, view: RulebookView, accepted: Sequence[Order]) -> tuple[Debt, ...]:
        if view.seat not in view.alive:
            return ()
        last = {(action := self.actions[order.action]).slot.key: action for order in accepted}
        debts = [Debt(slot, mandatory=True) for slot in self._mandatory_slots(view)]
        if view.phase.kind == "day" and "vote" not in view.silenced:
            debts.insert(0, Debt(BALLOT, mandatory=self.missed_vote != "nothing"))
        return tuple(debt for debt in debts if debt.slot.key not in last or last[debt.slot.key].withdraws)

    def votes_freely(self, state: RulebookState) -> bool:
        silence = any(it.what == SILENCE for it in state.lingering)
        return state.phase.kind == "day" and self.book.day.vote_changes == "unlimited" and not silence

    def advance(self, state: RulebookState) -> RulebookState:
        return replace(state, phase=PhaseId("night", state.phase.number), last_words=())

    def resolve(
        self, state: RulebookState, orders: Sequence[Sent], acts: Sequence[Act] = (), seed: int = 0
    ) -> Resolution[RulebookState]:
        acts = [self._checked(state, act) for act in acts]
        if state.phase.kind not in self.settling:
            state = self.advance(state)
        night, excused = Night(self.book, self.index, state, seed), excuses(state, acts)
        night.decisions = {act.about: act.value for act in acts if act.kind == DECIDE and act.about}
        shapes = self.index.shapes
        votes: dict[str, str | None] = {}
        moves = []
        for sent in orders:
            if sent.order.action in shapes:
                moves.append(sent)
            else:
                votes[sent.sender] = sent.order.args[0] if sent.order.args else None
        if night.counts_votes:
            # A game that opens with a night has no vote to settle in it.
            first_night = state.phase.number == 1 and not (self.book.day.first or night.by_day or votes)
            night.counts_votes = not first_night
        if night.counts_votes:
            cast_ballots(night, votes, excused)
        carried_out = night_orders(self.book, self.index, state, moves, night.account)
        self._steps.run(night, carried_out)
        night.lapses += [(seat, OWN.key) for seat in self._missed(night, moves, excused)]
        night.news += [
            UsedOpenly(EVERYONE, order.actor, order.shape.action.key, order.args)
            for order in carried_out
            if order.shape.ability.public
        ]
        if self.book.night.by_master and not night.by_day:
            night.account.append(MorningWanted(MASTER))
        abstained = [seat for seat, candidate in votes.items() if candidate is None]
        return Settlement(night).settle(carried_out, abstained, acts)

    def intervene(self, state: RulebookState, act: Act) -> Resolution[RulebookState]:
        act = self._checked(state, act, at_once=True)
        return Settlement(Night(self.book, self.index, state)).intervene(act)

    def summary(self, outcome: Resolution[RulebookState]) -> dict[str, Any]:
        answer = summary(outcome)
        if self.key == "century":  # Its published answer has no keys for what cannot happen in it.
            del answer["became"], answer["also_won"]
        return answer

    def _mandatory_slots(self, view: RulebookView) -> list[Slot]:
        shapes = self.index.of(view.card).mandatory
        return list(dict.fromkeys(it.action.slot for it in shapes if self._limits.can_give(view, it.action)))

    def _missed(self, night: Night, moves: Sequence[Sent], excused: frozenset[tuple[str, str]]) -> list[str]:
        state, missed = night.state, []
        given = {(sent.sender, sent.order.action) for sent in moves}
        for seat in state.alive:
            card_rules = night.seating[seat].card_rules
            for shape in card_rules.mandatory:
                if (seat, shape.action.key) in given:
                    continue
                slot = shape.action.slot
                fillers = self.index.team_of(state.cards, seat) if slot.shared else (seat,)
                if (
                    not any(sender in fillers and self.actions[key].slot == slot for sender, key in given)
                    and excused.isdisjoint({(seat, slot.key), (seat, OWN.key)})
                    and self._limits.can_give(self.view(state, seat), shape.action)
                ):
                    missed.append(seat)
                    break
        return missed

    def _checked(self, state: RulebookState, act: Act, *, at_once: bool = False) -> Act:
        if act.kind == DECIDE and not at_once:
            return replace(act, value=(act.value or "").strip() or None)
        act = checked_act(self.acts, state, act, at_once=at_once)
        if act.kind == RETURN_CHARGE.key and act.seat:
            card_rules = self.index.of(state.cards[act.seat])
            if not (card_rules.charged or card_rules.role.armour):
                raise SetupError("role_has_no_charges", seat=act.seat)
        return act


def _opened(cards: dict[str, Card], phase: PhaseId) -> RulebookState:
    dealt = {seat: card.role for seat, card in cards.items()}
    return RulebookState(phase=phase, cards=cards, alive=tuple(cards), dealt=dealt)
