"""Plays a whole game through the use cases with random messages, acts, outages and restarts."""

import random
from contextlib import suppress
from datetime import timedelta

from sqlalchemy import func, select

from engine.orders import REMOVE, REVIVE, Act, Order
from engine.rules import SetupError
from parsers.markup import read_markup
from parsers.reading import Context
from service.mail.ports import MailError, MailFault
from service.play.core.calendar import Calendar
from service.play.core.errors import PlayError
from service.play.flow.forecast import forecast
from service.play.intake.downtime import report_pages
from service.play.intake.pages import send_order
from service.play.master import morning, players, review, timekeeping
from service.play.master.dry_run import NotAgreedError, done_if_agreed
from service.play.master.intervene import intervene
from service.play.master.take_back import take_back
from service.play.orders.held import blockers, messages
from service.play.setup.settings import change_calendar
from service.store.json_columns import load_reading
from service.store.models import Letter, Outcome, Post, Status
from service.web.app import create_app
from service.wiring import open_world
from tests.service.play.witness import SentMove, Witness
from tests.support.browser import words
from tests.support.club import LOGIN, address_of

SECOND, MINUTE = timedelta(seconds=1), timedelta(minutes=1)
SPANS = [SECOND * 20, MINUTE * 2, MINUTE * 7, MINUTE * 40, MINUTE * 200]
TALK = ["Всем привет!", "Надо подумать", "Спасибо", "Как дела?", "да", "нет", "счёт"]


