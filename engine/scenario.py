"""Plays a scenario: a table, and the votes and orders of each phase, written as plain data."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from engine.orders import EXCUSE, Act, Action, Order, Refusal, Sent
from engine.rules import AnyRules, Outcome, SetupError
from engine.settings import Path, mapping, sequence, text
from engine.standing import standing
from engine.state import Phase, State


@dataclass(frozen=True)
class Round:
    phase: Phase
    refused: list[tuple[Sent, Refusal]]
    outcome: Outcome[Any]


@dataclass(frozen=True)
class Played:
    rules: AnyRules
    opening: State
    rounds: list[Round]

    def answer(self) -> dict[str, Any]:
        return {
            "phases": [
                self.rules.summary(played.outcome)
                | {
                    "refused": [[sent.sender, sent.order.action] for sent, _ in played.refused],
                    "winner": played.outcome.state.winner,
                }
                for played in self.rounds
            ]
        }


def play(written: Any, rules_for: Callable[[Any, Mapping[str, Any]], AnyRules]) -> Played:
    """`rules_for` knows the ready-made games. Play stops at a winner. Raises SetupError."""
    scenario = mapping(written, ())
    rules = rules_for(scenario.get("rules", ""), {**scenario, "table": None})  # Nothing is dealt here.
    opening = state = rules.stage({**scenario, "players": _players(scenario.get("players"))})
    seed = scenario["seed"] if isinstance(scenario.get("seed"), int) else 0
    if "phases" not in scenario:
        raise SetupError("missing", ("phases",))
    rounds = []
    for index, entry in enumerate(sequence(scenario["phases"], ("phases",))):
        rounds.append(_play_round(rules, state, entry, ("phases", index), seed))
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


def _play_round(rules: AnyRules, state: State, written: Any, path: Path, seed: int) -> Round:
    vote = next((a for a in rules.actions.values() if a.slot.ballot and a.params), None)
    entry = mapping(written, path, ("votes", "orders") if vote else ("orders",))
    votes, acts = [], []
    if vote and "votes" in entry:
        votes = _votes(state, vote, entry["votes"], (*path, "votes"))
    elif vote:
        acts = [Act(EXCUSE, value=vote.slot.key)]
    orders = _orders(state, entry.get("orders"), (*path, "orders"))
    if state.phase.kind in rules.settling:
        phases = [standing(rules, state, votes + orders)]
    else:
        by_day = standing(rules, state, votes)
        state = rules.advance(state)
        phases = [by_day, standing(rules, state, orders)]
    refused = [(phase.sent[index], why) for phase in phases for index, why in phase.refusals.items()]
    outcome = rules.resolve(state, [sent for phase in phases for sent in phase.orders], acts, seed)
    return Round(state.phase, refused, outcome)


def _votes(state: State, vote: Action, written: Any, path: Path) -> list[Sent]:
    votes: Mapping[str, Any] = mapping(written, path)
    return [
        Sent(_sender(state, voter, (*path, voter)), Order(vote.key, (text(candidate, (*path, voter)),)))
        for voter, candidate in votes.items()
        if candidate is not None
    ]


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
