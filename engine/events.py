"""What came of a phase, and who may know it."""

from dataclasses import dataclass, fields
from functools import lru_cache
from typing import Any, ClassVar, Literal

# The metadata of a field that is neither stored nor shown.
UNRECORDED = {"recorded": False}


@dataclass(frozen=True, slots=True)
class Audience:
    scope: Literal["everyone", "seat", "team", "master"]
    name: str | None = None  # The seat, or the team's side.


EVERYONE = Audience("everyone")
MASTER = Audience("master")


@lru_cache(maxsize=4096)
def only(seat: str) -> Audience:
    return Audience("seat", seat)


@dataclass(frozen=True, slots=True)
class Record:
    """An event as plain data: what is stored, and what templates are given."""

    kind: str
    audience: Audience
    facts: dict[str, Any]


@dataclass(slots=True)
class Event:
    """Subclasses add JSON-ready fields. The kind and the fields' names are stored."""

    kind: ClassVar[str]

    audience: Audience

    @property
    def needs_master(self) -> bool:
        """An outcome with such an event is not for the autopilot."""
        return False

    def record(self) -> Record:
        recorded = (it.name for it in fields(self) if it.name != "audience" and it.metadata != UNRECORDED)
        return Record(self.kind, self.audience, {name: getattr(self, name) for name in recorded})


@dataclass(slots=True)
class Removed(Event):
    """Only votes are given as a cause, being public. Missed orders would betray a mandatory role."""

    kind = "removed"

    seat: str
    side: str | None  # None where the sides of the dead stay secret.
    role: str | None = None
    for_votes: bool = False


@dataclass(slots=True)
class Returned(Event):
    kind = "returned"

    seat: str


@dataclass(slots=True)
class ResultGiven(Event):
    """A private result in the master's own words."""

    kind = "result_given"

    text: str


@dataclass(slots=True)
class DecisionWanted(Event):
    """An order whose result the rules leave to the master. He answers with a DECIDE act."""

    kind = "decision_wanted"

    question: str  # Changes with the order, so that an answer never outlives the order it was for.
    actor: str
    action: str
    args: tuple[str, ...]
    target: str | None  # Where it landed, which may not be where it was sent.
    worked: bool
    decided: bool

    @property
    def needs_master(self) -> bool:
        return not self.decided


@dataclass(slots=True)
class Overruled(Event):
    kind = "overruled"

    act: str
    seat: str | None
    value: str | None
