"""A night in progress: what effects read and write. A day with abilities of its own is worked out alike.

A step happens at once. An effect reads the night as it stood when the step began, and whatever it
writes through `mark`, `set_up`, `divert` or `at_step_end` holds only from the next step.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from random import Random
from typing import Any

from engine.draft import OutcomeDraft
from engine.events import EVERYONE, MASTER, Event
from engine.rulebook.account import Failure, OrderFailed, OrderWorked
from engine.rulebook.attempts import EffectAttempt
from engine.rulebook.card_actions import CardIndex
from engine.rulebook.deaths import Hit, grieve
from engine.rulebook.effect import ALWAYS
from engine.rulebook.events import Revealed
from engine.rulebook.format import Role, Rulebook
from engine.rulebook.marks import BLOCKED, FOLLOWERS, SHELTERED
from engine.rulebook.state import HANGED, LastingEffect, RulebookState
from engine.rulebook.vote import CastBallot

Attempts = Sequence[EffectAttempt[Any]]


class Night(OutcomeDraft[RulebookState]):
    def __init__(self, book: Rulebook, index: CardIndex, state: RulebookState, seed: int = 0) -> None:
        super().__init__(state)
        self.book, self.index, self.seed = book, index, seed
        self.by_day = state.phase.kind == "day"
        self.counts_votes = self.by_day or book.day.hanging == "night"
        self.step = 0
        self.seating = index.seating(state.cards)  # As the phase began.
        self.marks: defaultdict[str, dict[str, list[Any]]] = defaultdict(dict)  # By mark, then by seat.
        self.lingering = list(state.lingering)
        self.doses: dict[int, list[LastingEffect]] = {}  # The delayed kills that land tonight, by step.
        self.decisions: Mapping[str, str | None] = {}  # The master's answers, by question.
        self.ballots: dict[str, CastBallot] = {}
        self.lapses: list[tuple[str, str]] = []  # This phase's strikes and misses, as (seat, slot).
        self.removed_for_votes: set[str] = set()
        self.all_made: list[EffectAttempt[Any]] = []
        self.deaths: dict[str, list[Hit]] = {}
        self.news: list[Event] = []  # Public, besides who has left.
        self.armour_used = dict(state.armour_used)
        self.pardons_used = dict(state.pardons_used)
        self._blocked, self._sheltered = self.marks[BLOCKED], self.marks[SHELTERED]
        self._new_marks: list[tuple[str, str, Any]] = []
        self._diversions: list[Callable[[str, str], str]] = []
        self._at_step_end: list[tuple[Callable[..., None], tuple[Any, ...]]] = []
        self._after_last_step: list[tuple[Callable[..., None], tuple[Any, ...]]] = []

    def role(self, seat: str) -> Role:
        return self.seating[seat].card_rules.role

    def due(self, what: str) -> list[LastingEffect]:
        """What was set up for this round, or for good."""
        rounds = (self.state.phase.number, None)
        return (
            [it for it in self.lingering if it.what == what and it.round in rounds] if self.lingering else []
        )

    def lot(self, *about: object) -> Random:
        """Each question has a lot of its own, so that one order's luck does not hang on another's."""
        return Random(":".join(map(str, (self.seed, self.state.phase.number, *about))))

    def mark(self, mark: str, seat: str, value: Any = None) -> None:
        self._new_marks.append((mark, seat, value))

    def set_up(
        self,
        what: str,
        attempt: EffectAttempt[Any],
        value: Any = None,
        *,
        round: int = 0,
        for_good: bool = False,
    ) -> None:
        """Leave something for the next day and night, or by day for today's vote and tonight."""
        due = None if for_good else round or self.state.phase.number + (not self.by_day)
        self.at_step_end(
            self.lingering.append,
            LastingEffect(what, due, attempt.action, attempt.free[0], attempt.target, value),
        )

    def divert(self, new_target: Callable[[str, str], str]) -> None:
        """Move later orders. The function is given who goes, and whom he aims at."""
        self.at_step_end(self._diversions.append, new_target)

    def reveal(self, seat: str, shows: str = "role") -> None:
        card = self.state.cards[seat]
        event = Revealed(EVERYONE, seat, card.side, card.role if shows == "role" else None)
        if event not in self.news:
            self.news.append(event)

    def at_step_end(self, change: Callable[..., None], *args: Any) -> None:
        self._at_step_end.append((change, args))

    def after_last_step(self, change: Callable[..., None], *args: Any) -> None:
        self._after_last_step.append((change, args))

    def end_step(self) -> None:
        for mark, seat, value in self._new_marks:
            self.marks[mark].setdefault(seat, []).append(value)
        self._new_marks.clear()
        if self._at_step_end:
            before = len(self.left)
            for change, args in self._at_step_end:
                change(*args)
            self._at_step_end.clear()
            if len(self.left) > before and (self.lingering or FOLLOWERS in self.marks):
                grieve(self, list(self.left)[before:])

    def end_steps(self) -> None:
        self.end_step()
        for change, args in self._after_last_step:
            change(*args)

    def take_aim(self, attempt: EffectAttempt[Any]) -> bool:
        """Find who is free to make the attempt and where it lands. False if nobody is."""
        order = attempt.order
        attempt.free = free = []
        for seat in order.performers:
            if not self._hindrance(attempt, seat):
                free.append(seat)
        if not free:
            return False
        if order.target is None:
            order.target = order.targets[0] if order.targets else free[0]
            for new_target in self._diversions if order.targets else ():
                order.target = new_target(free[0], order.target)
        attempt.target = order.target if attempt.effect.aim == "target" else free[0]
        return True

    def made(self, attempts: Attempts, stopped: Collection[str] = ()) -> list[EffectAttempt[Any]]:
        """Those that a free performer makes, which uses a charge. `stopped` are blocked within this step."""
        made = []
        for attempt in attempts:
            if self.take_aim(attempt) and stopped:
                attempt.free = [seat for seat in attempt.free if seat not in stopped]
            if attempt.free:
                attempt.order.made = True
                made.append(attempt)
            else:
                self.failed(attempt, self._hindrance(attempt, attempt.order.actor) or "blocked")
        self.all_made += made
        return made

    def obstacle(self, attempt: EffectAttempt[Any]) -> Failure | None:
        """Why an attempt that is made would not work."""
        effect, order = attempt.effect, attempt.order
        if attempt.target in self._sheltered:
            return "guarded"
        if effect.needs_living_target and not self.is_in(attempt.target):
            return "target_out"
        if effect.only_if and not effect.only_if.holds(self.state.cards[order.target or attempt.target]):
            return "condition"
        if effect.chance < ALWAYS:
            luck = self.lot(order.holder, attempt.action, attempt.index).randrange(ALWAYS)
            return None if luck < effect.chance else "chance"
        return None

    def reaches(self, attempt: EffectAttempt[Any], target: str) -> bool:
        """For an effect that finds its own target. If it does not work, the account says why."""
        attempt.target = attempt.order.target = target
        if reason := self.obstacle(attempt):
            self.failed(attempt, reason)
        return reason is None

    def reaching(self, attempts: Attempts, stopped: Collection[str] = ()) -> list[EffectAttempt[Any]]:
        """Those that are made and meet no obstacle. The account has the rest."""
        reaching = []
        for attempt in self.made(attempts, stopped):
            if reason := self.obstacle(attempt):
                self.failed(attempt, reason)
            else:
                reaching.append(attempt)
        return reaching

    def working(self, attempts: Attempts, stopped: Collection[str] = ()) -> list[EffectAttempt[Any]]:
        """The same, written into the account as having worked."""
        working = self.reaching(attempts, stopped)
        for attempt in working:
            self.worked(attempt)
        return working

    def worked(self, attempt: EffectAttempt[Any], args: tuple[str, ...] | None = None) -> None:
        moved_to = self._moved_to(attempt) if self._diversions else None
        self.account.append(
            OrderWorked(
                MASTER,
                attempt.free[0],
                attempt.action,
                args or attempt.order.args,
                attempt.effect.key,
                moved_to,
            )
        )

    def failed(self, attempt: EffectAttempt[Any], reason: Failure) -> None:
        order = attempt.order
        actor = attempt.free[0] if attempt.free else order.actor
        moved_to = self._moved_to(attempt) if self._diversions else None
        self.account.append(
            OrderFailed(MASTER, actor, attempt.action, order.args, attempt.effect.key, moved_to, reason)
        )

    def _hindrance(self, attempt: EffectAttempt[Any], seat: str) -> Failure | None:
        hanged = attempt.order.shape.ability.when == "hanged"
        if hanged and self.left.get(seat) != HANGED and seat not in self.state.hanged:
            return "not_hanged"
        if seat in self._blocked:
            return "blocked"
        if attempt.order.busy:
            return "busy"
        gone = seat not in self.state.alive or (seat in self.left and not self.book.night.victims_act)
        return "actor_out" if gone and not hanged else None

    @staticmethod
    def _moved_to(attempt: EffectAttempt[Any]) -> str | None:
        order = attempt.order
        return order.target if order.targets and order.target not in order.targets[:1] else None
