"""Everything that a phase can tell."""

from dataclasses import dataclass

from engine.events import Event


@dataclass(slots=True)
class LeaderNamed(Event):
    kind = "leader_named"

    seat: str
    side: str


@dataclass(slots=True)
class Died(Event):
    kind = "died"

    seat: str
    side: str | None  # None while the sides of the dead stay secret.


@dataclass(slots=True)
class NobodyDied(Event):
    kind = "nobody_died"


@dataclass(slots=True)
class ProfessionAnnounced(Event):
    """One event for a warrior's choice and a keeper's imitation, so that they cannot differ."""

    kind = "profession_announced"

    seat: str
    profession: str


@dataclass(slots=True)
class HpTold(Event):
    kind = "hp_told"

    hp: int


@dataclass(slots=True)
class HpShifted(Event):
    """Totals alone: single amounts would tell the player which roles came to him."""

    kind = "hp_shifted"

    damage: int
    healing: int
    absorbed: int
    capped: int


@dataclass(slots=True)
class Learned(Event):
    kind = "learned"

    question: str  # is_dark, is_light, is_keeper or hp.
    target: str
    answer: bool | int


@dataclass(slots=True)
class Sealed(Event):
    kind = "sealed"

    abilities: tuple[str, ...]
    for_good: bool


@dataclass(slots=True)
class ProfessionTaken(Event):
    kind = "profession_taken"

    profession: str
    feigned: bool


# The rest are for the master.


@dataclass(slots=True)
class AbilityUsed(Event):
    kind = "ability_used"

    actor: str
    action: str
    args: tuple[str, ...]


@dataclass(slots=True)
class OrderLapsed(Event):
    """Someone whom the order names left the game after it was accepted."""

    kind = "order_lapsed"

    actor: str
    action: str
    args: tuple[str, ...]


@dataclass(slots=True)
class ResultWanted(Event):
    """A `manual` profession was used, and its result is the master's to give."""

    kind = "result_wanted"

    actor: str
    profession: str
    target: str

    @property
    def needs_master(self) -> bool:
        return True


@dataclass(slots=True)
class HpChanged(Event):
    kind = "hp_changed"

    seat: str
    before: int
    changes: tuple[tuple[int, str, str], ...]  # Amount, action and actor; damage is negative.
    shielded: int
    armoured: int
    capped: int
    after: int


@dataclass(slots=True)
class LeaderFell(Event):
    kind = "leader_fell"

    seat: str
