"""What a game under a rulebook remembers between phases, and how much of it a seat knows."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from engine.state import State, View
from engine.stored import dump_common, load_common

HANGED = "hanged"
KILLED = "killed"
IMPRISONED = "imprisoned"


class AbilityRecord(NamedTuple):
    """What one holder, or one team, has done with one ability."""

    targets: tuple[str, ...] = ()  # The first target of each order that stood, as it was sent.
    round: int = 0  # Of the last of them.
    made: int = 0
    on_self: bool = False


UNUSED = AbilityRecord()
Records = dict[str, dict[str, AbilityRecord]]


class LastingEffect(NamedTuple):
    """What an order sets up for later. It outlives its author."""

    what: str  # Each effect names its own.
    round: int | None  # In which it holds; None for good.
    action: str
    author: str
    target: str
    value: Any = None


@dataclass(frozen=True, kw_only=True)
class RulebookState(State):
    dealt: dict[str, str | None]  # Each seat's first role.
    held: tuple[str, ...] = ()  # The roles that anyone has taken since.
    left: dict[str, str] = field(default_factory=dict)  # How each who is out left, the earliest first.
    hanged: tuple[str, ...] = ()  # At this round's dusk.
    records: Records = field(default_factory=dict)  # By seat, then by ability.
    team_records: Records = field(default_factory=dict)  # By side, then by ability.
    armour_used: dict[str, int] = field(default_factory=dict)
    pardons_used: dict[str, int] = field(default_factory=dict)
    abstentions: dict[str, int] = field(default_factory=dict)
    own_goals: dict[str, int] = field(default_factory=dict)  # Strikes for votes.
    misses: dict[str, int] = field(default_factory=dict)
    lingering: tuple[LastingEffect, ...] = ()
    excused: frozenset[tuple[str, str]] = frozenset()  # (seat, slot), for this round.
    last_departure: int = 0  # The round in which somebody last left.


@dataclass(slots=True)
class RulebookView(View):
    records: Mapping[str, AbilityRecord] = field(default_factory=dict)  # His own and his team's, by ability.
    charges: Mapping[str, int] = field(default_factory=dict)  # How many are left, by ability.
    own_goals: int = 0
    misses: int = 0
    abstentions: int = 0
    hanged: bool = False  # At this round's dusk.
    silenced: tuple[str, ...] = ()  # What he may not do in this round: "posts", "vote", "orders".
    knows: tuple[
        tuple[str, tuple[str, ...]], ...
    ] = ()  # Each role that his own `knows`, with who was dealt it.
    performers: tuple[str, ...] = ()  # Whom he may name to perform his team's order.
    last_dose: str | None = None  # Whom he sent a delayed kill last night.

    def targets(self, ability: str) -> tuple[str, ...]:
        return self.records.get(ability, UNUSED).targets

    def last_target(self, ability: str) -> str | None:
        """That of the order that stood in the last round."""
        record = self.records.get(ability, UNUSED)
        return record.targets[-1] if record.targets and record.round == self.phase.number - 1 else None


_COUNTS = ("armour_used", "pardons_used", "abstentions", "own_goals", "misses")


def dump(state: RulebookState) -> dict[str, Any]:
    return dump_common(state) | {
        "dealt": dict(state.dealt),
        "held": list(state.held),
        "left": [list(pair) for pair in state.left.items()],
        "hanged": list(state.hanged),
        "records": _dump_records(state.records),
        "team_records": _dump_records(state.team_records),
        **{name: dict(getattr(state, name)) for name in _COUNTS},
        "lingering": [list(it) for it in state.lingering],
        "excused": sorted(list(pair) for pair in state.excused),
        "last_departure": state.last_departure,
    }


def load(stored: Mapping[str, Any]) -> RulebookState:
    counts: dict[str, Any] = {name: dict(stored[name]) for name in _COUNTS}
    return RulebookState(
        **load_common(stored),
        dealt=dict(stored["dealt"]),
        held=tuple(stored["held"]),
        left=dict(stored["left"]),
        hanged=tuple(stored["hanged"]),
        records=_load_records(stored["records"]),
        team_records=_load_records(stored["team_records"]),
        **counts,
        lingering=tuple(LastingEffect(*it) for it in stored["lingering"]),
        excused=frozenset((seat, slot) for seat, slot in stored["excused"]),
        last_departure=stored["last_departure"],
    )


def _dump_records(records: Records) -> dict[str, Any]:
    return {
        holder: {key: [list(record.targets), *record[1:]] for key, record in own.items()}
        for holder, own in records.items()
    }


def _load_records(stored: Mapping[str, Any]) -> Records:
    return {
        holder: {key: AbilityRecord(tuple(targets), *rest) for key, (targets, *rest) in own.items()}
        for holder, own in stored.items()
    }
