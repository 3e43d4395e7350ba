"""Everyone learns the target's true role or side."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from engine.rulebook.effect import Effect
from engine.rulebook.keys import (
    one_of,
)

if TYPE_CHECKING:
    from engine.rulebook.attempts import EffectAttempt
    from engine.rulebook.night import Night


@dataclass(frozen=True, kw_only=True)
class Reveal(Effect):
    key = "reveal"

    shows: str = one_of("role", "side")

    def work(self, night: Night, attempt: EffectAttempt[Any]) -> None:
        night.reveal(attempt.target, self.shows)
