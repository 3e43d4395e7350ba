"""One game within one transaction: its rows, joined to its rules, its parser and its words."""

import json
import logging
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cached_property, lru_cache
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from engine.orders import Order, Slot
from engine.rules import AnyRules
from engine.state import State, View
from parsers.reader import Reader
from service.play.core.calendar import Calendar
from service.play.core.errors import PlayError
from service.play.core.options import Options
from service.rulebooks.ready import rules_for
from service.store.models import (
    Game,
    GameStatus,
    Installation,
    LogEntry,
    Phase,
    PhaseStatus,
    Purpose,
    Seat,
    Thread,
)
from service.texts.narrator import Narrator
from service.texts.render import phrase

log = logging.getLogger(__name__)


@dataclass
class GameTransaction:
    session: Session
    game: Game
    now: datetime
    actor: str | None = None  # The master who is acting, for the log.
    request_stamp: datetime | None = None
    _states: dict[int, tuple[object, State]] = field(default_factory=dict)

    @property
    def arrived_at(self) -> datetime:
        """The time of what a player sends in this request. The wait for the lock is ours, not his."""
        return self.request_stamp or self.now

    @cached_property
    def rules(self) -> AnyRules:
        return _rules(self.game.ruleset, json.dumps(self.game.rules_settings))

    @cached_property
    def calendar(self) -> Calendar:
        return Calendar.model_validate(self.game.calendar)

    @cached_property
    def options(self) -> Options:
        return Options.model_validate(self.game.options)

    @cached_property
    def narrator(self) -> Narrator:
        return Narrator(self.rules, self.options.role_names, self.options.role_descriptions)

    @property
    def reader(self) -> Reader:
        roster = tuple((seat.name, tuple(seat.aliases)) for seat in self.game.seats)
        return _reader(self.game.ruleset, json.dumps(self.game.rules_settings), roster)

    @cached_property
    def url(self) -> str:
        return self.session.scalars(select(Installation)).one().url

    @property
    def running(self) -> bool:
        return self.game.status == GameStatus.RUNNING

    @property
    def phase(self) -> Phase:
        if not (phases := self.game.phases):
            raise PlayError("not_running")
        return phases[-1]

    @property
    def round(self) -> list[Phase]:
        """The phases whose orders await the next outcome."""
        return [phase for phase in self.game.phases if phase.status != PhaseStatus.SETTLED]

    @property
    def state(self) -> State:
        if not self.game.phases:
            return self.load(self.game.deal)
        phase = self.phase
        return self.load(
            phase.outcome.state if phase.status == PhaseStatus.SETTLED and phase.outcome else phase.state
        )

    def load(self, stored: dict[str, Any]) -> State:
        # The entry keeps `stored` alive, so its id cannot be reused.
        if id(stored) not in self._states:
            self._states[id(stored)] = (stored, self.rules.load(stored))
        return self._states[id(stored)][1]

    def view(self, seat: Seat) -> View:
        view: View = self.rules.view(self.state, seat.name)
        return view

    def seat(self, name: str) -> Seat:
        for seat in self.game.seats:
            if seat.name == name:
                return seat
        raise PlayError("unknown_seat", name=name)

    @property
    def living(self) -> list[Seat]:
        alive = self.state.alive
        return [seat for seat in self.game.seats if seat.name in alive]

    def plays(self, seat: Seat) -> bool:
        return self.game.status != GameStatus.FINISHED and seat.name in self.state.alive

    def may_move(self, seat: Seat) -> bool:
        """Some roles have a last move on the night after they are hanged."""
        return self.plays(seat) or (self.running and bool(self.rules.allowed(self.view(seat))))

    @property
    def movers(self) -> list[Seat]:
        return [seat for seat in self.game.seats if self.may_move(seat)]

    def slot(self, order: Order) -> Slot:
        return self.rules.actions[order.action].slot

    def thread(self, purpose: Purpose = Purpose.TALK) -> Thread:
        """The thread for this purpose, or else the talk thread, which every game has."""
        threads = {thread.purpose: thread for thread in self.game.threads}
        return threads.get(purpose) or threads[Purpose.TALK]

    def phase_at(self, stamp: datetime) -> Phase | None:
        return next((phase for phase in reversed(self.game.phases) if phase.starts_at <= stamp), None)

    def settles(self, phase: Phase) -> bool:
        return phase.kind in self.rules.settling

    def cutoff(self, phase: Phase) -> datetime:
        """The first instant that is late."""
        return phase.deadline + timedelta(seconds=self.rules.deadline_inclusive)

    def due(self, phase: Phase) -> datetime:
        """When the next phase should open."""
        return phase.deadline + timedelta(seconds=phase.review_seconds if self.settles(phase) else 0)

    def clock_stopped(self, phase: Phase) -> bool:
        """Its deadline does not bind: it is going to move."""
        return phase.status == PhaseStatus.OPEN and bool(self.game.paused_at or not phase.announced_at)

    def on_time(self, stamp: datetime, phase: Phase) -> bool:
        return stamp < self.cutoff(phase) or self.clock_stopped(phase)

    def when(self, moment: datetime) -> str:
        return phrase("common", "moment", t=moment.astimezone(self.calendar.zone))

    def require_running(self) -> None:
        if not self.running:
            raise PlayError("not_running")

    def log(self, code: str, **facts: Any) -> None:
        log.info("game %d: %s", self.game.id, code)
        text = phrase("log", code, **facts)
        self.session.add(LogEntry(game_id=self.game.id, at=self.now, actor=self.actor, code=code, text=text))


def phase_title(phase: Any) -> str:
    """«День 2», for a stored phase or the engine's."""
    return phrase("common", "phase", kind=phase.kind, number=phase.number)


@lru_cache(maxsize=64)
def _rules(ruleset: str, settings: str) -> AnyRules:
    return rules_for(ruleset, json.loads(settings))


@lru_cache(maxsize=256)
def _reader(ruleset: str, settings: str, roster: tuple[tuple[str, tuple[str, ...]], ...]) -> Reader:
    return Reader(_rules(ruleset, settings), [name for name, _ in roster], dict(roster))
