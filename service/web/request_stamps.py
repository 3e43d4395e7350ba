"""A form is stamped when it reaches the server, before it waits for a thread or a lock."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from flask import request
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.task import WSGITask

from service.failures import log_failure
from service.play.core.requests_in_flight import RequestStamp
from service.play.core.world import World
from service.play.intake.downtime import report_pages
from service.web.context import current_world

ARRIVED_AT = "nochnik.arrived_at"
OF_A_GAME = ("/g/", "/games/")
BETWEEN_REPORTS = 2.0  # Seconds.


def arrived_at() -> datetime:
    moment: datetime | None = request.environ.get(ARRIVED_AT)
    return moment or current_world().now()


@contextmanager
def stamping(server: Any, world: World) -> Iterator[None]:
    """Makes a waitress server stamp its requests, and tells the workers how far it has handled them."""
    server.channel_class = _stamping_channel(world)
    stop = threading.Event()
    reporter = threading.Thread(target=_report, args=(world, stop), name="pages", daemon=True)
    reporter.start()
    try:
        yield
    finally:
        stop.set()
        reporter.join()


def _report(world: World, stop: threading.Event) -> None:
    was_down = True
    while not stop.is_set():
        try:
            report_pages(world, was_down=was_down)
            was_down = False
        except Exception as error:  # If we cannot write, neither can the players.
            log_failure("the pages' report", error)
            was_down = True
        stop.wait(BETWEEN_REPORTS)


def _stamping_channel(world: World) -> type[HTTPChannel]:
    class StampedRequest(HTTPRequestParser):
        path: str
        stamp: RequestStamp | None = None

        def received(self, data: bytes) -> int:
            taken = super().received(data)
            whole = self.completed and not self.error and not self.empty
            if whole and not self.stamp and str(self.command) == "POST" and self.path.startswith(OF_A_GAME):
                self.stamp = world.requests.stamp(world.now)
            return taken

        def close(self) -> None:
            super().close()
            if self.stamp:
                world.requests.handled(self.stamp)

    class StampedTask(WSGITask):
        def get_environment(self) -> Any:
            environ = super().get_environment()
            if isinstance(self.request, StampedRequest) and self.request.stamp:
                environ[ARRIVED_AT] = self.request.stamp.at
            return environ

    class StampingChannel(HTTPChannel):
        parser_class = StampedRequest
        task_class = StampedTask

    return StampingChannel
