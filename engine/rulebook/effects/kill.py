"""Kills the target, now or at the same step of the next night. deaths.py says what can stop it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from engine.rulebook.deaths import Hit, land_dose, strike
from engine.rulebook.effect import KINDS_OF_KILL, Effect
from engine.rulebook.keys import (
    ChoiceValue,
    declare,
    one_of,
)
from engine.rulebook.marks import (
    CURED,
    DOSE,
)

if TYPE_CHECKING:
    from engine.rulebook.attempts import EffectAttempt
    from engine.rulebook.night import Night


@dataclass(frozen=True, kw_only=True)
class Kill(Effect):
    key = "kill"
    needs_living_target = True

    delay: int = one_of(0, 1)
    kind: str = declare(KINDS_OF_KILL, "plain", rare=True)
    # What the public learns of the victim, in place of the rulebook's `day.reveal`.
    reveal: str | None = declare(ChoiceValue(("side", "role", "nothing")), None, rare=True)
    signed: bool = one_of(False, True, rare=True)  # The public learns which ability did it.

    @property
    def variant(self) -> str | None:
        return "delayed" if self.delay else None

    @classmethod
    def run(cls, night: Night, attempts: Sequence[EffectAttempt[Any]]) -> None:
        hits = []
        for attempt in night.working(attempts):
            if attempt.effect.delay:
                night.set_up(DOSE, attempt, attempt.index)
            else:
                hits.append(attempt.effect.hit(attempt.target, attempt.action, attempt.free[0]))
        strike(night, hits)
        for dose in night.doses.get(night.step, ()):
            kill = night.book.abilities[dose.action].effects[dose.value]
            if isinstance(kill, Kill) and dose not in night.marks[CURED].get(dose.target, ()):
                land_dose(night, kill.hit(dose.target, dose.action, None))

    def hit(self, target: str, action: str, killer: str | None) -> Hit:
        return Hit(target, action, killer, self.kind, self.reveal, self.signed)
