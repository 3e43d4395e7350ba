"""A clock that can be moved ahead, so that a game of weeks takes minutes."""

import time
from datetime import datetime, timedelta

from sqlalchemy import select

from service.play.core.world import World
from service.store.models import Installation


class MovableClock:
    def __init__(self, start: datetime, *, running: bool = False) -> None:
        self._running = running
        self.jump_to(start)

    def __call__(self) -> datetime:
        moment, since = self._set
        return moment + timedelta(seconds=time.monotonic() - since) if self._running else moment

    def run(self) -> None:
        """Sets a frozen clock going."""
        self.jump_to(self())
        self._running = True

    def jump_to(self, moment: datetime) -> None:
        """The worker takes this for an outage."""
        self._set = (moment, time.monotonic())

    def skip_to(self, world: World, moment: datetime) -> None:
        """As if the worker had been running all the while."""
        with world.db.write() as session:
            installation = session.scalars(select(Installation).with_for_update()).one()
            self.jump_to(moment)
            installation.heartbeat = moment
            installation.pages_through = installation.pages_through and moment
