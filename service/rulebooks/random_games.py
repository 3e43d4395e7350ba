"""Whole games in which every player makes legal moves at random."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from engine.orders import Action, Order, Sent, Slot
from engine.rules import AnyRules, Resolution
from engine.standing import standing
from engine.state import State, View

MOST_PHASES = 120
TRIES = 6  # To find names that the rules accept.
ABSTAINS = 0.05
STAYS_IDLE = 0.1
FOLLOWS_THE_CROWD = 0.5  # Without it, votes would scatter and most days would end in a tie.


@dataclass(frozen=True)
class RandomPhase:
    state: State  # As it stood before the outcome.
    orders: list[Sent]
    outcome: Resolution[Any]


def random_game(rules: AnyRules, seats: Sequence[str], seed: int) -> Iterator[RandomPhase]:
    """Each phase that ends in an outcome, until there is a winner or MOST_PHASES. Raises SetupError."""
    lot, state = Random(seed), rules.deal(seats, seed)
    for _ in range(MOST_PHASES):
        orders = random_orders(rules, state, lot)
        if state.phase.kind not in rules.settling:
            state = rules.advance(state)
            orders += random_orders(rules, state, lot)
        outcome = rules.resolve(state, orders, seed=seed)
        yield RandomPhase(state, orders, outcome)
        if (state := outcome.state).winner:
            return


def random_orders(rules: AnyRules, state: State, lot: Random) -> list[Sent]:
    """The orders that stand at the end of this phase."""
    suspects, sent = lot.sample(state.alive, len(state.alive)), []
    for seat in state.cards:  # One who has left may still have a last order.
        view, slots = rules.view(state, seat), dict[Slot, list[Action]]()
        for action in rules.repertoire(view.card):
            if state.phase.kind in action.phases and not action.withdraws:
                slots.setdefault(action.slot, []).append(action)
        for slot, actions in slots.items():
            if order := _order(rules, view, slot, actions, suspects, lot):
                sent.append(Sent(seat, order))
    return standing(rules, state, sent).orders


def _order(
    rules: AnyRules, view: View, slot: Slot, actions: Sequence[Action], suspects: Sequence[str], lot: Random
) -> Order | None:
    if slot.ballot and lot.random() > ABSTAINS:
        actions = [action for action in actions if not action.abstains]
    # A team that must agree has to rally round one name just as the town does.
    rallies = slot.ballot or any(action.team for action in actions)
    if not rallies and lot.random() < STAYS_IDLE and not rules.owed(view, ()):
        return None
    strangers = [seat for seat in suspects if seat != view.seat and seat not in view.partners]
    for attempt in range(TRIES if view.seat in view.alive else 1):
        action = lot.choice(actions)
        follows = rallies and not attempt and strangers and (action.team or lot.random() < FOLLOWS_THE_CROWD)
        args = []
        for param in action.params:
            if param.key == "performer":
                args.append(view.seat)
            elif param.key == "target" and follows:
                args.append(strangers[0])
            else:
                # The dead come last: few abilities may name them.
                args.append(
                    lot.choice(
                        param.choices or (view.alive if attempt < TRIES / 2 else view.seats) or view.seats
                    )
                )
        if rules.refusal(view, order := Order(action.key, tuple(args))) is None:
            return order
    return None