class RandomGame:
    def __init__(self, club, game, seed):
        self.club, self.game, self.random = club, game, random.Random(seed)
        self.witness = Witness(game)
        self.trace = []
        self._visitor = create_app(club.world).test_client()
        report_pages(club.world, was_down=False)

    def play(self, steps):
        weights = {
            self.several_move: 14,
            self.muddle: 7,
            self.forge: 3,
            self.wait: 6,
            self.wait_for_deadline: 14,
            self.review_one: 4,
            self.confirm: 14,
            self.keep_time: 7,
            self.rule: 4,
            self.take_back: 1,
            self.outage: 5,
            self.restart: 1,
        }
        for _ in range(steps):
            if not self.game.see(lambda tx: tx.running):
                break
            (step,) = self.random.choices(list(weights), list(weights.values()))
            self.trace.append(f"{self.club.clock():%d %H:%M:%S %Z} {self.game.phase} {step.__name__}")
            step()
            self.witness.check_outcomes()
            assert "broken" not in self.club.alarms()

    # Players

    def several_move(self):
        movers = self.game.see(lambda tx: [seat.name for seat in tx.movers])
        for name in self.random.sample(movers, self.random.randint(1, len(movers))):
            self.move(name)

    def move(self, name):
        if not (chosen := self.game.see(lambda tx: self._choose_order(tx, name))):
            return
        action, text, phase, may_post = chosen
        way = self.random.choice(["mail", "page", *(["board"] * 2 if may_post else [])])
        stamp = self.club.clock().replace(microsecond=0)
        if self._send(name, text, way, secret=not action.slot.ballot):
            self.witness.moves.append(SentMove(name, action.slot.key, phase, stamp, not action.withdraws))

    def muddle(self):
        """Talk, or an order that names two players."""
        name, first, second = (self.random.choice(self.game.alive) for _ in range(3))
        actions = self.game.see(lambda tx: self._phrases(tx, name))
        ballot, verb = self.random.choice(actions)
        if self.random.random() < 0.5:
            self._send(
                name, f"{verb}: {first} или {second}", self.random.choice(["mail", "page"]), not ballot
            )
            self.witness.overruled |= {name} if first == second else set()
        else:
            text = self.random.choice(TALK)
            answers = text in ("да", "нет")  # It may settle a question about a vote.
            self._send(name, text, self.random.choice(["mail", "page", "board"]), secret=not answers)
            self.witness.overruled |= {name} if answers else set()

    def forge(self):
        name, target = self.random.choice(self.game.alive), self.random.choice(self.game.alive)
        _, verb = self.random.choice(self.game.see(lambda tx: self._phrases(tx, name)))
        self._unseen(lambda: self.club.deliver(address_of(name), f"{verb}: {target}"))

    def _phrases(self, tx, name):
        actions = tx.rules.repertoire(tx.state.cards[name])
        return [(a.slot.ballot, tx.narrator.action(a.key)) for a in actions if a.params and not a.free_text]

    def _choose_order(self, tx, name):
        if not tx.running:
            return None
        view = tx.view(tx.seat(name))
        actions = [a for a in tx.rules.allowed(view) if a.params or self.random.random() < 0.1]
        for action in self.random.sample(actions, len(actions)):
            args = tuple(self.random.choice(param.choices or view.alive) for param in action.params)
            order, text = Order(action.key, args), f"{tx.narrator.action(action.key)}: {', '.join(args)}"
            context = Context(name, view.card, view.phase.kind, private=True)
            reading = tx.reader.read(read_markup(text.rstrip(": "), "plain"), context)
            clear = reading.status == "clear" and reading.explicit and reading.orders == (order,)
            if clear and not tx.rules.refusal(view, order):
                phase = (view.phase.kind, view.phase.number)
                return action, text.rstrip(": "), phase, action.slot.ballot
        return None

    def _send(self, name, text, way, secret):
        self.trace.append(f"    {name} by {way}: {text}")
        code = self.game.see(lambda tx: tx.seat(name).code)

        def send():
            if way == "mail":
                self.club.deliver(address_of(name), text, subject=f"Re: #{code}")
            elif way == "page":
                self.game.do(lambda tx: send_order(tx, tx.seat(name), text))
            else:
                self.game.post(name, text)

        try:
            self._unseen(send) if secret and way != "board" else send()
        except PlayError:
            return False
        return True

    def _unseen(self, send):
        """Between outcomes, the public pages depend on no private message but a proved vote."""
        self.club.work()
        before, outcomes = self._public_pages(), self._count(Outcome)
        send()
        by_design = self.game.see(lambda tx: tx.options.close_when_all_moved)
        if outcomes == self._count(Outcome) and not by_design:
            assert self._public_pages() == before

    def _public_pages(self):
        slug = self.game.see(lambda tx: tx.game.slug)
        return [words(self._visitor.get(f"/g/{slug}{path}")) for path in ("", "/votes")]

    # Time

    def wait(self):
        self._pass_until(self.club.clock() + self.random.choice(SPANS))

    def wait_for_deadline(self):
        def next_moment(tx):
            return tx.phase.deadline if tx.phase.status == "open" else tx.due(tx.phase)

        near = self.random.choice(
            [-MINUTE * 3, -SECOND * 8, 0 * SECOND, SECOND, SECOND * 35, MINUTE, MINUTE * 4]
        )
        self._pass_until(self.game.see(next_moment) + near)

    def _pass_until(self, moment):
        """Stops wherever the worker has something to do, as real time would."""
        moment = max(moment, self.club.clock() + SECOND)
        while self.club.clock() < moment:
            wake_at = self.game.see(lambda tx: tx.game.wake_at) or moment
            # A game that waits for a source looks again and again.
            step = max(SECOND, (moment - self.club.clock()) / 12)
            self.club.at(min(moment, max(wake_at, self.club.clock() + step)).replace(microsecond=0))
            self.witness.check_outcomes()

    def outage(self):
        span = self.random.choice(SPANS)
        if self.random.random() < 0.7:  # It covers the deadline.
            span = self.random.choice(SPANS[:3])
            self._pass_until(self.game.deadline - span)
        kind, start = self.random.choice(["service", "imap", "smtp"]), self.club.clock()
        end = start + span + SECOND * 5
        self.trace.append(f"    {kind} down from {start} until {end}")
        if kind == "service":
            self.club.clock.jump_to(end)
            self.witness.outages.append((start, end))
            self.restart()
            return
        error = MailError(MailFault.UNREACHABLE, kind)
        if kind == "imap":
            self.club.mail.fetch_error = error
            self.witness.outages.append((start, end))
        else:
            self.club.mail.send_error = lambda letter: error
        self.club.work()
        self.several_move()
        self._pass_until(end)
        self.club.mail.fetch_error, self.club.mail.send_error = None, lambda letter: None
        self._pass_until(end + MINUTE * 11)  # The longest pause between tries.

    def restart(self):
        old = self.club.world
        old.close()
        self.club.world = open_world(old.data_dir, self.club.clock)
        for opener in (name for name in vars(old.connections) if name in ("open_inbox", "open_sender")):
            setattr(self.club.world.connections, opener, getattr(old.connections, opener))
        self._visitor = create_app(self.club.world).test_client()
        report_pages(self.club.world, was_down=True)
        self.club.work()

    # The master

    def review_one(self):
        if held := self.game.see(lambda tx: [message.id for message in messages(tx, Status.HELD)]):
            self._review(self.random.choice(held))

    def _review(self, message_id):
        choice = self.random.choice(["accept", "reject", "dismiss"])

        def decide(tx):
            message = review.find_message(tx, message_id)
            reading = load_reading(message.reading)
            orders = reading.orders or next(iter(reading.candidates), ())
            if choice == "accept" and orders:
                self.witness.overruled.add(message.seat and message.seat.name)
                review.accept(tx, message, orders)
            else:
                (review.reject if choice == "reject" else review.dismiss)(tx, message)

        self.act(f"{choice} {message_id}", decide)

    def confirm(self):
        if self.game.see(lambda tx: tx.game.paused_at):
            self.act("resume", timekeeping.resume)
        if self.game.phase[2] != "closed":
            return
        for message_id in self.game.see(lambda tx: [message.id for message in blockers(tx)]):
            self._review(message_id)
        if self.game.phase[2] != "closed":
            return
        for question in self.game.see(lambda tx: [asked.question for asked in forecast(tx).undecided]):
            self.act("decide", lambda tx, question=question: morning.decide(tx, question, "Ничего не вышло"))
        post, letters, seen = self.game.see(
            lambda tx: ((it := forecast(tx)).post, it.letters, it.fingerprint)
        )
        with suppress(PlayError), self.club.world.change(self.game.id, LOGIN) as tx:
            morning.confirm(tx, seen)
            self.witness.previewed = (post, letters)
        if self.random.random() < 0.3:
            self.act("publish", lambda tx: morning.publish_now(tx, seen))
        self.club.work()

    def keep_time(self):
        span = self.random.choice(SPANS)
        later = self.random.choice([self.club.clock(), max(self.club.clock(), self.game.deadline)]) + span
        calendar = Calendar(review=self.random.choice(SPANS), night=self.random.choice(["2h", "12h"]))
        self.witness.calendars.append(calendar)
        acts = {
            f"extend to {later}": lambda tx: timekeeping.extend(tx, later),
            "pause": timekeeping.pause,
            "close early": timekeeping.close_early,
            "close early and move on": lambda tx: timekeeping.close_early(tx, keep_schedule=False),
            f"review {calendar.review}, night {calendar.night}": lambda tx: change_calendar(tx, calendar),
        }
        self.act(*self.random.choice(list(acts.items())))

    def rule(self):
        name = self.random.choice(self.game.see(lambda tx: list(tx.state.cards)))
        act = Act(REMOVE if name in self.game.alive else REVIVE, name)
        acts = {
            f"intervene {act}": lambda tx: intervene(tx, act),
            f"overrule {act}": lambda tx: morning.overrule(tx, act),
            "story": lambda tx: morning.set_story(tx, f"Рассказ {len(self.trace)}"),
            f"replace {name}": lambda tx: self._replace(tx, name),
        }
        self.act(*self.random.choice(list(acts.items())))

    def _replace(self, tx, name):
        players.replace_player(tx, tx.seat(name), address_of(name))
        self.witness.seated_at[name] = tx.now

    def take_back(self):
        self.act("take back", take_back)

    def act(self, name, use_case):
        """As the console does it. What he is shown is what is then done, and showing does nothing."""
        self.trace.append(f"    {name}")
        self.club.work()
        self.witness.check_outcomes()
        letters, posts = self._count(Letter), self._count(Post)
        try:
            with self.club.world.change(self.game.id, LOGIN) as tx, done_if_agreed(tx, None):
                use_case(tx)
        except NotAgreedError as unagreed:
            shown = unagreed
        except (PlayError, SetupError) as refusal:
            self.trace.append(f"      refused: {refusal}")
            return
        assert (self._count(Letter), self._count(Post)) == (letters, posts)
        with self.club.world.change(self.game.id, LOGIN) as tx, done_if_agreed(tx, shown.fingerprint):
            use_case(tx)
        self.club.work()

    def _count(self, model):
        return self.game.see(lambda tx: tx.session.scalar(select(func.count(model.id))))
