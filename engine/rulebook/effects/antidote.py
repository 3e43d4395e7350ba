"""Calls off the performer's own delayed kill of last night."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from engine.orders import TARGET, Param, Refusal
from engine.rulebook.effect import Effect
from engine.rulebook.marks import (
    CURED,
    DOSE,
)

if TYPE_CHECKING:
    from engine.rulebook.attempts import EffectAttempt
    from engine.rulebook.night import Night
    from engine.rulebook.state import RulebookView


@dataclass(frozen=True, kw_only=True)
class Antidote(Effect):
    key = "antidote"
    targets = (Param(TARGET.key, optional=True),)
    needs_living_target = True

    def refusal(self, view: RulebookView, targets: Sequence[str]) -> Refusal | None:
        """Goes by what he sent: he does not know whether it worked."""
        if view.last_dose is None:
            return Refusal("nobody_poisoned")
        if targets and targets[0] != view.last_dose:
            return Refusal("antidote_for_another", (view.last_dose,))
        return None if view.last_dose in view.alive else Refusal("target_out", (view.last_dose,))

    @classmethod
    def run(cls, night: Night, attempts: Sequence[EffectAttempt[Any]]) -> None:
        for attempt in night.made(attempts):
            dose = next((it for it in night.due(DOSE) if it.author in attempt.order.performers), None)
            if dose is None:
                night.failed(attempt, "no_dose")
            elif night.reaches(attempt, dose.target):
                night.worked(attempt, (dose.target,))
                night.mark(CURED, dose.target, dose)
