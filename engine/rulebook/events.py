"""What a phase under a rulebook tells the players. `action` is always an ability's key."""

from dataclasses import dataclass, field
from typing import Literal

from engine.events import UNRECORDED, Event

Answer = str | bool | tuple[str | None, ...] | None

# For everyone. `side` and `role` are None unless the rulebook reveals them.


@dataclass(slots=True)
class Hanged(Event):
    kind = "hanged"

    seat: str
    side: str | None
    role: str | None


@dataclass(slots=True)
class NobodyHanged(Event):
    kind = "nobody_hanged"


@dataclass(slots=True)
class Killed(Event):
    kind = "killed"

    seat: str
    side: str | None
    role: str | None
    causes: tuple[str, ...]  # Kinds of kill, or "grief", where the rulebook announces them.
    actions: tuple[str, ...]  # The `signed` kills among them.
    by_day: bool


@dataclass(slots=True)
class NobodyKilled(Event):
    kind = "nobody_killed"


@dataclass(slots=True)
class Imprisoned(Event):
    kind = "imprisoned"

    seat: str


@dataclass(slots=True)
class CameBack(Event):
    kind = "came_back"

    seat: str
    how: Literal["revived", "released"]


@dataclass(slots=True)
class Revealed(Event):
    kind = "revealed"

    seat: str
    side: str | None
    role: str | None


@dataclass(slots=True)
class UsedOpenly(Event):
    kind = "used_openly"

    actor: str
    action: str
    args: tuple[str, ...]


@dataclass(slots=True)
class LastWordsGiven(Event):
    kind = "last_words_given"

    seats: tuple[str, ...]


@dataclass(slots=True)
class AlsoWon(Event):
    kind = "also_won"

    seats: tuple[str, ...]


# For one player, or for everyone where the ability says so.


@dataclass(slots=True)
class LearnResult(Event):
    """The answer of a `learn`: a key, a truth value, names, or for "card" a role and a side."""

    kind = "finding"

    action: str
    what: str
    targets: tuple[str, ...]  # As they were sent.
    answer: Answer
    own: bool  # The reader did it himself.
    reached: tuple[str, ...] = field(metadata=UNRECORDED)  # A swap or a redirect must not show.


@dataclass(slots=True)
class Silenced(Event):
    kind = "silenced"

    seat: str
    of: tuple[str, ...]  # Some of "posts", "vote" and "orders", for the next round.


# For one player.


@dataclass(slots=True)
class NoResult(Event):
    """The same whatever the cause."""

    kind = "no_result"

    action: str
    target: str


@dataclass(slots=True)
class ChargesLeft(Event):
    kind = "charges_left"

    action: str
    count: int


@dataclass(slots=True)
class Warned(Event):
    """A strike (the slot is `vote`) or a miss (`own`) has been counted against the seat."""

    kind = "warned"

    slot: str
    count: int
    limit: int | None


@dataclass(slots=True)
class WasBlocked(Event):
    kind = "was_blocked"


@dataclass(slots=True)
class NewRole(Event):
    kind = "new_role"

    role: str
    side: str
    partners: tuple[str, ...]


@dataclass(slots=True)
class TeamChanged(Event):
    kind = "team_changed"

    joined: tuple[str, ...]
    left: tuple[str, ...]


@dataclass(slots=True)
class AbilityLent(Event):
    """His for the next night."""

    kind = "ability_lent"

    action: str


@dataclass(slots=True)
class Linked(Event):
    kind = "linked"

    other: str
