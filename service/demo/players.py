"""Has the scripted players write their lines, by real mail and on the board, as the clock reaches them."""

from collections.abc import Callable
from datetime import datetime, timedelta

from sqlalchemy import select

from service.demo.demo_game import DemoGame
from service.demo.mail_log import reply
from service.demo.messages import PlannedMessage, last_words, messages_of_phase
from service.play.core.transaction import GameTransaction
from service.play.flow.public_speech import may_say_last_words, take_last_words
from service.play.intake.pages import post_on_board, write_in_room
from service.play.intake.room import room_of
from service.store.models import Channel, Delivery, Letter, LetterKind, Message, PhaseStatus, Seat

A_LITTLE_LATE = timedelta(seconds=7)
LONGEST_WAIT_FOR_RECEIPT = timedelta(minutes=5)


class ScriptedPlayers:
    """`settle` returns once the worker has dealt with all that there is. Not for two threads at once."""

    def __init__(self, game: DemoGame, settle: Callable[[], None], *, riddles: bool = False) -> None:
        self._game = game
        self._settle = settle
        self._riddles = riddles
        self._unanswered = False
        self._phase_id = 0
        self._to_come: list[PlannedMessage] = []
        self._written: dict[str, PlannedMessage] = {}  # By Message-ID, or by the number of the post.

    def plan_behind(self, message: Message) -> PlannedMessage | None:
        return self._written.get(message.external_id or message.key)

    def play_until(self, moment: datetime) -> None:
        """Moves the clock to each line of the open phase that is due by then."""
        while due := self._next_due(moment):
            line, at = due
            if line.answers:
                self._catch_up()
            self.skip_to(at)
            self._perform(line)
            self._unanswered = True

    def finish_phase(self) -> None:
        """Everyone moves, and the deadline passes."""
        with self._game.world.look(self._game.game_id) as tx:
            closing_time = tx.cutoff(tx.phase) + tx.calendar.mail_lag
        self.play_until(closing_time)
        self.skip_to(closing_time)
        self._unanswered = False
        self._settle()

    def skip_to(self, moment: datetime) -> None:
        if moment - self._game.clock() > LONGEST_WAIT_FOR_RECEIPT:
            self._catch_up()
        if moment > self._game.clock():
            self._game.clock.skip_to(self._game.world, moment)

    def _catch_up(self) -> None:
        if self._unanswered:
            self._unanswered = False
            self._settle()

    def _next_due(self, moment: datetime) -> tuple[PlannedMessage, datetime] | None:
        with self._game.world.look(self._game.game_id) as tx:
            if not tx.running or tx.phase.status != PhaseStatus.OPEN or tx.clock_stopped(tx.phase):
                return None
            phase = tx.phase
            if phase.id != self._phase_id:
                self._phase_id, self._to_come = phase.id, self._plan(tx)
            if not self._to_come:
                return None
            at = phase.starts_at + (phase.deadline - phase.starts_at) * self._to_come[0].progress
            # Whole seconds, as mail is stamped: a board post must not overtake a letter sent after it.
            at = min(at, phase.deadline + A_LITTLE_LATE).replace(microsecond=0)
            return (self._to_come.pop(0), at) if at <= moment else None

    def _plan(self, tx: GameTransaction) -> list[PlannedMessage]:
        views = [
            view for view in map(tx.view, tx.game.seats) if view.seat in view.alive or tx.rules.allowed(view)
        ]
        riddle = self._riddles and tx.phase.kind == "night"
        script, seed = self._game.script, self._game.seed
        return [
            *last_words(script, tx.state.last_words, tx.phase.number),
            *messages_of_phase(tx.rules, script, views, seed, with_riddle=riddle),
        ]

    def _perform(self, line: PlannedMessage) -> None:
        world, game_id = self._game.world, self._game.game_id
        with (world.look if line.place == "mail" else world.change)(game_id) as tx:
            seat = tx.seat(line.seat)
            if line.place == "last_words" and may_say_last_words(tx, seat):
                take_last_words(tx, seat, line.text)
            if not (tx.plays(seat) or tx.rules.allowed(tx.view(seat))) or self._played_by_hand(tx, seat):
                return
            if line.place == "board" and not tx.thread().url:
                self._written[str(post_on_board(tx, seat, line.text).number)] = line
            elif line.place == "room" and room_of(tx, seat):
                write_in_room(tx, seat, line.text)
            elif line.place == "mail":
                self._send(tx, seat, line)

    def _send(self, tx: GameTransaction, seat: Seat, line: PlannedMessage) -> None:
        kind = LetterKind.QUESTION if line.answers else LetterKind.OPENING
        latest = select(Letter.token).where(
            Letter.seat_id == seat.id,
            Letter.phase_id == tx.phase.id,
            Letter.kind == kind,
            Letter.status == Delivery.SENT,
        )
        token = tx.session.scalar(latest.order_by(Letter.id.desc()).limit(1))
        character = self._game.script.character(seat.name)
        if ours := token and self._game.mail_log.find(character.email, token):
            message_id = f"<{len(self._written)}.{character.email}>"
            self._written[message_id] = line
            now = tx.now.astimezone(tx.calendar.zone)
            self._game.mail.post(character.email, reply(character, line.text, ours, message_id, now))

    def _played_by_hand(self, tx: GameTransaction, seat: Seat) -> bool:
        """The user has moved for this seat through its pages, and the script must not undo that."""
        own = select(Message).where(
            Message.phase_id == tx.phase.id,
            Message.seat_id == seat.id,
            Message.channel != Channel.MAIL,
            Message.orders.any(),
        )
        return any(self.plan_behind(message) is None for message in tx.session.scalars(own))
