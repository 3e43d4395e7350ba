"""A limit on guessing passwords."""

import threading
from collections.abc import Hashable, Mapping
from datetime import datetime, timedelta

WINDOW = timedelta(minutes=15)


class LoginAttempts:
    """Recent attempts, counted under several keys at once, each with a limit of its own."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._made: dict[Hashable, list[datetime]] = {}

    def admit(self, limits: Mapping[Hashable, int], now: datetime) -> bool:
        """Counts before the password is checked, so parallel guesses gain nothing. Refusals are free."""
        with self._lock:
            self._made = {
                key: recent
                for key, moments in self._made.items()
                if (recent := [moment for moment in moments if now - moment < WINDOW])
            }
            if any(len(self._made.get(key, ())) >= most for key, most in limits.items()):
                return False
            for key in limits:
                self._made.setdefault(key, []).append(now)
            return True

    def refund(self, limits: Mapping[Hashable, int]) -> None:
        """The password was right."""
        with self._lock:
            for key in limits:
                del self._made.get(key, [])[-1:]
