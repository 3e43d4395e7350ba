"""Two players are told of each other, and from then on die together."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from engine.events import only
from engine.orders import SECOND, TARGET
from engine.rulebook.effect import Effect
from engine.rulebook.events import Linked
from engine.rulebook.marks import (
    LINK,
)

if TYPE_CHECKING:
    from engine.rulebook.attempts import EffectAttempt
    from engine.rulebook.night import Night


@dataclass(frozen=True, kw_only=True)
class LinkLovers(Effect):
    key = "link"
    targets = (TARGET, SECOND)

    @classmethod
    def run(cls, night: Night, attempts: Sequence[EffectAttempt[Any]]) -> None:
        for link in night.reaching(attempts):
            if link.target == link.second:
                night.failed(link, "same_player")
                continue
            night.worked(link)
            night.set_up(LINK, link, link.second, for_good=True)
            night.results += [Linked(only(link.target), link.second), Linked(only(link.second), link.target)]
