"""What an act of the master will really do, found by doing it. Until he agrees, it is rolled back."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from typing import TypeVar

from sqlalchemy import func, select
from sqlalchemy.exc import OperationalError

from engine.orders import DECIDE
from service.failures import log_failure
from service.play.core.transaction import GameTransaction, phase_title
from service.play.orders.ledger import ledger
from service.store.json_columns import load_acts
from service.store.models import Delivery, GameStatus, Letter, LetterKind, LogEntry, PhaseStatus, Post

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

    def __init__(self, effects: dict[int, Effects], fingerprint: str) -> None:
        super().__init__(*effects)
        self.effects = effects  # By game id.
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
        raise NotAgreedError({tx.game.id: before.effects() if then else effects}, effects.fingerprint)


@contextmanager
def done_in_all_if_agreed(games: Sequence[GameTransaction], agreed: str | None) -> Iterator[None]:
    """The same for an act on an account, which may touch several games. If no player is told, it stands."""
    before = {}
    for tx in games:
        try:
            before[tx.game.id] = _Before(tx)
        except OperationalError:
            raise
        except Exception as error:  # A broken game must not keep him from mending his account.
            log_failure(f"game {tx.game.id}", error)
    yield
    effects = {game_id: game.effects() for game_id, game in before.items()}
    noticed = {game_id: each for game_id, each in effects.items() if each.public or each.told}
    fingerprint = " ".join(each.fingerprint for each in noticed.values())
    if noticed and agreed != fingerprint:
        raise NotAgreedError(noticed, fingerprint)


class _Before:
    """The game as it was before the act."""

    def __init__(self, tx: GameTransaction) -> None:
        self._tx = tx
        self._alive = tx.state.alive
        self._finished = tx.game.status == GameStatus.FINISHED
        self._deadlines = {phase.id: phase.deadline for phase in tx.game.phases}
        self._orders = _standing_orders(tx)
        self._rulings = _rulings(tx)
        self._kept = _kept_cards(tx)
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
        now_sent = (letter for letter in self._kept if letter.status == Delivery.PENDING)
        for letter in (*now_sent, *self._added(Letter)):
            if letter.seat:
                recipients.setdefault(letter.text, []).append(letter.seat.name)
        return [(names, text) for text, names in recipients.items()]

    def _added(self, model: type[Row]) -> list[Row]:
        added = select(model).where(model.id > self._last_ids[model], model.game_id == self._tx.game.id)
        return list(self._tx.session.scalars(added.order_by(model.id)))


def _kept_cards(tx: GameTransaction) -> list[Letter]:
    """Cards and the phase's first letters that had no way to their players. A new channel sends them."""
    phase_id = tx.phase.id if tx.game.phases else None
    opening = (Letter.kind == LetterKind.OPENING) & (Letter.phase_id == phase_id)
    kept = select(Letter).where(Letter.game_id == tx.game.id, Letter.status == Delivery.KEPT)
    return list(
        tx.session.scalars(kept.where((Letter.kind == LetterKind.CARD) | opening).order_by(Letter.id))
    )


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
