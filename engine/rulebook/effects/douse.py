"""Marks the target, without his knowing, for a later `ignite` of the same player or team."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from engine.rulebook.effect import Effect
from engine.rulebook.marks import DOUSED

if TYPE_CHECKING:
    from engine.rulebook.attempts import EffectAttempt
    from engine.rulebook.night import Night


@dataclass(frozen=True, kw_only=True)
class Douse(Effect):
    key = "douse"
    needs_living_target = True

    def work(self, night: Night, attempt: EffectAttempt[Any]) -> None:
        night.set_up(DOUSED, attempt, attempt.order.holder, for_good=True)
