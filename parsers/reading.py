"""What a message was understood to say. Readings are stored, so fields and codes are never renamed."""

from dataclasses import dataclass, field
from typing import Literal

from engine.orders import Order, PhaseKind
from engine.state import Card


@dataclass(frozen=True, slots=True)
class Context:
    """Who wrote a message, when and where."""

    sender: str
    card: Card  # Never consulted for a public message.
    phase: PhaseKind
    private: bool
    open_lineup: bool = True  # If not, no answer to him may show which other roles the game has.
    asked_about: frozenset[str] = frozenset()  # Actions that our question has already named to him.


@dataclass(frozen=True, slots=True)
class Doubt:
    """One reason to ask. Templates put the code into words."""

    code: str
    words: str = ""  # The player's words that raised it.
    names: tuple[str, ...] = ()  # The seats that they might mean.
    action: str | None = None
    param: str | None = None


@dataclass(frozen=True, slots=True)
class Weighed:
    """An order that the words could mean. An argument that they do not give is ""."""

    order: Order
    chance: float


@dataclass(frozen=True, slots=True)
class Trace:
    """How a reading was reached."""

    candidates: tuple[Weighed, ...] = ()  # The likeliest first.
    score: float = 0.0  # The chance that the best candidates are just what was meant.
    vetoes: tuple[str, ...] = ()  # The names of those that they met. The first one decided.


@dataclass(frozen=True, slots=True)
class Reading:
    status: Literal["clear", "unsure", "none"]
    orders: tuple[Order, ...] = ()  # If unsure, the best guess.
    doubts: tuple[Doubt, ...] = ()
    candidates: tuple[tuple[Order, ...], ...] = ()  # If unsure, each whole reading that it could have.
    about: tuple[str, ...] = ()  # The actions that it seems to speak of, complete or not.
    text: str = ""  # What was read: the own text, after the subject if that held the order.
    marks: tuple[tuple[int, int], ...] = ()  # The ranges of `text` that produced the reading.
    explicit: bool = True  # False for a bare name, which does not name its action.
    bold: bool = False  # The order's target is in bold.
    conditional: bool = False  # The candidates are branches for the master to pick, not for the player.
    # If unsure, the candidates together with readings that lack an argument, which is "" in them.
    sketches: tuple[tuple[Order, ...], ...] = ()
    phase: PhaseKind | None = None  # The phase that a withdrawal is for, if its action belongs to both.
    trace: Trace | None = field(default=None, compare=False)
