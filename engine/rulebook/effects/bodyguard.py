"""The performers take the kills, or the hanging, that were meant for the target."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from engine.rulebook.effect import Effect
from engine.rulebook.keys import (
    one_of,
)
from engine.rulebook.marks import (
    BODYGUARDS,
    STAND_INS,
)

if TYPE_CHECKING:
    from engine.rulebook.attempts import EffectAttempt
    from engine.rulebook.night import Night


@dataclass(frozen=True, kw_only=True)
class Bodyguard(Effect):
    key = "bodyguard"

    from_: str = one_of("kills", "hanging", rare=True)

    def work(self, night: Night, attempt: EffectAttempt[Any]) -> None:
        for guard in attempt.free:
            if self.from_ == "kills":
                night.mark(BODYGUARDS, attempt.target, guard)
            else:
                night.set_up(STAND_INS, attempt, guard)
