"""Runs the jobs on `schedule`. Whatever waits on a network has its own thread, and holds up nothing else."""

import threading
import time
from collections.abc import Callable, Hashable
from functools import partial
from typing import cast

import schedule

from service.failures import log_failure
from service.play.core.world import World
from service.play.delivery.letters import accounts_with_letters, send_letters
from service.play.intake.account import fetch_account
from service.private_channel import ChannelError
from service.store.models import Account, Channel
from service.worker import jobs

STEP = 0.2  # Seconds between looks at the database.
IDLE = 1.0  # Seconds of one wait for an account's news; a request to fetch is noticed between two.
LONG_POLL = 5.0  # The same for a bot, whose every wait is a request.
AFTER_FAILURE = 3.0
FORUMS_AT_ONCE = 8
PARTING = 10.0  # Seconds that a letter or a post under way is given to finish.


class Worker:
    def __init__(self, world: World) -> None:
        self._world = world
        self._stop = threading.Event()
        self._tasks: dict[tuple[str, Hashable], threading.Thread] = {}
        self._scheduler = schedule.Scheduler()
        for job in (self._move_games, self._send_letters, self._serve_threads):
            self._scheduler.every(cast(int, STEP)).seconds.do(self._guarded, job.__name__, job)
        self._scheduler.every().second.do(self._guarded, "accounts", self._watch_accounts)

    def run(self) -> None:
        """Until `stop`."""
        self._guarded("start", partial(jobs.poll_everything_soon, self._world))
        # Before anything is read: an outage may have spoiled a deadline.
        self._guarded("start", partial(jobs.move_games, self._world))
        self._scheduler.run_all()
        while not self._stop.wait(STEP / 4):
            # `schedule` goes by the local wall clock, and would sit out a step back of it.
            if (self._scheduler.idle_seconds or 0) > 1:
                self._scheduler.run_all()
            self._scheduler.run_pending()
        until = time.monotonic() + PARTING
        for task in self._tasks.values():
            task.join(max(0, until - time.monotonic()))

    def stop(self) -> None:
        self._stop.set()

    def _move_games(self) -> None:
        self._spawn("games", 0, partial(jobs.move_games, self._world, self._stop.is_set))

    def _send_letters(self) -> None:
        for account_id in accounts_with_letters(self._world):
            self._spawn("send", account_id, partial(send_letters, self._world, account_id, self._stop.is_set))

    def _serve_threads(self) -> None:
        due = jobs.threads_with_work(self._world)
        if boards := [thread_id for thread_id, outside in due.items() if not outside]:
            self._spawn("boards", 0, partial(self._serve_boards, boards))
        for thread_id in (thread_id for thread_id, outside in due.items() if outside):
            if (
                sum(kind == "forum" and task.is_alive() for (kind, _), task in self._tasks.items())
                < FORUMS_AT_ONCE
            ):
                self._spawn("forum", thread_id, partial(jobs.serve_thread, self._world, thread_id))

    def _serve_boards(self, thread_ids: list[int]) -> None:
        """One after another: they are in our own database, where writers take turns anyway."""
        for thread_id in thread_ids:
            if not self._stop.is_set():
                self._guarded("board", partial(jobs.serve_thread, self._world, thread_id))

    def _watch_accounts(self) -> None:
        for account in jobs.accounts(self._world):
            self._spawn("fetch", account.id, partial(self._watch, account.id, account.source_name))

    def _watch(self, account_id: int, job: str) -> None:
        world = self._world
        while not self._stop.is_set():
            with world.db.claim(job) as ours:
                with world.db.read() as session:
                    account = session.get_one(Account, account_id)
                if not account.active:
                    world.connections.drop(account)
                    return
                if ours and self._has_news(account):
                    fetch_account(world, account_id)
            if not ours:
                self._stop.wait(IDLE)

    def _has_news(self, account: Account) -> bool:
        if account.poll_at <= self._world.now():
            return True
        if account.failures:
            self._stop.wait(IDLE)
            return False
        try:
            return self._world.connections.fetching(account).wait(
                LONG_POLL if account.channel == Channel.TELEGRAM else IDLE
            )
        except ChannelError:
            return not self._stop.wait(IDLE)  # The fetch reconnects, or records the failure.

    def _spawn(self, kind: str, key: Hashable, job: Callable[[], object]) -> None:
        """Unless it is still at work from last time."""
        running = self._tasks.get((kind, key))
        if running is None or not running.is_alive():
            task = threading.Thread(
                target=self._with_back_off, args=(kind, job), name=f"{kind}-{key}", daemon=True
            )
            self._tasks[kind, key] = task
            task.start()

    def _with_back_off(self, name: str, job: Callable[[], object]) -> None:
        if not self._guarded(name, job):
            self._stop.wait(AFTER_FAILURE)

    def _guarded(self, name: str, job: Callable[[], object]) -> bool:
        """A job that raises would starve the rest."""
        try:
            job()
        except Exception as error:
            log_failure(f"job {name}", error)
            return False
        return True
