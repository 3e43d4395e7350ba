"""Later checks see the target as another role, and as of that role's side."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from engine.rulebook.effect import Effect
from engine.rulebook.keys import (
    A_ROLE,
    declare,
)
from engine.rulebook.marks import (
    DISGUISES,
)
from engine.state import Card

if TYPE_CHECKING:
    from engine.rulebook.attempts import EffectAttempt
    from engine.rulebook.night import Night


@dataclass(frozen=True, kw_only=True)
class Disguise(Effect):
    key = "disguise"

    as_: str = declare(A_ROLE)

    def work(self, night: Night, attempt: EffectAttempt[Any]) -> None:
        night.mark(DISGUISES, attempt.target, self.as_)


def shown(night: Night, seat: str) -> Card:
    card, roles = night.state.cards[seat], night.book.roles
    disguises = set(night.marks[DISGUISES].get(seat, ()))
    role = disguises.pop() if len(disguises) == 1 else card.role and roles[card.role].looks_like
    return Card(roles[role].side or card.side, role) if role else card
