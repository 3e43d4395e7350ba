"""A whole installation on a frozen clock, and games in it that a test can play in a few lines."""

import shutil
import tempfile
from datetime import datetime, time, timedelta
from email import policy
from email.message import EmailMessage
from email.utils import make_msgid
from functools import cache
from pathlib import Path
from zoneinfo import ZoneInfo

from sqlalchemy import select
from werkzeug.security import generate_password_hash

from engine.state import Card
from service.demo.clock import MovableClock
from service.mail.ports import MailAccount, Server
from service.play.core.calendar import Calendar
from service.play.core.options import Options
from service.play.flow.forecast import forecast
from service.play.intake.pages import post_on_board
from service.play.master import morning
from service.play.orders import ledger
from service.play.orders.held import messages
from service.play.setup.create import Plan, Player, create_game
from service.play.setup.mailbox import connect_mailbox
from service.play.setup.masters import add_master
from service.play.setup.start import start_game
from service.private_channel import Arrival
from service.store.models import Alarm, BoardPost, Message, Status
from service.wiring import open_world
from service.worker.jobs import work_until_idle
from tests.support.fake_mail import FakeMail
from tests.support.snapshots import played_once

MOSCOW = ZoneInfo("Europe/Moscow")
MONDAY = datetime(2025, 3, 10, 8, 0, tzinfo=MOSCOW)  # In the past: Dovecot refuses stamps from the future.
LOGIN, PASSWORD, MASTER_EMAIL = "master", "correct horse", "olivka@example.org"
ACCOUNT = MailAccount(
    "host@example.org", "host", "secret", Server("127.0.0.1", 993), Server("127.0.0.1", 465)
)

# Only the Spy's order is mandatory, so a test need not send the rest.
TABLE = {
    "Юля": Card("town", "spy"),
    "Олег": Card("town", "armored"),
    "Инна": Card("town", "judge"),
    "Паша": Card("town", "pickpocket"),
    "Катя": Card("town", "mamluk"),
    "Дима": Card("mafia", "advocate"),
    "Лена": Card("mafia", "avenger"),
}
# The generated rules name every role, and tests look for the names of roles in public text.
BRIEF_RULES = {"rules_text": "Правила обычные."}


@cache
def _fresh_folder():
    """Migrating and hashing a password take longer than most tests, so they are done once."""
    keeper = tempfile.TemporaryDirectory()
    world = open_world(Path(keeper.name))
    with world.db.write() as session:
        master = add_master(session, LOGIN, PASSWORD, MASTER_EMAIL)
        # Hundreds of tests log in as him. Every other master keeps the product's own slow hash.
        master.password_hash = generate_password_hash(PASSWORD, "scrypt:256:8:1")
    world.close()
    return keeper


class Club:
    def __init__(self, folder, *, mailbox=True, database_url=None):
        self.clock = MovableClock(MONDAY)
        self.mail = FakeMail()
        if database_url is None:
            shutil.copytree(_fresh_folder().name, folder, dirs_exist_ok=True)
        self.world = open_world(folder, self.clock, database_url)
        if database_url:
            with self.world.db.write() as session:
                add_master(session, LOGIN, PASSWORD, MASTER_EMAIL)
        self.world.connections.open_inbox = self.world.connections.open_sender = lambda account: self.mail
        self.master_id = 1
        if mailbox:
            played_once(self, lambda: connect_mailbox(self.world, self.master_id, ACCOUNT))

    def new_game(self, cards=TABLE, *, ruleset="century", title="Осенняя игра", start=True, **given):
        """`given` may hold `calendar`, `options` and the ruleset's own settings, each as a dict."""
        calendar, options = (
            Calendar(**given.pop("calendar", {})),
            Options(**BRIEF_RULES | given.pop("options", {})),
        )
        players = [Player(name, address_of(name), card=card) for name, card in cards.items()]
        game = ClubGame(
            self,
            create_game(
                self.world, self.master_id, Plan(title, ruleset, players, given, calendar, options), 1
            ),
        )
        if start:
            game.do(start_game)
        return game

    def work(self):
        work_until_idle(self.world)

    def at(self, when, *, work=True):
        """Moves to a moment, or to the next "HH:MM[:SS]" in Moscow."""
        self.clock.skip_to(self.world, self.moment(when))
        if work:
            self.work()

    def moment(self, when):
        if not isinstance(when, str):
            return when
        now = self.clock().astimezone(MOSCOW)
        moment = datetime.combine(now.date(), time.fromisoformat(when), MOSCOW)
        return moment if moment >= now else moment + timedelta(days=1)

    def deliver(self, sender, text, *, subject="", reply_to=None, stamp=None, headers=None, work=True):
        """A letter to the master's mailbox. `reply_to` is a letter of ours."""
        letter = EmailMessage(policy.SMTP)
        letter["From"], letter["To"], letter["Message-ID"] = (
            sender,
            ACCOUNT.address,
            make_msgid(domain="example.com"),
        )
        letter["Subject"] = f"Re: {reply_to.subject}" if reply_to and not subject else subject
        if reply_to:
            letter["In-Reply-To"] = letter["References"] = reply_to.message_id
            text += "\n\n" + "".join(f"> {line}\n" for line in reply_to.text.splitlines())
        for name, value in (headers or {}).items():
            letter[name] = value
        letter.set_content(text)
        self.receive(letter.as_bytes(), stamp or self.clock().replace(microsecond=0))
        if work:
            self.work()

    def receive(self, raw, stamp):
        self.mail.arrivals.append(Arrival(raw, stamp))

    def letters_to(self, address):
        return [letter for letter in self.mail.sent if letter.to == address]

    def alarms(self):
        with self.world.db.read() as session:
            return {
                alarm.topic: alarm.text
                for alarm in session.scalars(select(Alarm).where(Alarm.cleared_at.is_(None)))
            }


