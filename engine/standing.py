"""From the orders of a phase, as they came, to the orders that stand."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.orders import VOTE, Order, Refusal, Sent
from engine.rules import AnyRules
from engine.state import State, View


@dataclass
class Standing:
    sent: Sequence[Sent] = ()
    refusals: dict[int, Refusal] = field(default_factory=dict)  # By index in `sent`.
    # The index of the last accepted order, by (seat or side, slot). It may be a withdrawal.
    last: dict[tuple[str, str], int] = field(default_factory=dict)
    accepted: dict[str, list[Order]] = field(default_factory=dict)  # By sender.
    # The orders in each slot that is not empty, the longest unchanged first.
    filled: dict[tuple[str, str], tuple[Sent, ...]] = field(default_factory=dict)

    @property
    def orders(self) -> list[Sent]:
        """What the rules will resolve."""
        return [item for held in self.filled.values() for item in held]


def standing(rules: AnyRules, state: State, sent: Sequence[Sent], start: Standing | None = None) -> Standing:
    """The last accepted order in each slot stands, and a refused one changes nothing.

    `start` is what stood after some first part of `sent`, which is then not judged again.
    """
    result, judged = Standing(sent), 0
    if start:
        accepted = {sender: list(orders) for sender, orders in start.accepted.items()}
        result = Standing(sent, dict(start.refusals), dict(start.last), accepted, dict(start.filled))
        judged = len(start.sent)
    views: dict[str, View] = {}
    filled, accepted, last = result.filled, result.accepted, result.last
    actions, voters = rules.actions, state.alive if rules.votes_freely(state) else ()
    for index in range(judged, len(sent)):
        item = sent[index]
        sender, order = item.sender, item.order
        earlier, args = accepted.setdefault(sender, []), order.args
        # Most orders are plain votes, which can be accepted without working out the sender's view.
        if not (order.action == VOTE.key and len(args) == 1 and sender in voters and args[0] in voters):
            if sender not in views:
                views[sender] = rules.view(state, sender)
            if refusal := rules.refusal(views[sender], order, earlier):
                result.refusals[index] = refusal
                continue
        earlier.append(order)
        action = actions[order.action]
        slot = action.slot
        place = (state.cards[sender].side if slot.shared else sender, slot.key)
        last[place] = index
        held = filled.get(place, ())
        if held and (action.withdraws or held[-1].order != order):
            del filled[place]
        if not action.withdraws:
            filled[place] = (*held, item) if slot.collects else (item,)
    return result
