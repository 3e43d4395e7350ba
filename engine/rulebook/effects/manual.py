"""Does nothing by itself: the master is shown the order, and enters what comes of it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from engine.events import MASTER, DecisionWanted
from engine.orders import SECOND, TARGET, Param
from engine.rulebook.account import LetterCollected
from engine.rulebook.effect import Effect
from engine.rulebook.keys import (
    one_of,
)

if TYPE_CHECKING:
    from engine.rulebook.attempts import EffectAttempt
    from engine.rulebook.night import Night


_PARAMS = {
    "name": (TARGET,),
    "two_names": (TARGET, SECOND),
    "nothing": (),
    "text": (Param("text", text=True),),  # Any letter, as it is.
}


@dataclass(frozen=True, kw_only=True)
class Manual(Effect):
    key = "manual"

    takes: str = one_of(*_PARAMS)

    @property
    def params(self) -> tuple[Param, ...]:
        return _PARAMS[self.takes]

    @classmethod
    def run(cls, night: Night, attempts: Sequence[EffectAttempt[Any]]) -> None:
        for letter in attempts:
            if letter.effect.takes == "text":
                night.account.append(
                    LetterCollected(MASTER, letter.order.sender, letter.action, letter.order.args[-1])
                )
        orders = [attempt for attempt in attempts if attempt.effect.takes != "text"]
        working = night.reaching(orders)
        for attempt in orders:
            order = attempt.order
            actor = attempt.free[0] if attempt.free else order.actor
            target = attempt.target if attempt.free and order.targets else None
            worked = attempt in working
            # Whatever he saw when he decided is part of the question.
            question = "|".join(
                (actor, attempt.action, str(attempt.index), *order.args, str(target), str(worked))
            )
            decided = question in night.decisions
            night.account.append(
                DecisionWanted(MASTER, question, actor, attempt.action, order.args, target, worked, decided)
            )
