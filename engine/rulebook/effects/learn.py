"""Answers a question about the target."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from engine.events import EVERYONE, only
from engine.orders import SECOND, TARGET, Param
from engine.rulebook.effect import Effect
from engine.rulebook.effects.disguise import shown
from engine.rulebook.events import Answer, LearnResult, NoResult
from engine.rulebook.keys import (
    A_ROLE,
    ListValue,
    ReferenceValue,
    declare,
    list_of,
    one_of,
)
from engine.state import Card

if TYPE_CHECKING:
    from engine.rulebook.attempts import EffectAttempt
    from engine.rulebook.night import Night


_READERS = ListValue(ReferenceValue("roles", ("self", "named", "team", "everyone")))
_ABOUT_VISITS = ("visitors", "visited", "attackers", "moved")


@dataclass(frozen=True, kw_only=True)
class Learn(Effect):
    key = "learn"

    what: str = one_of("side", "role", "is_role", "same_side", "card", *_ABOUT_VISITS)
    role: tuple[str, ...] = list_of(A_ROLE, shown_if=("what", "is_role"))  # Is he any of these?
    tell: tuple[str, ...] = declare(_READERS, ("self",))
    to_self: bool = one_of(True, False, rare=True)  # May the sender name himself as the recipient?
    tell_failure: bool = one_of(True, False, rare=True)
    sees_through: bool = one_of(False, True, rare=True)  # Neither a disguise nor `looks_like` deceives it.
    mutual: bool = one_of(False, True, rare=True)  # The target learns the same about the performer.

    @property
    def params(self) -> tuple[Param, ...]:
        return (TARGET, SECOND) if self.what == "same_side" else self.targets

    @property
    def variant(self) -> str | None:
        return self.what

    @classmethod
    def run(cls, night: Night, attempts: Sequence[EffectAttempt[Any]]) -> None:
        working = night.working(attempts)
        # By the names asked about: in seat order, two results for one reader would hint at who sent which.
        for attempt in sorted(attempts, key=_names_if_told_to_others):
            learn, order = attempt.effect, attempt.order
            if attempt not in working:
                if learn.tell_failure:
                    target = order.targets[0] if order.targets else order.sender
                    night.results.append(NoResult(only(order.sender), attempt.action, target))
            elif learn.what in _ABOUT_VISITS:
                night.after_last_step(learn.work, night, attempt)
            else:
                learn.work(night, attempt)

    def work(self, night: Night, attempt: EffectAttempt[Any]) -> None:
        order, goer = attempt.order, attempt.free[0]
        sent = order.targets[: len(self.params)] if self.aim == "target" else (goer,)
        reached = (attempt.target, *sent[1:])
        answer = self._answer(night, attempt, attempt.target)
        if "everyone" in self.tell:
            night.news.append(LearnResult(EVERYONE, attempt.action, self.what, sent, answer, False, reached))
        else:
            for seat in self._readers(night, attempt):
                own = seat in attempt.free
                night.results.append(
                    LearnResult(only(seat), attempt.action, self.what, sent, answer, own, reached)
                )
        if self.mutual and attempt.target != goer:
            about, back = (goer, *sent[1:]), self._answer(night, attempt, goer)
            night.results.append(
                LearnResult(only(attempt.target), attempt.action, self.what, about, back, False, about)
            )

    def _answer(self, night: Night, attempt: EffectAttempt[Any], seat: str) -> Answer:
        if self.what in _ABOUT_VISITS:
            return self._visits(night, attempt, seat)
        card = self._seen(night, seat)
        if self.what == "is_role":
            return card.role in self.role
        if self.what == "same_side":
            return card.side == self._seen(night, attempt.second).side
        if self.what == "card":
            return card.role, card.side
        return card.side if self.what == "side" else card.role

    def _seen(self, night: Night, seat: str) -> Card:
        return night.state.cards[seat] if self.sees_through else shown(night, seat)

    def _visits(self, night: Night, attempt: EffectAttempt[Any], seat: str) -> Answer:
        seen = [it for it in night.all_made if not it.order.shape.ability.unseen]
        visits = [(it.free[0], it.order.target, it.effect.key) for it in seen]
        if self.what in ("visited", "moved"):
            found = {target for goer, target, _ in visits if goer == seat}
        else:
            found = {
                g
                for g, target, does in visits
                if target == seat and (self.what == "visitors" or does == "kill")
            }
            found.difference_update(attempt.order.performers)
        names = tuple(name for name in night.state.cards if name in found and name != seat)
        return bool(names) if self.what == "moved" else names

    def _readers(self, night: Night, attempt: EffectAttempt[Any]) -> list[str]:
        if self.tell == ("self",):
            return list(attempt.free)
        cards = night.state.cards
        readers: set[str | None] = set()
        for who in self.tell:
            if who == "self":
                readers.update(attempt.free)
            elif who == "named":
                readers.add(attempt.order.recipient)
            elif who == "team":
                readers.update(night.index.team_of(cards, attempt.free[0]))
            else:
                readers.update(seat for seat, card in cards.items() if card.role == who)
        return [seat for seat in cards if seat in readers]


def _names_if_told_to_others(attempt: EffectAttempt[Learn]) -> tuple[str, ...]:
    return () if attempt.effect.tell == ("self",) else attempt.order.args
