"""From a worked-out phase to its outcome: penalties, the master's acts, new roles, the winner."""

from collections.abc import Sequence
from dataclasses import replace

from engine.draft import REMOVED
from engine.events import EVERYONE, MASTER, DecisionWanted, Event, ResultGiven, only
from engine.orders import BALLOT, DECIDE, OWN, Act
from engine.rulebook import announcements
from engine.rulebook.account import Penalty
from engine.rulebook.acts import FORGIVE_MISS, FORGIVE_OWN_GOAL, KILL, RETURN_CHARGE, SET_ROLE, excuses
from engine.rulebook.attempts import NightOrder
from engine.rulebook.deaths import grieve
from engine.rulebook.events import AlsoWon, CameBack, ChargesLeft, LastWordsGiven, Warned, WasBlocked
from engine.rulebook.marks import BLOCKED, JAIL, REVIVED
from engine.rulebook.night import Night
from engine.rulebook.role_changes import RoleChanges
from engine.rulebook.state import (
    HANGED,
    IMPRISONED,
    KILLED,
    UNUSED,
    AbilityRecord,
    LastingEffect,
    RulebookState,
)
from engine.rulebook.victory import personal_winners, winner
from engine.rules import Resolution, SetupError
from engine.state import Card, PhaseId

_LAST_WORDS = {"nobody": (), "hanged": (HANGED,), "killed": (KILLED,), "all": (HANGED, KILLED)}


