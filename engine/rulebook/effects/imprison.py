"""The target is out of the game for as long as the performer is in it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from engine.rulebook.effect import Effect
from engine.rulebook.marks import (
    JAIL,
)
from engine.rulebook.state import IMPRISONED

if TYPE_CHECKING:
    from engine.rulebook.attempts import EffectAttempt
    from engine.rulebook.night import Night


@dataclass(frozen=True, kw_only=True)
class Imprison(Effect):
    key = "imprison"
    needs_living_target = True

    def work(self, night: Night, attempt: EffectAttempt[Any]) -> None:
        night.at_step_end(night.leave, attempt.target, IMPRISONED)
        night.set_up(JAIL, attempt, for_good=True)
