"""The target may use an ability on the next night."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from engine.rulebook.effect import Effect
from engine.rulebook.keys import (
    AN_ABILITY,
    declare,
)
from engine.rulebook.marks import (
    LOANS,
)

if TYPE_CHECKING:
    from engine.rulebook.attempts import EffectAttempt
    from engine.rulebook.night import Night


@dataclass(frozen=True, kw_only=True)
class Lend(Effect):
    key = "lend"
    needs_living_target = True

    ability: str = declare(AN_ABILITY)

    def work(self, night: Night, attempt: EffectAttempt[Any]) -> None:
        night.mark(LOANS, attempt.target, self.ability)
