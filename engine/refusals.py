"""The reasons to refuse an order that hold in any game."""

from collections.abc import Collection

from engine.orders import Action, Order, Refusal
from engine.state import View


def sender_refusal(view: View, action: Action, repertoire: Collection[str]) -> Refusal | None:
    if view.seat not in view.alive:
        return Refusal("sender_out")
    if action.key not in repertoire:
        return Refusal("not_yours")
    if view.phase.kind not in action.phases:
        return Refusal("only_by_day" if "day" in action.phases else "only_by_night")
    return None


def argument_refusal(view: View, action: Action, order: Order, dead_too: bool = False) -> Refusal | None:
    params, args = action.params, order.args
    if len(args) == len(params) == 1 and args[0] in view.alive and params[0].choices is None:
        return None  # One living player, as in most orders.
    if len(args) < len(params) and not params[len(args)].optional:
        return Refusal("too_few_names")
    if len(args) > len(params):
        if not (params and params[-1].many):
            return Refusal("too_many_names")
        params += params[-1:] * (len(args) - len(params))
    for param, arg in zip(params, args, strict=False):
        if param.text:
            continue
        if param.choices is not None:
            if arg not in param.choices:
                return Refusal("unknown_choice", (arg,))
        elif arg not in view.alive:
            if arg not in view.seats:
                return Refusal("unknown_name", (arg,))
            if not dead_too:
                return Refusal("target_out", (arg,))
    return None
