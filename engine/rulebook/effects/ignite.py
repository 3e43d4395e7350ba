"""Everyone whom the same player or team has doused takes a kill, and is doused no more."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from engine.rulebook.deaths import Hit, strike
from engine.rulebook.effect import Effect
from engine.rulebook.marks import DOUSED, SHELTERED

if TYPE_CHECKING:
    from engine.rulebook.attempts import EffectAttempt
    from engine.rulebook.night import Night


@dataclass(frozen=True, kw_only=True)
class Ignite(Effect):
    key = "ignite"
    targets = ()

    @classmethod
    def run(cls, night: Night, attempts: Sequence[EffectAttempt[Any]]) -> None:
        fires = {attempt.order.holder: attempt for attempt in night.working(attempts)}
        burning = [it for it in night.due(DOUSED) if it.value in fires]
        for doused in burning:
            night.at_step_end(night.lingering.remove, doused)
        # Nobody goes to them, so there is no killer for a trap to catch.
        hits = dict.fromkeys(Hit(it.target, fires[it.value].action, kind="blast") for it in burning)
        strike(
            night, [it for it in hits if night.is_in(it.target) and it.target not in night.marks[SHELTERED]]
        )
