"""Whoever attacks the target at a later step takes a kill himself."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from engine.rulebook.effect import Effect
from engine.rulebook.keys import (
    A_SIDE,
    list_of,
)
from engine.rulebook.marks import (
    TRAPS,
)

if TYPE_CHECKING:
    from engine.rulebook.attempts import EffectAttempt
    from engine.rulebook.night import Night


@dataclass(frozen=True, kw_only=True)
class Trap(Effect):
    key = "trap"

    against: tuple[str, ...] = list_of(A_SIDE, rare=True)  # Empty: an attacker of any side.

    def work(self, night: Night, attempt: EffectAttempt[Any]) -> None:
        night.mark(TRAPS, attempt.target, attempt)
