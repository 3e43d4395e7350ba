"""In the next round the target may not post, vote or give orders. He is told."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from engine.events import EVERYONE, only
from engine.rulebook.effect import Effect
from engine.rulebook.events import Silenced
from engine.rulebook.keys import (
    ChoiceValue,
    ListValue,
    declare,
    one_of,
)
from engine.rulebook.marks import (
    SILENCE,
)

if TYPE_CHECKING:
    from engine.rulebook.attempts import EffectAttempt
    from engine.rulebook.night import Night


@dataclass(frozen=True, kw_only=True)
class Silence(Effect):
    key = "silence"
    needs_living_target = True

    of: tuple[str, ...] = declare(ListValue(ChoiceValue(("posts", "vote", "orders"))), ("posts",))
    announced: bool = one_of(False, True)

    def work(self, night: Night, attempt: EffectAttempt[Any]) -> None:
        for what in self.of:
            night.set_up(SILENCE, attempt, what, round=night.state.phase.number + 1)
        if self.announced:
            night.news.append(Silenced(EVERYONE, attempt.target, self.of))
        else:
            night.results.append(Silenced(only(attempt.target), attempt.target, self.of))
