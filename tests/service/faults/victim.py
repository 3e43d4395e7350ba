"""The worker in a process of its own, which is shot at a chosen moment."""

import os
import signal
import threading
import traceback
from itertools import count
from pathlib import Path

from sqlalchemy import event, update
from sqlalchemy.orm import Session

from service.forums.client import HttpClient
from service.forums.messages.channel import ForumMessages
from service.forums.thread import OutsideThread
from service.mail.imap import ImapInbox
from service.mail.smtp import SmtpSender
from service.store.models import Account, Phase
from service.telegram.channel import TelegramChannel
from service.wiring import open_world
from service.worker import loop
from service.worker.jobs import work_until_idle
from tests.service.faults.live import has_nothing_to_do, wait_until, working

EXCHANGES = [
    (ImapInbox, "fetch"),
    (SmtpSender, "send"),
    (OutsideThread, "read_tail"),
    (OutsideThread, "read_since"),
    (HttpClient, "post"),
    (ForumMessages, "fetch"),
    (TelegramChannel, "fetch"),
    (TelegramChannel, "send"),
]


class Fuse:
    """Burns at every flush and commit, and on both sides of every exchange with a server."""

    def __init__(self, lengths, delay, note):
        self._left = {stage: count(length, -1) for stage, length in lengths.items()}
        self._delay, self._note = delay, note

    def lay(self):
        for moment in ("after_flush", "before_commit", "after_commit"):
            event.listen(Session, moment, lambda session, *_: self.burn(_stage(session)))
        for owner, name in EXCHANGES:
            setattr(owner, name, self._around(getattr(owner, name)))

    def burn(self, stage):
        left = self._left.get(stage)
        if left and next(left) == 0:
            self._left = {}
            self._note.write_text(stage)
            # A delay lets the shot land anywhere: inside a statement, or in the middle of a dialogue.
            if self._delay:
                threading.Timer(self._delay, _shoot).start()
            else:
                _shoot()

    def _around(self, act):
        def burning(*args, **kwargs):
            self.burn(_stage())
            result = act(*args, **kwargs)
            self.burn(_stage())
            return result

        return burning


def _stage(session=None):
    """By the outermost use case on the stack. Most ticks change nothing, and are not worth a shot."""
    files = [Path(frame.f_code.co_filename) for frame, _ in traceback.walk_stack(None)]
    use_case = next((file.parent.name for file in reversed(files) if file.parent.parent.name == "play"), None)
    if use_case != "flow":
        return use_case
    if any(isinstance(row, Phase) for row in (*session.new, *session.dirty)):
        session.info["stage"] = "settlement"
    return session.info.get("stage")


def _shoot():
    os.kill(os.getpid(), signal.SIGKILL)


def work(folder, now, fuse):
    """Returns when all that is due at `now` is done, unless the fuse burns out first."""
    loop.STEP = loop.IDLE = loop.LONG_POLL = 0.05
    world = open_world(folder, lambda: now)
    # A failing account is left alone at a start until its next turn, which a frozen clock would never bring.
    with world.db.write() as session:
        session.execute(update(Account).values(poll_at=now))
    fuse.lay()
    with working(world):
        wait_until(lambda: has_nothing_to_do(world), "the worker to finish")
    work_until_idle(world)  # What a job that was under way has just made due.
    world.close()
