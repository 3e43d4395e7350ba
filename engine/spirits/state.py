"""What the game remembers between phases, and how much of it a seat knows."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from engine.state import State, View
from engine.stored import dump_common, load_common

DARK = "dark"
LIGHT = "light"
KEEPERS = "keepers"
LEADER = "leader"
WARRIOR = "warrior"
LEADER_HP = 10_000


class Seal(NamedTuple):
    leader: str
    ability: str
    for_good: bool


@dataclass(frozen=True, kw_only=True)
class SpiritsState(State):
    hp: dict[str, int]  # Leaders have none to lose, and the dead have 0.
    last_abilities: dict[str, str] = field(default_factory=dict)  # What each leader used on the last day.
    seals: tuple[Seal, ...] = ()
    announced: tuple[str, ...] = ()  # Who has taken a second profession, or feigned it.


@dataclass(slots=True, kw_only=True)
class SpiritsView(View):
    leaders: dict[str, str]  # Each leader's side.
    hp: int | None  # None for a leader.
    last_ability: str | None
    sealed: tuple[str, ...]
    announced: bool


def dump(state: SpiritsState) -> dict[str, Any]:
    return dump_common(state) | {
        "hp": dict(state.hp),
        "last_abilities": dict(state.last_abilities),
        "seals": [list(seal) for seal in state.seals],
        "announced": list(state.announced),
    }


def load(stored: Mapping[str, Any]) -> SpiritsState:
    return SpiritsState(
        **load_common(stored),
        hp=dict(stored["hp"]),
        last_abilities=dict(stored["last_abilities"]),
        seals=tuple(Seal(*seal) for seal in stored["seals"]),
        announced=tuple(stored["announced"]),
    )
