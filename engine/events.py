"""What came of a phase, and who may know it."""

import re
from dataclasses import asdict, dataclass
from typing import Any, ClassVar, Literal


@dataclass(frozen=True, slots=True)
class Audience:
    scope: Literal["everyone", "seat", "team", "master"]
    name: str | None = None  # The seat, or the team's side.


EVERYONE = Audience("everyone")
MASTER = Audience("master")


def only(seat: str) -> Audience:
    return Audience("seat", seat)


@dataclass(frozen=True, slots=True)
class Record:
    """An event as plain data: what is stored, and what templates are given."""

    kind: str
    audience: Audience
    facts: dict[str, Any]


@dataclass(frozen=True)
class Event:
    """Subclasses add JSON-ready fields. Their names are stored, so they are never renamed."""

    needs_master: ClassVar[bool] = False  # An outcome with such an event is not for the autopilot.

    audience: Audience

    def record(self) -> Record:
        facts = asdict(self)
        del facts["audience"]
        kind = re.sub(r"(?<!^)(?=[A-Z])", "_", type(self).__name__).lower()
        return Record(kind, self.audience, facts)


@dataclass(frozen=True)
class Removed(Event):
    """The cause is never given: a removal for missed orders would betray a mandatory role."""

    seat: str
    side: str | None  # None where the sides of the dead stay secret.


@dataclass(frozen=True)
class Returned(Event):
    seat: str


@dataclass(frozen=True)
class ResultGiven(Event):
    """A private result in the master's own words."""

    text: str


@dataclass(frozen=True)
class DecisionWanted(Event):
    """An order whose result the rules leave to the master. He answers with a DECIDE act."""

    question: str  # Changes with the order, so that an answer never outlives the order it was for.
    actor: str
    action: str
    args: tuple[str, ...]
    target: str | None  # Where it landed, which may not be where it was sent.
    worked: bool
    decided: bool


@dataclass(frozen=True)
class Overruled(Event):
    act: str
    seat: str | None
    value: str | None
