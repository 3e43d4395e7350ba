"""One account's stay on one board. Every thread and the private messages that use the account share it."""

import hashlib
import math
import threading
from datetime import timedelta
from time import monotonic

from service.forums.client import HttpClient, site_of
from service.forums.ports import ForumError, ForumFault, ThreadAddress

LOGIN_PAUSE_SECONDS = 15 * 60

_visits: dict[str, "Visit"] = {}
_visits_lock = threading.Lock()


class Visit:
    """Boards count bad passwords and the pace of writing by account, so those are kept with the cookies."""

    def __init__(self, key: str, client: HttpClient) -> None:
        self.client = client
        self.turn = threading.RLock()  # Held through a whole reading or writing.
        self._key = key
        self._users = 0
        self._refusal: ForumError | None = None
        self._refused_until = 0.0
        self._flood_seconds = 0.0  # Unknown until the board says that we write too fast.
        self._next_write = 0.0

    @classmethod
    def join(cls, address: ThreadAddress) -> "Visit":
        account = repr((site_of(address.url), address.login, address.password, address.api_key))
        key = hashlib.sha256(account.encode(errors="replace")).hexdigest()
        with _visits_lock:
            visit = _visits.get(key) or cls(key, HttpClient(address.url))
            if address.login or address.api_key:  # Guests have nothing to share, and need not take turns.
                _visits[key] = visit
            visit._users += 1
            return visit

    def leave(self) -> None:
        with _visits_lock:
            self._users -= 1
            if not self._users:
                _visits.pop(self._key, None)
                self.client.close()

    def require_login_allowed(self) -> None:
        if self._refusal and monotonic() < self._refused_until:
            raise ForumError(self._refusal.fault, self._refusal.detail)

    def note_failed_login(self, error: ForumError) -> None:
        """Three tries with a bad password would lock the account."""
        final = error.fault in (ForumFault.PASSWORD, ForumFault.CAPTCHA)
        self._refusal = ForumError(error.fault, error.detail)
        self._refused_until = math.inf if final else monotonic() + LOGIN_PAUSE_SECONDS

    def allow_another_login(self) -> None:
        self._refusal = None

    def require_pause_over(self) -> None:
        if (left := self._next_write - monotonic()) > 0:
            raise ForumError(ForumFault.FLOOD, retry_after=timedelta(seconds=math.ceil(left)))

    def note_write(self, refusal: ForumError | None = None) -> None:
        if refusal is None:
            self._next_write = monotonic() + self._flood_seconds
        elif refusal.fault == ForumFault.FLOOD and refusal.retry_after:
            self._flood_seconds = max(self._flood_seconds, refusal.retry_after.total_seconds())
