"""Later effects aimed at either of two players go to the other."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from engine.orders import SECOND, TARGET
from engine.rulebook.effect import Effect

if TYPE_CHECKING:
    from engine.rulebook.attempts import EffectAttempt
    from engine.rulebook.night import Night


@dataclass(frozen=True, kw_only=True)
class Swap(Effect):
    key = "swap"
    targets = (TARGET, SECOND)

    @classmethod
    def run(cls, night: Night, attempts: Sequence[EffectAttempt[Any]]) -> None:
        swaps = [(swap, frozenset((swap.target, swap.second))) for swap in night.reaching(attempts)]
        pairs = {pair for _, pair in swaps if len(pair) == 2}
        exchange: dict[str, str] = {}
        for swap, pair in swaps:
            if len(pair) == 1:
                night.failed(swap, "same_player")
            elif any(len(pair & other) == 1 for other in pairs):
                night.failed(swap, "disputed")
            else:
                night.worked(swap)
                exchange |= {swap.target: swap.second, swap.second: swap.target}
        night.divert(lambda goer, target: exchange.get(target, target))
