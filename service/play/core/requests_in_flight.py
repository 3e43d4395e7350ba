"""The web requests that have arrived and are not handled yet. A deadline waits for the earlier ones."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from weakref import WeakSet


@dataclass(eq=False)
class RequestStamp:
    at: datetime


class RequestsInFlight:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        # Weak, so that a request which the server drops unanswered holds up nothing.
        self._in_flight: WeakSet[RequestStamp] = WeakSet()

    def stamp(self, now: Callable[[], datetime]) -> RequestStamp:
        with self._lock:
            stamp = RequestStamp(now())
            self._in_flight.add(stamp)
            return stamp

    def handled(self, stamp: RequestStamp) -> None:
        with self._lock:
            self._in_flight.discard(stamp)

    def handled_through(self, now: Callable[[], datetime]) -> datetime:
        """Every request stamped before this moment has been handled."""
        with self._lock:
            return min([now(), *(stamp.at for stamp in self._in_flight)])
