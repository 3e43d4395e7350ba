"""The interface between a ruleset and everything else."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

from engine.events import DecisionWanted, Event
from engine.orders import Act, Action, ActKind, Debt, Order, PhaseKind, Refusal, Sent
from engine.state import Card, State, View

if TYPE_CHECKING:
    from engine.rulebook.format import Rulebook

S = TypeVar("S", bound=State)
V = TypeVar("V", bound=View)

Setting = bool | int | str


class SetupError(ValueError):
    """Settings, a deal, a scenario or an act that the rules cannot take. Templates word the code."""

    def __init__(self, code: str, path: Sequence[str | int] = (), **facts: Any) -> None:
        super().__init__(code, tuple(path), facts)
        self.code = code
        self.path = tuple(path)  # The keys that lead to the fault in the user's file.
        self.facts = facts
        self.others: tuple[SetupError, ...] = ()  # Further faults that were found along with it.

    def under(self, path: Sequence[str | int]) -> "SetupError":
        return SetupError(self.code, (*path, *self.path), **self.facts)


@dataclass(frozen=True, slots=True)
class HouseRule:
    key: str
    choices: tuple[Setting, ...]  # The default stands first.
    least: int | None = None  # If set, any whole number from this one up is allowed too.


@dataclass(frozen=True, slots=True)
class Trait:
    """A figure or a choice that the master gives a profession."""

    key: str
    choices: tuple[str | None, ...] = ()  # The default stands first. Without any, it is a whole number.


@dataclass(frozen=True)
class Resolution(Generic[S]):
    state: S
    events: tuple[Event, ...]

    @property
    def undecided(self) -> tuple[DecisionWanted, ...]:
        """The outcome may not go out while there is any."""
        return tuple(e for e in self.events if isinstance(e, DecisionWanted) and not e.decided)


class Rules(ABC, Generic[S, V]):
    """A ruleset with one game's settings."""

    key: str
    sides: tuple[str, ...]
    house_rules: tuple[HouseRule, ...]
    # The top-level keys of a game file that belong to the ruleset; `house_rules` is always one.
    setting_keys: tuple[str, ...]
    # What a profession of the master's own may do, and the traits that go with each effect.
    effects: Mapping[str, tuple[Trait, ...]] = MappingProxyType({})
    # Phases that end in an outcome. The orders of any other wait for the next of these.
    settling: tuple[PhaseKind, ...]

    book: "Rulebook | None" = None  # None for a game that is written in Python.
    roles: tuple[str, ...]
    professions: tuple[str, ...] = ()
    actions: Mapping[str, Action]
    acts: tuple[ActKind, ...]
    deadline_inclusive: bool = True
    edited_vote: Literal["review", "void"] = "review"
    missed_vote: str = "nothing"  # Or "strike", or "own_goal": a strike and a ballot against oneself.

    @abstractmethod
    def settings(self) -> dict[str, Any]:
        """The settings with every default written out, so that a stored game outlives a changed default."""

    @property
    @abstractmethod
    def cards(self) -> tuple[Card, ...]:
        """Every pair of side and role that the master may deal by hand."""

    @abstractmethod
    def deal(self, seats: Sequence[str], seed: int, fixed: Mapping[str, Card] | None = None) -> S:
        """The opening state: `fixed` cards as given, the rest by lot. Raises SetupError."""

    @abstractmethod
    def load(self, stored: Mapping[str, Any]) -> S: ...

    @abstractmethod
    def dump(self, state: S) -> dict[str, Any]: ...

    @abstractmethod
    def view(self, state: S, seat: str) -> V: ...

    @abstractmethod
    def repertoire(self, card: Card) -> tuple[Action, ...]:
        """Every action that the holder of this card could ever give, in any phase."""

    @abstractmethod
    def allowed(self, view: V) -> tuple[Action, ...]:
        """What may this seat do now?"""

    @abstractmethod
    def refusal(self, view: V, order: Order, earlier: Sequence[Order] = ()) -> Refusal | None:
        """Why is this order refused, after the seat's `earlier` accepted orders of this phase?"""

    @abstractmethod
    def owed(self, view: V, accepted: Sequence[Order]) -> tuple[Debt, ...]:
        """What does this seat still owe, after its accepted orders of this phase?"""

    @abstractmethod
    def resolve(
        self, state: S, orders: Sequence[Sent], acts: Sequence[Act] = (), seed: int = 0
    ) -> Resolution[S]:
        """What comes of the round's standing orders and the master's acts? Opens the next phase."""

    @abstractmethod
    def intervene(self, state: S, act: Act) -> Resolution[S]:
        """Apply the master's act at once, within the phase. Raises SetupError."""

    @abstractmethod
    def stage(self, scenario: Mapping[str, Any]) -> S:
        """The opening state of a scenario, free of the limits on a deal. Raises SetupError."""

    @abstractmethod
    def summary(self, outcome: Resolution[S]) -> dict[str, Any]:
        """An outcome as the plain data of one entry in a scenario's answer."""

    @property
    def has_ballot(self) -> bool:
        return any(action.slot.ballot for action in self.actions.values())

    def votes_freely(self, state: S) -> bool:
        """May every living player now vote for any living one, however he has voted before?"""
        return False

    def advance(self, state: S) -> S:
        """Open the phase after one that is not `settling`."""
        raise NotImplementedError(f"every phase of {self.key} ends in an outcome")

    def opening(self, state: S) -> tuple[Event, ...]:
        """What is made known when the game starts."""
        return ()

    def line_up(self, seats: int) -> dict[str, int]:
        """How many of each role a table of this size is sure to get. Raises SetupError."""
        return {}

    def gauges(self, state: S) -> Mapping[str, int]:
        """A secret figure for each seat that is worth drawing over time, such as hit points."""
        return {}


AnyRules = Rules[Any, Any]
