"""The demo in which the user is the master: the real worker runs, and the clock goes by itself."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from sqlalchemy import select

from service.demo.demo_game import DemoGame
from service.demo.players import ScriptedPlayers
from service.failures import log_failure
from service.play.delivery.letters import accounts_with_letters
from service.play.flow.tick import games_to_tick
from service.play.intake.source_health import wake
from service.play.setup.masters import FIRST_LOGIN
from service.play.setup.start import start_game
from service.store.models import Account, PhaseStatus, Thread
from service.worker.jobs import threads_with_work

HEAD_START = 0.4  # The share of the first phase that is played before the user comes in.
MOVE_EVERY = 1.0  # All in seconds.
LOOK_EVERY = 0.05
PATIENCE = 10.0


class LiveDemo:
    def __init__(self, game: DemoGame) -> None:
        self.game = game
        self._players = ScriptedPlayers(game, self._wait_for_worker, riddles=True)
        self._turn = threading.Lock()
        self._over = threading.Event()

    def begin(self) -> None:
        """Call it once the worker runs and the console's address is known: letters carry that address."""
        with self._turn:
            with self.game.world.change(self.game.game_id, FIRST_LOGIN) as tx:
                start_game(tx)
                start, deadline = tx.phase.starts_at, tx.phase.deadline
            self._wait_until(self._worker_is_idle)
            self._players.play_until(start + (deadline - start) * HEAD_START)
            self._wait_for_worker()

    def skip(self, phase_id: int, status: str) -> None:
        """To the deadline or, after it, to the outcome. The arguments say where the user saw the game stand.

        So a second click, or one on a stale page, skips nothing.
        """
        with self._turn:
            self._wait_until(self._worker_is_idle)
            with self.game.world.look(self.game.game_id) as tx:
                phase, due = tx.phase, tx.due(tx.phase)
                if not tx.running or tx.game.paused_at or (phase.id, phase.status) != (phase_id, status):
                    return
            if phase.status == PhaseStatus.OPEN:
                self._players.finish_phase()
            else:
                self._players.skip_to(due)
                self._wait_for_worker()

    @contextmanager
    def players_moving(self) -> Iterator[None]:
        """Within the block, players move by themselves as their time comes."""
        thread = threading.Thread(target=self._run_players, name="players", daemon=True)
        thread.start()
        try:
            yield
        finally:
            self._over.set()
            thread.join()

    def _run_players(self) -> None:
        while not self._over.wait(MOVE_EVERY):
            try:
                with self._turn:
                    self._players.play_until(self.game.clock())
            except Exception as error:  # That message is lost; the other players go on.
                log_failure("a scripted player", error)

    def _wait_for_worker(self) -> None:
        """Until it has fetched the mailbox and the board anew, and done all that follows."""
        world = self.game.world
        with world.change(self.game.game_id) as tx:
            asked_at, sources = tx.now, (tx.game.master.mailbox, *tx.game.threads)
            for source in filter(None, sources):
                source.poll_at = asked_at

        def has_fetched() -> bool:
            with world.db.read() as session:
                mail = select(Account.read_through).where(Account.failures == 0)
                board = select(Thread.read_through).where(Thread.game_id == self.game.game_id, Thread.active)
                fetches = [*session.scalars(mail), *session.scalars(board)]
            return all(began and began >= asked_at for began in fetches)

        self._wait_until(has_fetched)
        wake(world, [self.game.game_id])
        self._wait_until(self._worker_is_idle)

    def _worker_is_idle(self) -> bool:
        # Work passes from the outbox to the game and back, so the game is looked at on both sides of it.
        looks = (games_to_tick, accounts_with_letters, threads_with_work, games_to_tick)
        return not any(look(self.game.world) for look in looks)

    def _wait_until(self, done: Callable[[], bool]) -> None:
        """It gives up in the end: the user may have broken the mailbox, and the console will say so."""
        until = time.monotonic() + PATIENCE
        while not done() and time.monotonic() < until and not self._over.wait(LOOK_EVERY):
            pass
