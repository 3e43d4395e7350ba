"""Whether the games are being looked after."""

from datetime import datetime, timedelta

from sqlalchemy import select

from service.play.core.world import World
from service.store.models import Installation

STALLED = timedelta(minutes=1)  # A worker reports every few seconds.


def last_heartbeat(world: World) -> datetime | None:
    with world.db.read() as session:
        return session.scalars(select(Installation.heartbeat)).one()


def worker_is_alive(world: World) -> bool:
    heartbeat = last_heartbeat(world)
    return heartbeat is not None and abs(world.now() - heartbeat) < STALLED
