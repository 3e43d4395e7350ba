"""All that the use cases need from outside. `service.wiring` builds it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from service.play.core.connections import Connections
from service.play.core.requests_in_flight import RequestsInFlight
from service.play.core.transaction import GameTransaction
from service.store.database import Database, lock_game
from service.store.models import Game
from service.store.vault import Vault


@dataclass
class World:
    data_dir: Path
    db: Database
    vault: Vault
    now: Callable[[], datetime]
    connections: Connections = field(repr=False)
    requests: RequestsInFlight = field(default_factory=RequestsInFlight, repr=False)

    @contextmanager
    def change(
        self,
        game_id: int,
        actor: str | None = None,
        *,
        durable: bool = True,
        arrived_at: datetime | None = None,
    ) -> Iterator[GameTransaction]:
        """The game, locked. The worker looks at it again after any change."""
        with self.db.write(durable=durable) as session:
            game = lock_game(session, game_id)
            now = self.now()
            game.wake_at = now
            yield GameTransaction(session, game, now, actor, arrived_at)

    @contextmanager
    def look(self, game_id: int) -> Iterator[GameTransaction]:
        with self.db.read() as session:
            yield GameTransaction(session, session.get_one(Game, game_id), self.now())

    def close(self) -> None:
        self.connections.close()
        self.db.close()
