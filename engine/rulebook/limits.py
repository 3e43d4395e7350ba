"""Why an order is refused. Only the sender's own view is consulted, so a refusal leaks nothing."""

from collections.abc import Sequence
from itertools import product

from engine.orders import ABSTAIN, BALLOT, UNVOTE, VOTE, Action, Order, Refusal
from engine.refusals import argument_refusal
from engine.rulebook.card_actions import CardIndex, CardRules, OrderShape
from engine.rulebook.format import DayRules, Rulebook
from engine.rulebook.state import UNUSED, RulebookView


class OrderLimits:
    def __init__(self, book: Rulebook, index: CardIndex) -> None:
        self._day, self._index = book.day, index

    def refusal(self, view: RulebookView, order: Order, earlier: Sequence[Order] = ()) -> Refusal | None:
        action = self._index.actions.get(order.action)
        if action is None:
            return Refusal("unknown_action")
        shape = self._index.shapes.get(order.action)
        if refusal := self._of_sender(view, action, shape):
            return refusal
        if shape:
            return (
                self._of_names(view, shape, order)
                or self._of_use(view, shape)
                or _of_targets(view, shape, order)
            )
        if refusal := argument_refusal(view, action, order):
            return refusal
        return _of_ballot(self._day, view, order, earlier) if action.slot is BALLOT else None

    def can_give(self, view: RulebookView, action: Action) -> bool:
        """Does any legal order with this action exist?"""
        shape = self._index.shapes.get(action.key)
        if self._of_sender(view, action, shape) or (shape and self._of_use(view, shape)):
            return False
        if shape and shape.names_performer and not set(view.performers) & set(view.alive):
            return False
        names = view.seats if shape and (shape.ability.dead or shape.raises_dead) else view.alive
        # Whoever may be a performer or a recipient will do for any target, so a few candidates are enough.
        few = {"performer": [s for s in view.performers if s in view.alive][:1], "recipient": view.alive[:2]}
        options = [("…",) if param.text else few.get(param.key, names) for param in action.params]
        return any(self.refusal(view, Order(action.key, args)) is None for args in product(*options))

    def _of_sender(self, view: RulebookView, action: Action, shape: OrderShape | None) -> Refusal | None:
        after_dusk = shape is not None and shape.ability.when == "hanged" and self._day.hanging == "dusk"
        if view.seat not in view.alive and not (after_dusk and view.hanged and shape and not shape.of_team):
            return Refusal("sender_out")
        if action.slot is not BALLOT and action.key not in (card_rules := self._index.of(view.card)).actions:
            return Refusal("must_act" if action.withdraws and _is_bound(card_rules, action) else "not_yours")
        if view.phase.kind not in action.phases:
            return Refusal("only_by_day" if "day" in action.phases else "only_by_night")
        if after_dusk and view.seat in view.alive:
            return Refusal("only_when_hanged")
        if view.silenced and not action.withdraws and ("orders" if shape else "vote") in view.silenced:
            return Refusal("silenced")
        return None

    @staticmethod
    def _of_names(view: RulebookView, shape: OrderShape, order: Order) -> Refusal | None:
        ability, args = shape.ability, order.args
        dead_too = ability.dead or shape.raises_dead
        if refusal := argument_refusal(view, shape.action, order, dead_too):
            return refusal
        if dead_too:
            for name in (*args[: shape.names_performer], *args[len(args) - shape.names_recipient :]):
                if name not in view.alive:
                    return Refusal("target_out", (name,))
        if shape.names_performer and args[0] not in view.performers:
            return Refusal("performer_not_in_team", args[:1])
        if shape.two_targets and len(set(targets := args[shape.targets])) == 1:
            return Refusal(ability.do.same_targets, targets[:1])
        return None

    @staticmethod
    def _of_use(view: RulebookView, shape: OrderShape) -> Refusal | None:
        ability, number = shape.ability, view.phase.number
        if ability.charges is not None and view.charges[ability.key] <= 0:
            return Refusal("no_charges")
        if number < ability.from_night:
            return Refusal("too_early", (str(ability.from_night),))
        if ability.until_night and number > ability.until_night:
            return Refusal("too_late", (str(ability.until_night),))
        if ability.nights != "all" and number % 2 != (ability.nights == "odd"):
            return Refusal("only_odd" if ability.nights == "odd" else "only_even")
        return None


def _is_bound(card_rules: CardRules, withdrawal: Action) -> bool:
    return any(shape.action.slot.key == withdrawal.slot.key for shape in card_rules.mandatory)


def _of_targets(view: RulebookView, shape: OrderShape, order: Order) -> Refusal | None:
    ability, targets = shape.ability, order.args[shape.targets]
    if shape.may_name_self is not True and view.seat in targets:
        if not shape.may_name_self:
            return Refusal("not_yourself")
        if view.records.get(ability.key, UNUSED).on_self:
            return Refusal("yourself_only_once")
    if targets and ability.repeat != "any":
        if ability.repeat == "never" and targets[0] in view.targets(ability.key):
            return Refusal("named_before", targets[:1])
        if targets[0] == view.last_target(ability.key):
            return Refusal("same_as_last_night", targets[:1])
    if shape.names_recipient and not shape.may_tell_self and order.args[-1] == view.seat:
        return Refusal("result_to_yourself")
    if shape.raises_dead and targets and targets[0] in view.alive:
        return Refusal("target_alive", targets[:1])
    return ability.do.refusal(view, targets)


def _of_ballot(day: DayRules, view: RulebookView, order: Order, earlier: Sequence[Order]) -> Refusal | None:
    if order.action == ABSTAIN.key:
        if day.pass_ == "forbidden":
            return Refusal("abstain_forbidden")
        if view.phase.number < day.pass_from:
            return Refusal("abstain_too_early", (str(day.pass_from),))
        if isinstance(day.passes, int) and view.abstentions >= day.passes:
            return Refusal("abstain_used_up")
    if isinstance(day.vote_changes, int) and _vote_changes([*earlier, order]) > day.vote_changes:
        return Refusal("vote_is_final")
    return None


def _vote_changes(orders: Sequence[Order]) -> int:
    """Leaving a standing vote is a change. Repeating it is not, nor is voting again after `unvote`."""
    changes, standing = 0, None
    for order in orders:
        if order.action in (VOTE.key, ABSTAIN.key, UNVOTE.key):
            changes += standing is not None and order != standing
            standing = None if order.action == UNVOTE.key else order
    return changes
