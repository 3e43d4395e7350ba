"""A message with all that the master needs in order to judge it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from sqlalchemy import select

from engine.orders import Action, Order, Param, Slot
from parsers.reading import Reading
from service.play.core.transaction import GameTransaction
from service.play.master.review import is_minor
from service.play.orders.after_restore import awaits_lost_phase
from service.play.orders.held import blocks, is_live
from service.play.orders.timing import timing
from service.store.json_columns import load_reading
from service.store.models import Message, Phase, Reason, Status
from service.texts import doubts
from service.web.console.nickname import nickname
from service.web.console.routing import blueprint
from service.web.console.standing import JudgedOrder, JudgedOrders

PLACES_IN_A_LIST = 3  # For an action that takes any number of names.
ANSWERS_SHOWN = 5


@dataclass(frozen=True)
class Choice:
    """An action in the editor, with a value for each of its fields."""

    action: Action
    chosen: bool
    fields: list[tuple[Param, str]]


@dataclass(frozen=True)
class MessageCard:
    tx: GameTransaction
    message: Message
    judged_orders: list[JudgedOrder]

    @cached_property
    def reading(self) -> Reading:
        return load_reading(self.message.reading)

    @property
    def held(self) -> bool:
        return self.message.status == Status.HELD

    @property
    def blocking(self) -> bool:
        return self.held and blocks(self.tx, self.message)

    @property
    def minor(self) -> bool:
        return self.held and is_minor(self.tx, self.message)

    @property
    def awaits_its_phase(self) -> bool:
        return self.held and awaits_lost_phase(self.message)

    @property
    def answers(self) -> list[Message]:
        """What he replied to our question about it."""
        replies = select(Message).where(Message.question_id == self.message.id).order_by(Message.id.desc())
        return list(self.tx.session.scalars(replies.limit(ANSWERS_SHOWN)))[::-1]

    @property
    def trace(self) -> list[str]:
        return doubts.trace_lines(self.reading, self.tx.narrator)

    @property
    def editable(self) -> bool:
        seat = self.message.seat
        return bool(seat and self.tx.may_move(seat) and is_live(self.tx, self.message))

    @property
    def pieces(self) -> list[tuple[str, bool]]:
        """The text in pieces, each with whether it produced the reading."""
        text = self.message.text
        return split_at_marks(text, self.reading.marks if self.reading.text == text else ())

    @property
    def doubts(self) -> list[str]:
        return doubts.explain(self.reading, self.tx.narrator)

    @property
    def nickname(self) -> str:
        return nickname(self.reading)

    @property
    def candidates(self) -> list[tuple[Order, ...]]:
        """Whole readings, without those that only another role could give."""
        own = {action.key for action in self._repertoire}
        offered = self.reading.candidates or (self.reading.orders,)
        return [
            orders
            for orders in offered
            if all(all(order.args) for order in orders) and any(order.action in own for order in orders)
        ]

    @cached_property
    def phase(self) -> Phase | None:
        """The phase whose deadline it had to meet: a late vote arrives at night, but is the day's."""
        message = self.message
        if message.orders:
            return next((p for p in self.tx.game.phases if p.id == message.orders[0].phase_id), None)
        actions = [order.action for order in self.reading.orders] or self.reading.about
        if not actions:
            return message.phase
        if is_live(self.tx, message):
            return timing(self.tx, message, actions[0])[1]
        kinds = self.tx.rules.actions[actions[0]].phases
        fitting = [p for p in self.tx.game.phases if p.kind in kinds and p.starts_at <= message.stamp]
        if fitting and (fitting[-1] is message.phase or message.reason == Reason.LATE):
            return fitting[-1]
        return None

    @property
    def editor(self) -> dict[Slot, list[Choice]]:
        """The sender's actions by slot, filled in from the best reading so far. Those slots come first."""
        reading, counted = self.reading, [Order.from_list(row.parts) for row in self.message.orders]
        best = counted or reading.orders or next(iter(reading.sketches), ())
        args = {order.action: order.args for order in best}
        slots: dict[Slot, list[Choice]] = {self.tx.slot(order): [] for order in best}
        for action in self._repertoire:
            fields = _fields(action, args.get(action.key, ()))
            slots.setdefault(action.slot, []).append(Choice(action, action.key in args, fields))
        return {slot: choices for slot, choices in slots.items() if choices}

    @property
    def _repertoire(self) -> tuple[Action, ...]:
        seat = self.message.seat
        return self.tx.rules.repertoire(self.tx.state.cards[seat.name]) if seat else ()


def cards_for(judged_orders: JudgedOrders, messages: Iterable[Message]) -> list[MessageCard]:
    return [
        MessageCard(judged_orders.tx, message, list(map(judged_orders.of, message.orders)))
        for message in messages
    ]


def split_at_marks(text: str, marks: Sequence[tuple[int, int]]) -> list[tuple[str, bool]]:
    edges = sorted({0, len(text), *(edge for mark in marks for edge in mark)})
    return [(text[a:b], any(start <= a < end for start, end in marks)) for a, b in pairwise(edges)]


@blueprint.app_template_test()
def linkable(url: str | None) -> bool:
    """A post's address comes from a forum, so only a web address or a path of ours becomes a link."""
    return bool(url and re.match(r"https?://|/\w", url, re.IGNORECASE))


def _fields(action: Action, args: Sequence[str]) -> list[tuple[Param, str]]:
    params = list(action.params)
    if params and params[-1].many:
        params += params[-1:] * max(PLACES_IN_A_LIST - 1, len(args))
    return [(param, args[index] if index < len(args) else "") for index, param in enumerate(params)]
