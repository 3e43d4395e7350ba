"""In the morning the performer takes the role that the target held at nightfall, and its side."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from engine.rulebook.effect import Effect
from engine.rulebook.effects.convert import Convert
from engine.rulebook.marks import CONVERSIONS

if TYPE_CHECKING:
    from engine.rulebook.attempts import EffectAttempt
    from engine.rulebook.night import Night


@dataclass(frozen=True, kw_only=True)
class CopyRole(Effect):
    key = "copy"

    def work(self, night: Night, attempt: EffectAttempt[Any]) -> None:
        if role := night.state.cards[attempt.target].role:
            night.mark(CONVERSIONS, attempt.free[0], replace(attempt, effect=Convert(to=role)))
