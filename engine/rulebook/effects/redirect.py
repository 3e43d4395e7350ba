"""The first target's later orders aim at the second."""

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
class RedirectOrders(Effect):
    key = "redirect"
    targets = (TARGET, SECOND)

    @classmethod
    def run(cls, night: Night, attempts: Sequence[EffectAttempt[Any]]) -> None:
        redirects = night.reaching(attempts)
        ways: dict[str, str] = {}
        for redirect in redirects:
            if any(it.target == redirect.target and it.second != redirect.second for it in redirects):
                night.failed(redirect, "disputed")
            else:
                night.worked(redirect)
                ways[redirect.target] = redirect.second
        night.divert(lambda goer, target: ways.get(goer, target))
