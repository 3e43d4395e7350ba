"""After the last step, everyone else who has visited the target takes a kill. Their orders still work."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from engine.rulebook.deaths import Hit, strike
from engine.rulebook.effect import Effect
from engine.rulebook.marks import SHELTERED

if TYPE_CHECKING:
    from engine.rulebook.attempts import EffectAttempt
    from engine.rulebook.night import Night


@dataclass(frozen=True, kw_only=True)
class Repel(Effect):
    key = "repel"

    @classmethod
    def run(cls, night: Night, attempts: Sequence[EffectAttempt[Any]]) -> None:
        night.after_last_step(_strike_visitors, night, night.working(attempts))


def _strike_visitors(night: Night, ambushes: Sequence[EffectAttempt[Any]]) -> None:
    hits = dict.fromkeys(
        Hit(visit.free[0], ambush.action, ambush.free[0])
        for ambush in ambushes
        for visit in night.all_made
        if visit.order.target == ambush.target
        and visit.free[0] not in (ambush.target, *ambush.order.performers)
    )
    strike(night, [it for it in hits if night.is_in(it.target) and it.target not in night.marks[SHELTERED]])
    night.end_step()
