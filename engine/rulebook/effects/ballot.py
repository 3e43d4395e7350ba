"""Changes the weight of the target's ballot in the next vote."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from engine.rulebook.effect import Effect
from engine.rulebook.keys import (
    number,
    one_of,
)
from engine.rulebook.marks import (
    THEFT,
    WEIGHT,
)

if TYPE_CHECKING:
    from engine.rulebook.attempts import EffectAttempt
    from engine.rulebook.night import Night


@dataclass(frozen=True, kw_only=True)
class Reweigh(Effect):
    key = "ballot"
    needs_living_target = True

    weight: int = number()
    # The performer's ballot gains what the target's own has lost, unless another order took it too.
    transfer: bool = one_of(False, True, rare=True)

    @property
    def variant(self) -> str | None:
        return "more" if self.weight else "zero"

    def work(self, night: Night, attempt: EffectAttempt[Any]) -> None:
        night.set_up(THEFT if self.transfer else WEIGHT, attempt, self.weight)
