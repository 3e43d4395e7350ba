"""Later orders aimed at the target turn back on whoever goes with them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from engine.rulebook.effect import Effect

if TYPE_CHECKING:
    from engine.rulebook.attempts import EffectAttempt
    from engine.rulebook.night import Night


@dataclass(frozen=True, kw_only=True)
class Reflect(Effect):
    key = "reflect"

    @classmethod
    def run(cls, night: Night, attempts: Sequence[EffectAttempt[Any]]) -> None:
        mirrored = {attempt.target for attempt in night.working(attempts)}
        night.divert(lambda goer, target: goer if target in mirrored else target)
