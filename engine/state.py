"""What every game knows about its table. A ruleset extends State and View with its own facts."""

from dataclasses import dataclass
from functools import cached_property

from engine.orders import PhaseKind

DRAW = "draw"


@dataclass(frozen=True, slots=True)
class PhaseId:
    kind: PhaseKind
    number: int


@dataclass(frozen=True, slots=True)
class Card:
    side: str
    role: str | None = None
    professions: tuple[str, ...] = ()
    lent: tuple[str, ...] = ()  # Abilities that are the holder's for this round only.


@dataclass(frozen=True, kw_only=True)
class State:
    phase: PhaseId
    cards: dict[str, Card]  # By seat name, in seat order.
    alive: tuple[str, ...]  # In seat order.
    winner: str | None = None  # A side or DRAW.
    also_won: tuple[str, ...] = ()  # The seats that met a goal of their own, once there is a winner.
    last_words: tuple[str, ...] = ()  # Who has just left, and may say his last words in this phase.

    @cached_property
    def seats(self) -> tuple[str, ...]:
        return tuple(self.cards)


@dataclass(slots=True)
class View:
    """All that one seat knows. Whatever is computed from it alone can leak nothing."""

    seat: str
    card: Card
    phase: PhaseId
    seats: tuple[str, ...]
    alive: tuple[str, ...]
    partners: tuple[str, ...] = ()  # Teammates whom the seat knows, dead ones too.
    room: str | None = None  # The key of his private room: a side, or "role:" and a role.
    roommates: tuple[str, ...] = ()  # The others who have that room, dead ones too.
    muted: bool = False  # May not post in public in this phase.
