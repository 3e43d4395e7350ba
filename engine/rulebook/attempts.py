"""A standing order as the night carries it out, and each of its effects as an attempt of its own."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from engine.events import MASTER, Event
from engine.orders import Sent
from engine.rulebook.account import TeamDisagreed
from engine.rulebook.card_actions import CardIndex, OrderShape
from engine.rulebook.effect import Effect
from engine.rulebook.format import Rulebook
from engine.rulebook.state import RulebookState

E = TypeVar("E", bound=Effect)


@dataclass(slots=True, eq=False)
class NightOrder:
    shape: OrderShape
    sender: str
    args: tuple[str, ...]
    targets: tuple[str, ...]  # As they were sent.
    performers: tuple[str, ...]  # In seat order.
    holder: str  # Whose record it goes into: the sender's, or his side's.
    target: str | None = None  # The first one, once swaps and redirects have had their say.
    made: bool = False
    busy: bool = False  # Its performer is away on his team's order.

    @property
    def actor(self) -> str:
        return self.performers[0] if self.performers else self.sender

    @property
    def recipient(self) -> str | None:
        return self.args[-1] if self.shape.names_recipient else None


@dataclass(slots=True, eq=False)
class EffectAttempt(Generic[E]):
    order: NightOrder
    action: str
    effect: E
    index: int  # Among the ability's effects.
    free: Sequence[str] = ()  # The performers who can make it. The first of them goes.
    target: str = ""

    @property
    def second(self) -> str:
        return self.order.targets[1]


def night_orders(
    book: Rulebook, index: CardIndex, state: RulebookState, sent: Sequence[Sent], account: list[Event]
) -> list[NightOrder]:
    """In the seat order of their performers, so that the sequence of their arrival can never matter."""
    orders, team_orders = [], []
    for item in sent:
        shape, sender, args = index.shapes[item.order.action], item.sender, item.order.args
        if shape.of_team:
            side = state.cards[sender].side
            performers = _performers(index, state, shape, side, args)
            team_orders.append(NightOrder(shape, sender, args, args[shape.targets], performers, side))
        else:
            orders.append(NightOrder(shape, sender, args, args[shape.targets], (sender,), sender))
    places = {seat: place for place, seat in enumerate(state.cards)}
    if book.night.team_decides != "last":
        team_orders.sort(key=lambda order: (places[order.sender], order.shape.action.key))
        team_orders = _agreed(book, index, state, team_orders, account)
    for order in team_orders:
        if not book.sides[order.holder].performer_keeps_order:
            _occupy(order, orders)
    return sorted((*orders, *team_orders), key=lambda order: (places[order.actor], order.shape.action.key))


def _performers(
    index: CardIndex, state: RulebookState, shape: OrderShape, side: str, args: tuple[str, ...]
) -> tuple[str, ...]:
    if shape.names_performer:
        return args[:1]
    living = tuple(seat for seat in index.team(state.cards, side) if seat in state.alive)
    return tuple(seat for seat in living if state.cards[seat].role == shape.ability.by) or living


def _agreed(
    book: Rulebook, index: CardIndex, state: RulebookState, orders: Sequence[NightOrder], account: list[Event]
) -> list[NightOrder]:
    """Each member has sent his own. They agree if they name the same ability and targets."""
    slots: dict[tuple[str, str], list[NightOrder]] = {}
    for order in orders:
        slots.setdefault((order.holder, order.shape.action.slot.key), []).append(order)
    agreed = []
    for (side, _), given in slots.items():
        members = sum(seat in state.alive for seat in index.team(state.cards, side))
        needed = members if book.night.team_decides == "all" else members // 2 + 1
        support = Counter((order.shape.action.key, order.targets) for order in given)
        if chosen := [order for order in given if support[order.shape.action.key, order.targets] >= needed]:
            agreed.append(chosen[0])
        else:
            account.append(TeamDisagreed(MASTER, side))
    return agreed


def _occupy(team_order: NightOrder, own_orders: Sequence[NightOrder]) -> None:
    """Those with no order of their own go. If all have one, the first gives his up."""
    occupied = {order.sender for order in own_orders}
    idle = tuple(seat for seat in team_order.performers if seat not in occupied)
    team_order.performers = idle or team_order.performers[:1]
    for order in own_orders:
        order.busy |= order.sender in team_order.performers
