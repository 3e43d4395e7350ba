"""A player who was hanged or killed in an earlier phase is back in the morning."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from engine.rulebook.effect import Effect
from engine.rulebook.marks import (
    REVIVED,
)
from engine.rulebook.state import HANGED, KILLED

if TYPE_CHECKING:
    from engine.rulebook.attempts import EffectAttempt
    from engine.rulebook.night import Night


@dataclass(frozen=True, kw_only=True)
class Revive(Effect):
    key = "revive"

    @classmethod
    def run(cls, night: Night, attempts: Sequence[EffectAttempt[Any]]) -> None:
        for attempt in night.reaching(attempts):
            if night.state.left.get(attempt.target) in (HANGED, KILLED):
                night.worked(attempt)
                night.mark(REVIVED, attempt.target)
            else:
                night.failed(attempt, "target_in")
