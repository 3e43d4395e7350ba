"""A club whose mail goes through real servers, and the real worker to run it."""

import threading
import time
from contextlib import contextmanager
from datetime import timedelta
from types import SimpleNamespace

from sqlalchemy import select

from service.mail.imap import ImapInbox
from service.mail.smtp import SmtpSender
from service.play.delivery.letters import accounts_with_letters
from service.play.setup.mailbox import connect_mailbox
from service.store.models import Account, Channel, Delivery, Game, Message, Post, Status
from service.worker.loop import Worker
from tests.support.club import ACCOUNT, Club
from tests.support.dovecot import Dovecot
from tests.support.smtp import SmtpServer

PATIENCE = 120  # Seconds. Only a failing test waits this long.


def wait_until(condition, what="the condition"):
    give_up = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < give_up, f"waited in vain for {what}"
        time.sleep(0.05)
    return found


def sit_out(club, minutes, step=1):
    for _ in range(0, minutes, step):
        club.at(club.clock() + timedelta(minutes=step))


class RealMail:
    """The face of FakeMail, over Dovecot and an SMTP server."""

    def __init__(self, dovecot, smtp):
        self.arrivals = SimpleNamespace(append=lambda arrival: dovecot.deliver(arrival.raw, arrival.stamp))
        self._smtp, self._parsed = smtp, []

    @property
    def sent(self):
        for letter in self._smtp.letters[len(self._parsed) :]:
            message = letter.message
            self._parsed.append(
                SimpleNamespace(
                    to=letter.to,
                    subject=str(message["Subject"]),
                    message_id=str(message["Message-ID"]),
                    text=letter.text,
                )
            )
        return list(self._parsed)


class LiveClub(Club):
    def __init__(self, folder, dovecot, smtp, database_url=None):
        super().__init__(folder, mailbox=False, database_url=database_url)
        self.dovecot, self.smtp, self.mail = dovecot, smtp, RealMail(dovecot, smtp)
        self.world.connections.open_inbox, self.world.connections.open_sender = ImapInbox, SmtpSender
        self.connect()

    def connect(self, daily_limit=None):
        connect_mailbox(self.world, self.master_id, self.smtp.account(), daily_limit)

    @property
    def mailbox(self):
        with self.world.db.read() as session:
            return session.scalars(select(Account).where(Account.channel == Channel.MAIL)).one()


@contextmanager
def live_club(folder, kind=LiveClub, database_url=None):
    with Dovecot([ACCOUNT.address]) as dovecot, SmtpServer(dovecot) as smtp:
        club = kind(folder, dovecot, smtp, database_url)
        try:
            yield club
        finally:
            club.world.close()


@contextmanager
def working(world):
    worker = Worker(world)
    thread = threading.Thread(target=worker.run)
    thread.start()
    try:
        yield
    finally:
        worker.stop()
        thread.join()


def has_nothing_to_do(world):
    now = world.now()
    work = [
        select(Game.id).where(Game.wake_at <= now),
        select(Message.id).where(Message.status == Status.NEW),
        select(Post.id).where(Post.status == Delivery.PENDING),
        select(Account.id).where(Account.poll_at <= now),
    ]
    with world.db.read() as session:
        if any(session.scalar(query.limit(1)) for query in work) or accounts_with_letters(world):
            return False
        running = (game for game in session.scalars(select(Game)) if game.status == "running")
        return all(thread.poll_at > now for game in running for thread in game.threads)