class Settlement:
    def __init__(self, night: Night) -> None:
        self.night, self.state, self.book = night, night.state, night.book
        self.strikes = {BALLOT.key: dict(self.state.own_goals), OWN.key: dict(self.state.misses)}
        self.records, self.team_records = dict(self.state.records), dict(self.state.team_records)
        self.roles = RoleChanges(night, self.records)
        self.limit = self.book.removal_after if isinstance(self.book.removal_after, int) else None

    def settle(
        self, orders: Sequence[NightOrder], abstained: Sequence[str], acts: Sequence[Act]
    ) -> Resolution[RulebookState]:
        night, state, number = self.night, self.state, self.state.phase.number
        for order in orders:
            self._record(order)
        strikes = self._punish(acts)
        self._overrule(acts)
        returns = self._bring_back()
        alive = night.survivors()
        for event in returns:  # They are not announced as the master's doing.
            night.returned.discard(event.seat)
        self.roles.settle(alive)
        loans = self.roles.lend(alive)
        hanged = tuple(night.left_by(HANGED)) if night.by_day else ()
        last_departure = number if night.left else state.last_departure
        won = night.named_winner or self._winner(alive, hanged, number - night.by_day - last_departure)
        left = self._left(alive)
        causes = () if won else _LAST_WORDS[self.book.day.last_words]
        after = RulebookState(
            phase=PhaseId("night", number) if night.by_day else PhaseId("day", number + 1),
            cards=self.roles.cards,
            alive=alive,
            winner=won,
            also_won=personal_winners(night.index, self.roles.cards, left) if won else (),
            last_words=tuple(seat for seat in state.alive if night.left.get(seat) in causes)
            if causes
            else (),
            dealt=state.dealt,
            held=self.roles.held,
            left=left,
            hanged=hanged,
            records=self.records,
            team_records=self.team_records,
            armour_used=night.armour_used,
            pardons_used=night.pardons_used,
            abstentions=state.abstentions | {seat: state.abstentions.get(seat, 0) + 1 for seat in abstained},
            own_goals=self.strikes[BALLOT.key],
            misses=self.strikes[OWN.key],
            lingering=tuple(it for it in night.lingering if self._lasts(it, left)),
            excused=excuses(state, acts) if night.by_day else frozenset(),
            last_departure=last_departure,
        )
        public = [*announcements.departures(night), *returns, *announcements.news(night), *_farewells(after)]
        public.sort(key=lambda event: event.kind != "used_openly")  # A cause is told before its effect.
        private = [event for event in night.results if event.audience.name in alive]
        private += [*self.roles.notices(alive), *loans, *self._notices(alive, strikes)]
        return Resolution(after, (*night.account, *public, *private))

    def intervene(self, act: Act) -> Resolution[RulebookState]:
        """Roles change only at the next outcome, so that no order that stands loses its ability."""
        night, state = self.night, self.state
        if act.kind in (FORGIVE_OWN_GOAL.key, FORGIVE_MISS.key, RETURN_CHARGE.key) and not self._take_back(
            act
        ):
            raise SetupError("nothing_to_take_back", seat=act.seat)
        night.overrule(act)
        alive = night.survivors()
        hanged = tuple(seat for seat in state.hanged if seat not in alive)
        won = night.named_winner or (self._winner(alive, hanged) if alive != state.alive else None)
        left = self._left(alive)
        after = replace(
            state,
            alive=alive,
            winner=won,
            also_won=personal_winners(night.index, state.cards, left) if won else (),
            last_words=tuple(seat for seat in state.last_words if seat not in alive),
            left=left,
            hanged=hanged,
            records=self.records,
            team_records=self.team_records,
            armour_used=night.armour_used,
            own_goals=self.strikes[BALLOT.key],
            misses=self.strikes[OWN.key],
            # Whoever comes back in the middle of a round has not had all of it to act in.
            excused=excuses(state, [act])
            | {(seat, slot) for seat in night.returned for slot in self.strikes},
        )
        events = [*night.account, *announcements.removals_and_returns(night), *night.delivered_results()]
        if after.also_won:
            events.append(AlsoWon(EVERYONE, after.also_won))
        if act.kind == RETURN_CHARGE.key and act.seat:
            events += self._charges(act.seat, state.cards[act.seat])
        return Resolution(after, tuple(events))

    def _record(self, order: NightOrder) -> None:
        records, key = self.team_records if order.shape.of_team else self.records, order.shape.action.key
        own = records.get(order.holder, {})
        targets, _, made, on_self = own.get(key, UNUSED)
        on_self = on_self or (order.sender in order.targets and not order.shape.of_team)
        record = AbilityRecord(
            targets + order.targets[:1], self.state.phase.number, made + order.made, on_self
        )
        records[order.holder] = {**own, key: record}

    def _punish(self, acts: Sequence[Act]) -> list[tuple[str, str, int]]:
        """Returns this phase's strikes and misses that were not forgiven, each with the count it brings."""
        night, before = self.night, {BALLOT.key: self.state.own_goals, OWN.key: self.state.misses}
        for seat, slot in night.lapses:
            self.strikes[slot][seat] = self.strikes[slot].get(seat, 0) + 1
        for act in acts:
            self._take_back(act)
        if not night.lapses:
            return []
        counts = [(seat, slot, self.strikes[slot][seat]) for seat, slot in night.lapses]
        counts = [(seat, slot, count) for seat, slot, count in counts if count > before[slot].get(seat, 0)]
        for seat, slot, count in counts:
            removes = self.limit is not None and count >= self.limit and night.is_in(seat)
            night.account.append(Penalty(MASTER, seat, slot, count, removes))
            if removes:
                night.leave(seat, REMOVED)
                if slot == BALLOT.key:
                    night.removed_for_votes.add(seat)
        return counts

    def _take_back(self, act: Act) -> bool:
        if act.seat is None:
            return False
        if act.kind == RETURN_CHARGE.key and self._return_charge(act.seat):
            return True
        counts = {
            FORGIVE_OWN_GOAL.key: self.strikes[BALLOT.key],
            FORGIVE_MISS.key: self.strikes[OWN.key],
            RETURN_CHARGE.key: self.night.armour_used,
        }.get(act.kind, {})
        if not counts.get(act.seat):
            return False
        counts[act.seat] -= 1
        return True

    def _return_charge(self, seat: str) -> bool:
        """The one that he, or failing that his team, used last."""
        card = self.state.cards[seat]
        charged = {ability.key for ability in self.night.index.of(card).charged}
        for records, holder in ((self.records, seat), (self.team_records, card.side)):
            own = records.get(holder, {})
            if spent := [
                (record.round, key) for key, record in own.items() if key in charged and record.made
            ]:
                _, key = max(spent)
                records[holder] = {**own, key: own[key]._replace(made=own[key].made - 1)}
                return True
        return False

    def _overrule(self, acts: Sequence[Act]) -> None:
        night = self.night
        for event in night.account if night.decisions else ():
            if isinstance(event, DecisionWanted) and (text := night.decisions.get(event.question)):
                night.results.append(ResultGiven(only(event.actor), text))
        for act in acts:
            if act.kind != DECIDE:
                night.overrule(act)
            if act.kind == KILL.key and act.seat and night.is_in(act.seat):
                night.leave(act.seat, KILLED)
                grieve(night, [act.seat])
            elif act.kind == SET_ROLE and act.seat and act.value:
                self.roles.give(act.seat, act.value, "master")

    def _bring_back(self) -> list[CameBack]:
        night, events = self.night, []
        jails = night.due(JAIL) if night.lingering else []
        for seat in self.state.cards if jails or night.marks[REVIVED] else ():
            jailers = [it.author for it in jails if it.target == seat]
            imprisoned = night.left.get(seat, self.state.left.get(seat)) == IMPRISONED
            if night.is_in(seat):
                continue
            if imprisoned and not any(map(night.is_in, jailers)) and night.left.pop(seat, None) is None:
                events.append(CameBack(EVERYONE, seat, "released"))
            elif seat in night.marks[REVIVED]:
                events.append(CameBack(EVERYONE, seat, "revived"))
        night.returned.update(event.seat for event in events)
        return events

    def _winner(self, alive: Sequence[str], hanged: Sequence[str], quiet_rounds: int = 0) -> str | None:
        index, cards = self.night.index, self.roles.cards
        if hanged and any(index.of(cards[seat]).acts_when_hanged for seat in hanged):
            return None
        return winner(self.book, index, cards, alive, quiet_rounds)

    def _left(self, alive: Sequence[str]) -> dict[str, str]:
        return {
            seat: cause for seat, cause in (self.state.left | self.night.left).items() if seat not in alive
        }

    def _lasts(self, lingering: LastingEffect, left: dict[str, str]) -> bool:
        if lingering.what == JAIL:
            return left.get(lingering.target) == IMPRISONED
        return lingering.round is None or lingering.round + self.night.by_day > self.state.phase.number

    def _notices(self, alive: Sequence[str], strikes: Sequence[tuple[str, str, int]]) -> list[Event]:
        night = self.night
        notices: list[Event] = [
            Warned(only(seat), slot, count, self.limit) for seat, slot, count in strikes if seat in alive
        ]
        if self.book.night.tell_blocked:
            notices += [WasBlocked(only(seat)) for seat in alive if night.marks[BLOCKED].get(seat)]
        cards, same_cards = self.roles.cards, self.roles.cards is self.state.cards
        for seat in () if night.by_day else alive:
            if not same_cards or night.seating[seat].card_rules.charged:
                notices += self._charges(seat, cards[seat])
        return notices

    def _charges(self, seat: str, card: Card) -> list[Event]:
        records = self.team_records.get(card.side, {}) | self.records.get(seat, {})
        return [ChargesLeft(only(seat), *left) for left in self.night.index.of(card).charges(records).items()]


def _farewells(after: RulebookState) -> list[Event]:
    if after.last_words:
        return [LastWordsGiven(EVERYONE, after.last_words)]
    return [AlsoWon(EVERYONE, after.also_won)] if after.also_won else []
