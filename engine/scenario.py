"""Plays a scenario: a table, and the votes and orders of each phase, written as plain data."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from engine.orders import ABSTAIN, BALLOT, EXCUSE, VOTE, Act, Order, Refusal, Sent
from engine.rules import AnyRules, Resolution, SetupError
from engine.settings import Path, mapping, sequence, text
from engine.standing import Standing, standing
from engine.state import PhaseId, State


@dataclass(frozen=True)
class PlayedPhase:
    entry: int  # Its place in the scenario's list, which a dusk shares with its morning.
    phase: PhaseId
    refused: list[tuple[Sent, Refusal]]
    outcome: Resolution[Any]


@dataclass(frozen=True)
class Played:
    rules: AnyRules
    opening: State
    rounds: list[PlayedPhase]

    def answer(self) -> dict[str, Any]:
        entries = groupby(self.rounds, key=lambda played: played.entry)
        return {"phases": [self._entry(list(phases)) for _, phases in entries]}

    def _entry(self, phases: Sequence[PlayedPhase]) -> dict[str, Any]:
        state = phases[-1].outcome.state
        events = tuple(event for played in phases for event in played.outcome.events)
        refused = [[sent.sender, sent.order.action] for played in phases for sent, _ in played.refused]
        return self.rules.summary(Resolution(state, events)) | {"refused": refused, "winner": state.winner}


def play(written: Any, rules_for: Callable[[Any, Mapping[str, Any]], AnyRules]) -> Played:
    """`rules_for` knows the ready-made games. Play stops at a winner. Raises SetupError."""
    scenario = mapping(written, ())
    rules = rules_for(
        scenario.get("rules", ""), {**scenario, "table": None, "rulebook": None}
    )  # Nothing is dealt here.
    opening = state = rules.stage({**scenario, "players": _players(scenario.get("players"))})
    seed = scenario["seed"] if isinstance(scenario.get("seed"), int) else 0
    if "phases" not in scenario:
        raise SetupError("missing", ("phases",))
    rounds: list[PlayedPhase] = []
    for index, entry in enumerate(sequence(scenario["phases"], ("phases",))):
        rounds += _play_round(rules, state, entry, index, seed)
        state = rounds[-1].outcome.state
        if state.winner:
            break
    return Played(rules, opening, rounds)


def _players(written: Any) -> dict[str, Any]:
    players: dict[str, Any] = {}
    for name, entry in mapping(written, ("players",)).items():
        seat = text(name, ("players", str(name)))
        if seat in players:
            raise SetupError("repeated_seat", ("players",), seat=seat)
        players[seat] = entry
    if not players:
        raise SetupError("missing", ("players",))
    return players


def _play_round(rules: AnyRules, state: State, written: Any, index: int, seed: int) -> Iterator[PlayedPhase]:
    """Where there is a vote, an entry is a day and its night. Otherwise it is one phase."""
    path = ("phases", index)
    entry = mapping(written, path, ("votes", "abstain", "orders") if rules.has_ballot else ("orders",))
    by_day = _ballots(state, entry, path)
    orders = _orders(state, entry.get("orders"), (*path, "orders"))
    acts: list[Act] = []
    phases: list[Standing] = []
    if rules.has_ballot:
        has_day = "votes" in entry or "abstain" in entry
        if has_day:
            by_day += [sent for sent in orders if _is_day_ability(rules, sent)]
            orders = [sent for sent in orders if not _is_day_ability(rules, sent)]
        phases.append(standing(rules, state, by_day))
        if has_day and "day" in rules.settling:
            yield (dusk := _settle(rules, state, [phases.pop()], [], index, seed))
            state = dusk.outcome.state
        else:
            acts = [] if has_day or "day" in rules.settling else [Act(EXCUSE, value=BALLOT.key)]
            state = rules.advance(state)
    if not state.winner:
        yield _settle(rules, state, [*phases, standing(rules, state, orders)], acts, index, seed)


def _settle(
    rules: AnyRules, state: State, phases: Sequence[Standing], acts: Sequence[Act], index: int, seed: int
) -> PlayedPhase:
    refused = [(phase.sent[place], why) for phase in phases for place, why in phase.refusals.items()]
    outcome = rules.resolve(state, [sent for phase in phases for sent in phase.orders], acts, seed)
    return PlayedPhase(index, state.phase, refused, outcome)


def _is_day_ability(rules: AnyRules, sent: Sent) -> bool:
    action = rules.actions.get(sent.order.action)
    return action is not None and action.phases == ("day",) and not action.slot.ballot


def _ballots(state: State, entry: Mapping[str, Any], path: Path) -> list[Sent]:
    ballots = []
    for voter, candidate in mapping(entry.get("votes"), (*path, "votes")).items():
        here = (*path, "votes", voter)
        if candidate is not None:
            ballots.append(Sent(_sender(state, voter, here), Order(VOTE.key, (text(candidate, here),))))
    for place, voter in enumerate(sequence(entry.get("abstain"), (*path, "abstain"))):
        ballots.append(Sent(_sender(state, voter, (*path, "abstain", place)), Order(ABSTAIN.key)))
    return ballots


def _orders(state: State, written: Any, path: Path) -> list[Sent]:
    orders = []
    for index, parts in enumerate(sequence(written, path)):
        here = (*path, index)
        if not isinstance(parts, list | tuple) or len(parts) < 2:
            raise SetupError("bad_order", here)
        sender, action, *args = (text(part, here) for part in parts)
        orders.append(Sent(_sender(state, sender, here), Order(action, tuple(args))))
    return orders


def _sender(state: State, written: Any, path: Path) -> str:
    seat = text(written, path)
    if seat not in state.cards:
        raise SetupError("unknown_seat", path, seat=seat)
    return seat
