"""Everything that a phase can tell."""

from dataclasses import dataclass

from engine.events import Event


@dataclass(frozen=True)
class LeaderNamed(Event):
    seat: str
    side: str


@dataclass(frozen=True)
class Died(Event):
    seat: str
    side: str | None  # None while the sides of the dead stay secret.


@dataclass(frozen=True)
class NobodyDied(Event):
    pass


@dataclass(frozen=True)
class ProfessionAnnounced(Event):
    """One event for a warrior's choice and a keeper's imitation, so that they cannot differ."""

    seat: str
    profession: str


@dataclass(frozen=True)
class HpTold(Event):
    hp: int


@dataclass(frozen=True)
class HpShifted(Event):
    """Totals alone: single amounts would tell the player which roles came to him."""

    damage: int
    healing: int
    absorbed: int
    capped: int


@dataclass(frozen=True)
class Learned(Event):
    question: str  # is_dark, is_light, is_keeper or hp.
    target: str
    answer: bool | int


@dataclass(frozen=True)
class Sealed(Event):
    abilities: tuple[str, ...]
    for_good: bool


@dataclass(frozen=True)
class ProfessionTaken(Event):
    profession: str
    feigned: bool


# The rest are for the master.


@dataclass(frozen=True)
class AbilityUsed(Event):
    actor: str
    action: str
    args: tuple[str, ...]


@dataclass(frozen=True)
class OrderLapsed(Event):
    """Someone whom the order names left the game after it was accepted."""

    actor: str
    action: str
    args: tuple[str, ...]


@dataclass(frozen=True)
class ResultWanted(Event):
    """A `manual` profession was used, and its result is the master's to give."""

    needs_master = True

    actor: str
    profession: str
    target: str


@dataclass(frozen=True)
class HpChanged(Event):
    seat: str
    before: int
    changes: tuple[tuple[int, str, str], ...]  # Amount, action and actor; damage is negative.
    shielded: int
    armoured: int
    capped: int
    after: int


@dataclass(frozen=True)
class LeaderFell(Event):
    seat: str
