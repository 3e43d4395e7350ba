"""In the morning the target takes another role, and its side."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from engine.rulebook.effect import Effect
from engine.rulebook.keys import (
    A_ROLE,
    declare,
)
from engine.rulebook.marks import (
    CONVERSIONS,
)

if TYPE_CHECKING:
    from engine.rulebook.attempts import EffectAttempt
    from engine.rulebook.night import Night


@dataclass(frozen=True, kw_only=True)
class Convert(Effect):
    key = "convert"
    needs_living_target = True

    to: str = declare(A_ROLE)

    def work(self, night: Night, attempt: EffectAttempt[Any]) -> None:
        night.mark(CONVERSIONS, attempt.target, attempt)