def address_of(name):
    return f"{name.encode().hex()}@example.com"


class ClubGame:
    def __init__(self, club, game_id):
        self.club, self.id = club, game_id

    def do(self, use_case, *args, **kwargs):
        """Runs `use_case(tx, ...)` as the master, and then the worker."""
        with self.club.world.change(self.id, actor=LOGIN) as tx:
            result = use_case(tx, *args, **kwargs)
        self.club.work()
        return result

    def see(self, query):
        with self.club.world.look(self.id) as tx:
            return query(tx)

    def letters(self, name):
        title = self.see(lambda tx: tx.game.title)
        return [letter for letter in self.club.letters_to(address_of(name)) if f"[{title}]" in letter.subject]

    def last_letter(self, name):
        return self.letters(name)[-1].text

    def reply(self, name, text, *, to=None, **how):
        """The player answers our latest letter, or the one given."""
        self.club.deliver(address_of(name), text, reply_to=to or self.letters(name)[-1], **how)

    def post(self, name, text, *, work=True):
        with self.club.world.change(self.id) as tx:
            post_on_board(tx, tx.seat(name), text)
        if work:
            self.club.work()

    def all_vote(self, candidate, *, but=()):
        """The candidate himself votes for the first of the others."""
        alive = self.alive
        for name in alive:
            if name not in but:
                self.post(
                    name, candidate if name != candidate else next(n for n in alive if n != name), work=False
                )
        self.club.work()

    def close_phase(self):
        self.club.at(self.see(lambda tx: tx.cutoff(tx.phase) + tx.calendar.mail_lag))

    def confirm(self):
        self.do(lambda tx: morning.confirm(tx, forecast(tx).fingerprint))

    def finish_round(self):
        """Lets the deadlines pass, confirms the outcome and waits for it."""
        while not self.see(lambda tx: tx.settles(tx.phase) and tx.phase.status == "closed"):
            phase = self.phase
            self.close_phase()
            assert self.phase != phase, "the phase did not close"
        due = self.see(lambda tx: tx.due(tx.phase))
        self.confirm()
        self.club.at(max(due, self.club.clock()))

    @property
    def phase(self):
        return self.see(lambda tx: (tx.phase.kind, tx.phase.number, str(tx.phase.status)))

    @property
    def deadline(self):
        return self.see(lambda tx: tx.phase.deadline)

    @property
    def alive(self):
        return self.see(lambda tx: tx.state.alive)

    @property
    def standing(self):
        """The round's standing orders, as sorted lists that begin with the sender."""

        def orders(tx):
            books = [ledger.ledger(tx, phase) for phase in tx.round]
            return sorted(
                [sent.sender, *sent.order.as_list()] for book in books for sent in book.standing.orders
            )

        return self.see(orders)

    @property
    def held(self):
        """{message id: reason} for all that awaits the master."""
        return self.see(lambda tx: {message.id: str(message.reason) for message in messages(tx, Status.HELD)})

    def on_message(self, message_id, use_case, *args):
        return self.do(lambda tx: use_case(tx, tx.session.get_one(Message, message_id), *args))

    @property
    def posts(self):
        """Our own posts on the built-in board."""
        ours = select(BoardPost.body).where(BoardPost.game_id == self.id, BoardPost.seat_id.is_(None))
        return self.see(lambda tx: list(tx.session.scalars(ours.order_by(BoardPost.id))))
