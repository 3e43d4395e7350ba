"""Seeded games between players who choose at random, for the tests that need many varied phases."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from engine.orders import Action, Order, Sent
from engine.rules import AnyRules, Resolution
from engine.spirits.starter import STARTER
from engine.standing import standing
from engine.state import State, View
from service.rulebooks.ready import RULESETS, rules_for

SEATS = ("Аня", "Боря", "Вера", "Глеб", "Даша", "Егор", "Женя", "Зоя", "Илья", "Катя", "Лев")
PROFESSIONS = STARTER | {
    "giant": {"name": "Великан", "effect": "damage", "amount": 90},
    "oracle": {"name": "Оракул", "effect": "manual"},
    "binder": {"name": "Вязальщик", "effect": "seal", "ability": "smite", "lasts": "game"},
}
MOST_ROUNDS = 20


@dataclass(frozen=True)
class Turn:
    rules: AnyRules
    state: State
    orders: list[Sent]
    outcome: Resolution


def any_house_rules(key: str, lot: Random) -> dict:
    return {rule.key: lot.choice(rule.choices) for rule in RULESETS[key].house_rules}


def any_order(view: View, action: Action, lot: Random) -> Order:
    args = []
    for param in action.params:
        args += lot.choices(param.choices or view.alive, k=lot.randint(1, 3) if param.many else 1)
    return Order(action.key, tuple(args))


def any_orders(rules: AnyRules, state: State, lot: Random) -> list[Sent]:
    """The orders that stand after everyone has tried most of what he may do."""
    sent = [
        Sent(seat, any_order(view, action, lot))
        for seat in state.alive
        for view in [rules.view(state, seat)]
        for action in rules.allowed(view)
        if lot.random() < (0.05 if action.withdraws else 0.9)
    ]
    lot.shuffle(sent)
    return standing(rules, state, sent).orders


def turns(key: str, seed: int) -> Iterator[Turn]:
    lot = Random(seed)
    rules = rules_for(key, {"house_rules": any_house_rules(key, lot), "professions": PROFESSIONS})
    state = rules.deal(SEATS, seed)
    for _ in range(MOST_ROUNDS):
        orders = any_orders(rules, state, lot)
        if state.phase.kind not in rules.settling:
            state = rules.advance(state)
            orders += any_orders(rules, state, lot)
        outcome = rules.resolve(state, orders)
        yield Turn(rules, state, orders, outcome)
        state = outcome.state
        if state.winner:
            return
