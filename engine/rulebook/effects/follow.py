"""If the target dies at a later step, so does the performer."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from engine.rulebook.effect import Effect
from engine.rulebook.marks import (
    FOLLOWERS,
)

if TYPE_CHECKING:
    from engine.rulebook.attempts import EffectAttempt
    from engine.rulebook.night import Night


@dataclass(frozen=True, kw_only=True)
class Follow(Effect):
    key = "follow"

    def work(self, night: Night, attempt: EffectAttempt[Any]) -> None:
        night.mark(FOLLOWERS, attempt.target, attempt)
