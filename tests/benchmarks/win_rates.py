"""Who wins «Духи» with the starter professions: `python -m tests.benchmarks.win_rates [GAMES]`."""

import sys
from collections import Counter
from random import Random
from statistics import median

from engine.orders import Action, Order, Sent
from engine.rules import AnyRules
from engine.spirits.events import Learned
from engine.spirits.state import SpiritsView
from engine.standing import standing
from service.rulebooks.ready import rules_for

SEATS = tuple(f"seat {number}" for number in range(1, 12))
MOST_PHASES = 200
KINDLY = ("heal", "shield")
CHECKS = ("check", "darkness", "light", "inspect_hp")


class RandomPlayer:
    """Helps those whom he knows for friends, and keeps hitting one of the rest until that one falls.

    He takes a weapon as his second profession and prefers it; his other choices are by lot.
    """

    def __init__(self, rules: AnyRules, lot: Random) -> None:
        self.rules = rules
        self.lot = lot
        self.friends: set[str] = set()
        self.grudges = lot.sample(SEATS, len(SEATS))

    def orders(self, view: SpiritsView) -> list[Order]:
        allowed = [action for action in self.rules.allowed(view) if not action.withdraws]
        own = [action for action in allowed if action.slot.key == "own"]
        weapons = [action for action in own if action.effect == "damage"]
        orders = [self._order(view, self.lot.choice(weapons or own))] if own else []
        if len(own) < len(allowed):
            choices = [key for key in self.rules.professions if self.rules.actions[key].effect == "damage"]
            orders.append(Order("second_profession", (self.lot.choice(choices),)))
        return orders

    def _order(self, view: SpiritsView, action: Action) -> Order:
        fighters = [seat for seat in self.grudges if seat in view.alive and seat not in view.leaders]
        friends = [seat for seat in fighters if seat == view.seat or seat in self.friends]
        strangers = [seat for seat in fighters if seat not in friends] or fighters
        kind = action.effect or action.key
        if kind == "mark" and view.card.role == "time_keeper":
            kind = "check"
        if kind == "seal":
            targets = [seat for seat, side in view.leaders.items() if side != view.card.side]
        elif kind == "balance":
            rest = [seat for seat in fighters if seat not in (view.seat, strangers[0])]
            # With nobody else left he may name a leader second, and that kills.
            leaders = [seat for seat in view.leaders if seat in view.alive]
            receivers = [seat for seat in rest if seat in friends] or rest or leaders or [view.seat]
            targets = [strangers[0], self.lot.choice(receivers)]
        elif kind in CHECKS:
            targets = [self.lot.choice(strangers)]
        elif kind in KINDLY or (kind == "mark" and view.card.side == "light"):
            targets = [self.lot.choice(friends or fighters)]
        else:
            targets = strangers
        return Order(action.key, tuple(targets[: len(action.params)]))


def play(rules: AnyRules, seed: int, talk: float) -> tuple[str | None, int]:
    """The winner and the number of phases. `talk` is the chance, each phase, of recognising a given ally."""
    lot = Random(seed)
    state = rules.deal(SEATS, seed)
    players = {seat: RandomPlayer(rules, lot) for seat in SEATS}
    for count in range(1, MOST_PHASES + 1):
        sent = [
            Sent(seat, order)
            for seat in state.alive
            for order in players[seat].orders(rules.view(state, seat))
        ]
        outcome = rules.resolve(state, standing(rules, state, sent).orders)
        state = outcome.state
        if state.winner:
            return state.winner, count
        for event in outcome.events:
            if isinstance(event, Learned) and event.answer is True:
                players[event.audience.name].friends.add(event.target)
        for seat in state.alive:
            allies = [other for other in state.alive if state.cards[other].side == state.cards[seat].side]
            players[seat].friends.update(ally for ally in allies if lot.random() < talk)
    return None, MOST_PHASES


def main() -> None:
    games = int(sys.argv[1]) if len(sys.argv) > 1 else 2000
    rules = rules_for("spirits", {})
    print("| allies found a phase | dark | light | keepers | draw | unfinished | median phases | longest |")
    for talk in (0, 0.2):
        winners, lengths = zip(*(play(rules, seed, talk) for seed in range(games)), strict=True)
        wins = Counter(winners)
        shares = " | ".join(f"{wins[side] / games:.1%}" for side in (*rules.sides, "draw", None))
        print(f"| {talk:.0%} | {shares} | {median(lengths):.0f} | {max(lengths)} |")


if __name__ == "__main__":
    main()
