"""«А что, если»: the master picks a few orders and sees that night step by step."""

from collections.abc import Iterator
from dataclasses import dataclass

from flask import Blueprint, render_template, request

from engine.orders import Action, Order, Sent
from engine.rulebook.effect import ALWAYS
from engine.rulebook.format import Rulebook
from engine.rules import AnyRules
from engine.state import State
from service.rulebooks.what_if import sample_table, what_if
from service.web.editor.opened import opened

pages = Blueprint("what_if", __name__, url_prefix="/<int:rulebook_id>/what-if")

ROUNDS = range(1, 11)


@dataclass(frozen=True)
class OrderField:
    """The controls of one order that a seat could give. Each is named by `name` and its argument's number."""

    name: str
    seat: str
    action: Action

    def order(self, table: State) -> Order | None:
        """None until he has picked something for it."""
        if not self.action.params:
            return Order(self.action.key) if self.name in request.args else None
        picked = [request.args.get(f"{self.name}-{at}") for at in range(len(self.action.params))]
        names = tuple(name for name in picked if name and name in table.cards)
        return Order(self.action.key, names) if names else None


@pages.get("")
def show(rulebook_id: int) -> str:
    own = opened(rulebook_id)
    table = sample_table(own.rules, own.seats)
    fields = list(_fields(own.rules, table))
    orders = [Sent(field.seat, order) for field in fields if (order := field.order(table))]
    condemned = name if (name := request.args.get("condemned")) in table.cards else None
    number = number if (number := request.args.get("round", 1, type=int)) in ROUNDS else 1
    seed = request.args.get("seed", 0, type=int)
    return render_template(
        "web/editor/what_if.html",
        own=own,
        table=table,
        fields=fields,
        rounds=[(it, it) for it in ROUNDS],
        number=number,
        next_seed=seed + 1 if _has_chance(own.book) else None,
        told=what_if(own.say, table, orders, condemned, number, seed) if "round" in request.args else [],
    )


def _fields(rules: AnyRules, table: State) -> Iterator[OrderField]:
    """An order that a team shares is asked for once."""
    asked: set[tuple[str, str]] = set()
    for place, (seat, card) in enumerate(table.cards.items()):
        for index, action in enumerate(rules.repertoire(card)):
            holder = (card.side if action.slot.shared else seat, action.key)
            if action.effects and not action.free_text and holder not in asked:
                asked.add(holder)
                yield OrderField(f"o{place}-{index}", seat, action)


def _has_chance(book: Rulebook) -> bool:
    effects = (effect for ability in book.abilities.values() for effect in ability.effects)
    return any(role.luck for role in book.roles.values()) or any(it.chance < ALWAYS for it in effects)
