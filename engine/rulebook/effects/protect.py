"""Stops later kills of the target, or every later effect on him, or his hanging."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from engine.rulebook.effect import Effect
from engine.rulebook.keys import (
    one_of,
)
from engine.rulebook.marks import (
    COVERED,
    HEALED,
    SHELTERED,
)

if TYPE_CHECKING:
    from engine.rulebook.attempts import EffectAttempt
    from engine.rulebook.night import Night


@dataclass(frozen=True, kw_only=True)
class Protect(Effect):
    key = "protect"

    from_: str = one_of("kills", "orders", "hanging")
    # With "same_day", the vote that is settled later this night. A day ability always covers today's.
    covers: str = one_of("next_day", "same_day", rare=True, shown_if=("from", "hanging"))

    @property
    def variant(self) -> str | None:
        return None if self.from_ == "kills" else self.from_

    def work(self, night: Night, attempt: EffectAttempt[Any]) -> None:
        if self.from_ != "hanging":
            night.mark(HEALED if self.from_ == "kills" else SHELTERED, attempt.target)
        elif self.covers == "same_day" and night.counts_votes:
            night.mark(COVERED, attempt.target)
        else:
            night.set_up(COVERED, attempt)
