"""What an effect is made of. A new one declares its keys and says what it does when it works."""
# ruff: noqa: RUF009  (`declare` returns a dataclass field.)

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar

from engine.orders import TARGET, Param, Refusal
from engine.rulebook.keys import (
    A_ROLE,
    A_SIDE,
    ChoiceValue,
    GroupValue,
    ListValue,
    declare,
    list_of,
    number,
    one_of,
)
from engine.state import Card

if TYPE_CHECKING:
    from engine.rulebook.attempts import EffectAttempt
    from engine.rulebook.night import Night
    from engine.rulebook.state import RulebookView

KINDS_OF_KILL = ChoiceValue(("plain", "shot", "blade", "poison", "blast", "bite", "magic", "revenge"))
ALWAYS = 100


@dataclass(frozen=True, kw_only=True)
class TargetCondition:
    """What the first target must truly be."""

    side: tuple[str, ...] | None = declare(ListValue(A_SIDE), None)
    role: tuple[str, ...] | None = declare(ListValue(A_ROLE), None)
    not_side: tuple[str, ...] = list_of(A_SIDE)
    not_role: tuple[str, ...] = list_of(A_ROLE)

    def holds(self, card: Card) -> bool:
        return (
            (self.side is None or card.side in self.side)
            and (self.role is None or card.role in self.role)
            and card.side not in self.not_side
            and card.role not in self.not_role
        )


@dataclass(frozen=True, kw_only=True)
class Effect:
    key: ClassVar[str]
    # The names that an order gives for it. With any but the usual one, it can only be an ability's `do`.
    targets: ClassVar[tuple[Param, ...]] = (TARGET,)
    same_targets: ClassVar[str] = "same_targets"  # The refusal of an order that names one player twice.
    needs_living_target: ClassVar[bool] = False  # It is wasted on one who left at an earlier step.

    only_if: TargetCondition | None = declare(GroupValue(TargetCondition), None, rare=True)
    chance: int = number(ALWAYS, 1, ALWAYS, rare=True)  # Of working, in percent.
    aim: str = one_of("target", "self", rare=True)

    @property
    def params(self) -> tuple[Param, ...]:
        return self.targets

    @property
    def variant(self) -> str | None:
        """Set where the effect's keys change the words that players use for it."""
        return None

    def refusal(self, view: RulebookView, targets: Sequence[str]) -> Refusal | None:
        """A reason of the effect's own to refuse an order that is otherwise legal."""
        return None

    @classmethod
    def run(cls, night: Night, attempts: Sequence[EffectAttempt[Any]]) -> None:
        """Carry out all of one step's attempts at this effect. Override it where they bear on each other."""
        for attempt in night.working(attempts):
            attempt.effect.work(night, attempt)

    def work(self, night: Night, attempt: EffectAttempt[Any]) -> None:
        """What comes of one attempt that works."""
