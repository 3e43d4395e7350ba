"""Picks who is hanged in a tie. The true count is secret, so the order lists preferences."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from engine.orders import TARGET, Param
from engine.rulebook.effect import Effect
from engine.rulebook.marks import (
    PICKS,
)
from engine.rulebook.vote import leading

if TYPE_CHECKING:
    from engine.rulebook.attempts import EffectAttempt
    from engine.rulebook.night import Night


@dataclass(frozen=True, kw_only=True)
class BreakTie(Effect):
    key = "break_tie"
    targets = (Param(TARGET.key, many=True),)

    @classmethod
    def run(cls, night: Night, attempts: Sequence[EffectAttempt[Any]]) -> None:
        tied = leading(night)
        for attempt in night.made(attempts):
            pick = next((name for name in attempt.order.targets if name in tied), None)
            if len(tied) < 2:
                night.failed(attempt, "no_tie")
            elif pick is None:
                night.failed(attempt, "not_in_tie")
            elif night.reaches(attempt, pick):
                night.worked(attempt, (pick,))
                night.mark(PICKS, pick)
