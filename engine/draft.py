"""An outcome in the making, and the master's acts that mean the same in every game."""

from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from engine.events import EVERYONE, MASTER, Event, Overruled, Removed, ResultGiven, Returned, only
from engine.orders import EXCUSE, GIVE_RESULT, NAME_WINNER, REMOVE, REPLACE_RESULT, REVIVE, Act, ActKind
from engine.rules import SetupError
from engine.settings import choice, text, whole_number
from engine.state import DRAW, State

S = TypeVar("S", bound=State)

REMOVED = "removed"


class Move(NamedTuple):
    """A standing order, with the seat that has to carry it out."""

    actor: str
    action: str
    args: tuple[str, ...]

    @property
    def target(self) -> str:
        return self.args[0]


def common_acts(sides: Sequence[str], slots: Sequence[str]) -> tuple[ActKind, ...]:
    return (
        ActKind(REMOVE),
        ActKind(REVIVE),
        ActKind(EXCUSE, value="choice", choices=tuple(slots)),
        ActKind(GIVE_RESULT, value="text"),
        ActKind(REPLACE_RESULT, value="text", at_once=False),
        ActKind(NAME_WINNER, needs_seat=False, value="choice", choices=(*sides, DRAW)),
    )


def checked_act(kinds: Sequence[ActKind], state: State, act: Act, *, at_once: bool = False) -> Act:
    """The act with its value in the standard spelling. An excuse with no seat is for everyone.

    An act given at once must make sense now. One that waits for the outcome may find nothing left to
    do, because an order has changed since, and that must not hold up the morning.
    """
    kind = next((kind for kind in kinds if kind.key == act.kind), None)
    if kind is None:
        raise SetupError("unknown_act", kind=act.kind)
    if act.seat is None and kind.needs_seat and kind.key != EXCUSE:
        raise SetupError("act_needs_seat")
    if act.seat is not None and act.seat not in state.cards:
        raise SetupError("unknown_seat", seat=act.seat)
    if at_once:
        _check_timing(kind, state, act.seat)
    value = None
    if kind.value == "choice":
        value = choice(act.value, (), kind.choices)
    elif kind.value == "number":
        value = str(whole_number(act.value, ()))
    elif kind.value == "text":
        value = text(act.value, ())
    return Act(act.kind, act.seat, value)


def _check_timing(kind: ActKind, state: State, seat: str | None) -> None:
    if not kind.at_once:
        raise SetupError("act_not_at_once")
    if state.winner and kind.key != NAME_WINNER:
        raise SetupError("game_over")
    if kind.key == REVIVE and seat in state.alive:
        raise SetupError("seat_is_in", seat=seat)
    if kind.key != REVIVE and kind.needs_seat and seat is not None and seat not in state.alive:
        raise SetupError("seat_is_out", seat=seat)


class OutcomeDraft(Generic[S]):
    """Nothing is announced until the master's acts are in, so the public never sees one undone."""

    def __init__(self, state: S) -> None:
        self.state = state
        self.left: dict[str, str] = {}  # Who has left in this phase, with the first cause.
        self.returned: set[str] = set()  # Who had left earlier, and is brought back.
        self.account: list[Event] = []  # The master's step-by-step story.
        self.results: list[Event] = []  # Private; they reach only those who are still in at the end.
        self.named_winner: str | None = None

    def is_in(self, seat: str) -> bool:
        return seat not in self.left and (seat in self.state.alive or seat in self.returned)

    def survivors(self) -> tuple[str, ...]:
        if not self.returned:
            return tuple([seat for seat in self.state.alive if seat not in self.left])
        return tuple(filter(self.is_in, self.state.cards))

    def leave(self, seat: str, cause: str) -> None:
        if seat in self.returned:
            self.returned.remove(seat)
        elif self.is_in(seat):
            self.left[seat] = cause

    def left_by(self, cause: str) -> list[str]:
        """In seat order, which says nothing of the order in which they fell."""
        left = self.left
        return (
            [seat for seat in self.state.alive if seat in left and left[seat] == cause]
            if cause in left.values()
            else []
        )

    def overrule(self, act: Act) -> None:
        """Takes a checked act. A ruleset extends this with its own kinds."""
        self.account.append(Overruled(MASTER, act.kind, act.seat, act.value))
        if act.kind == NAME_WINNER:
            self.named_winner = act.value
        elif act.seat is None:
            return
        elif act.kind == REMOVE:
            self.leave(act.seat, REMOVED)
        elif act.kind == REVIVE:
            self.left.pop(act.seat, None)
            if act.seat not in self.state.alive:
                self.returned.add(act.seat)
        elif act.kind in (GIVE_RESULT, REPLACE_RESULT):
            if act.kind == REPLACE_RESULT:
                self.results = [event for event in self.results if event.audience.name != act.seat]
            self.results.append(ResultGiven(only(act.seat), act.value or ""))

    def removals_and_returns(self, *, with_sides: bool) -> list[Event]:
        cards = self.state.cards
        return [
            *(Removed(EVERYONE, s, cards[s].side if with_sides else None) for s in self.left_by(REMOVED)),
            *(Returned(EVERYONE, seat) for seat in cards if seat in self.returned),
        ]

    def delivered_results(self) -> list[Event]:
        return [event for event in self.results if self.is_in(event.audience.name or "")]
