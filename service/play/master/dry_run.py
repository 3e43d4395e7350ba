"""What an act of the master will really do, found by doing it. Until he agrees, it is rolled back."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from typing import TypeVar

from sqlalchemy import func, select

from engine.orders import DECIDE
from service.play.core.transaction import GameTransaction, phase_title
from service.play.orders.ledger import ledger
from service.store.json_columns import load_acts
from service.store.models import GameStatus, Letter, LogEntry, PhaseStatus, Post

T = TypeVar("T")
Row = TypeVar("Row", Letter, Post, LogEntry)


@dataclass(frozen=True)
class DeadlineChange:
    phase: str
    old: datetime | None  # None: the phase opens.
    new: datetime


@dataclass(frozen=True)
class Effects:
    """Plain values, since they outlive the transaction."""

    steps: list[str]  # As the game's log will have them.
    left: list[str]
    returned: list[str]
    ends: bool
    winner: str | None  # In words.
    deadlines: list[DeadlineChange]
    orders_lost: list[tuple[str, str]]  # The sender, and the order in words.
    orders_gained: list[tuple[str, str]]
    rulings: list[str]  # Excuses and corrections that will wait for the outcome.
    letters: list[tuple[list[str], str]]  # The recipients of each text.
    posts: list[str]  # HTML.

    @property
    def told(self) -> set[str]:
        return {name for names, _ in self.letters for name in names}

    @property
    def public(self) -> bool:
        return bool(self.left or self.returned or self.ends or self.deadlines or self.posts)

    @property
    def fingerprint(self) -> str:
        """Leaves out what the clock alone changes: the log's times and a deadline's minutes."""
        hours = [(change.phase, f"{change.new:%F %H}") for change in self.deadlines]
        return hashlib.sha256(repr((replace(self, steps=[], deadlines=[]), hours)).encode()).hexdigest()


class NotAgreedError(Exception):
    """Leaves the transaction, and so undoes the act."""

    def __init__(self, game_id: int, effects: Effects, fingerprint: str) -> None:
        super().__init__(game_id)
        self.game_id = game_id
        self.effects = effects
        self.fingerprint = fingerprint  # With this the act goes through, if it still does the same.


@contextmanager
def done_if_agreed(
    tx: GameTransaction,
    agreed: str | None,
    needs_consent: Callable[[Effects], object] = lambda _: True,
    then: Callable[[GameTransaction], object] | None = None,
) -> Iterator[None]:
    """What is done inside stands only if `agreed` is the fingerprint of its effects.

    `then` is what the worker will do straight after the act. It is run only to be shown.
    """
    before = _Before(tx)
    yield
    effects = before.effects()
    if agreed != effects.fingerprint and (agreed or needs_consent(effects)):
        if then:
            then(tx)
        raise NotAgreedError(tx.game.id, before.effects() if then else effects, effects.fingerprint)


class _Before:
    """The game as it was before the act."""

    def __init__(self, tx: GameTransaction) -> None:
        self._tx = tx
        self._alive = tx.state.alive
        self._finished = tx.game.status == GameStatus.FINISHED
        self._deadlines = {phase.id: phase.deadline for phase in tx.game.phases}
        self._orders = _standing_orders(tx)
        self._rulings = _rulings(tx)
        self._last_ids = {
            model: tx.session.scalar(select(func.max(model.id))) or 0 for model in (Letter, Post, LogEntry)
        }

    def effects(self) -> Effects:
        tx = self._tx
        tx.session.flush()
        state, orders = tx.state, _standing_orders(tx)
        ends = tx.game.status == GameStatus.FINISHED and not self._finished
        # Orders that an outcome has used up, or that a take-back brings back, have not changed.
        same_phases = [(self._orders[phase], orders[phase]) for phase in orders if phase in self._orders]
        return Effects(
            steps=[entry.text for entry in self._added(LogEntry)],
            left=_without(list(self._alive), list(state.alive)),
            returned=_without(list(state.alive), list(self._alive)),
            ends=ends,
            winner=tx.narrator.winner(state.winner) if ends and state.winner else None,
            deadlines=[
                DeadlineChange(phase_title(phase), self._deadlines.get(phase.id), phase.deadline)
                for phase in tx.game.phases
                if self._deadlines.get(phase.id) != phase.deadline
            ],
            orders_lost=[order for old, new in same_phases for order in _without(old, new)],
            orders_gained=[order for old, new in same_phases for order in _without(new, old)],
            rulings=_without(_rulings(tx), self._rulings),
            letters=self._letters(),
            posts=[post.html for post in self._added(Post)],
        )

    def _letters(self) -> list[tuple[list[str], str]]:
        recipients: dict[str, list[str]] = {}
        for letter in self._added(Letter):
            if letter.seat:
                recipients.setdefault(letter.text, []).append(letter.seat.name)
        return [(names, text) for text, names in recipients.items()]

    def _added(self, model: type[Row]) -> list[Row]:
        added = select(model).where(model.id > self._last_ids[model], model.game_id == self._tx.game.id)
        return list(self._tx.session.scalars(added.order_by(model.id)))


def _standing_orders(tx: GameTransaction) -> dict[int, list[tuple[str, str]]]:
    return {
        phase.id: [(sent.sender, tx.narrator.order(sent.order)) for sent in ledger(tx, phase).standing.orders]
        for phase in tx.game.phases
        if tx.running and phase.status != PhaseStatus.SETTLED
    }


def _rulings(tx: GameTransaction) -> list[str]:
    acts = (act for phase in tx.round for act in load_acts(phase.acts))
    return [tx.narrator.act(act) for act in acts if act.kind != DECIDE]


def _without(items: list[T], others: list[T]) -> list[T]:
    return [item for item in items if item not in others]
