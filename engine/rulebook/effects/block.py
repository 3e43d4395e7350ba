"""The target's effects of later steps are not made."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from engine.rulebook.effect import Effect
from engine.rulebook.marks import (
    BLOCKED,
)

if TYPE_CHECKING:
    from engine.rulebook.attempts import EffectAttempt
    from engine.rulebook.night import Night


@dataclass(frozen=True, kw_only=True)
class Block(Effect):
    key = "block"

    @classmethod
    def run(cls, night: Night, attempts: Sequence[EffectAttempt[Any]]) -> None:
        """Blocks of one step stop each other, which no other effects do."""
        undecided = [it for it in attempts if night.take_aim(it) and night.obstacle(it) is None]
        stopped: set[str] = set()
        while undecided:
            threatened = {block.target for block in undecided}
            unsure = threatened | stopped
            standing = [block for block in undecided if not unsure.issuperset(block.free)]
            stopped |= {block.target for block in standing}
            left = [it for it in undecided if it not in standing and not stopped.issuperset(it.free)]
            if len(left) == len(undecided):  # A ring, which blocks all whom it aims at.
                stopped |= threatened
                break
            undecided = left
        for seat in stopped:
            night.mark(BLOCKED, seat)
        night.working(attempts, stopped)
