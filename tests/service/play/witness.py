"""Keeps its own record of what players sent and what the master saw, and checks each outcome against it."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import select

from engine.orders import EXCUSE, Act, Order, Sent
from service.play.core.calendar import Calendar
from service.store.json_columns import load_acts
from service.store.models import Letter, LetterKind, Outcome, Post

DELIVERY = timedelta(seconds=30)  # Of the minimum time, this much may go on sending.


@dataclass(frozen=True)
class SentMove:
    """A clear and proved order, as its sender knows it."""

    seat: str
    slot: str
    phase: tuple[str, int]
    stamp: datetime
    fills: bool


class Witness:
    def __init__(self, game):
        self.game = game
        self.moves = []
        self.overruled = set()  # Seats whose orders an answer or the master may have changed in this round.
        self.seated_at = {}
        self.outages = []
        self.calendars = [Calendar()]  # Every one that the game has had.
        self.previewed = None
        self.checked_outcomes = 0

    def check_outcomes(self):
        with self.game.club.world.look(self.game.id) as tx:
            fresh = tx.session.scalars(select(Outcome).where(Outcome.id > self.checked_outcomes)).all()
            for outcome in fresh:
                phase = next(phase for phase in tx.game.all_phases if outcome in phase.outcomes)
                self._check_punishments(tx, phase, outcome)
                self._check_as_previewed(tx, outcome)
                self.checked_outcomes, self.previewed = outcome.id, None
                self.overruled.clear()

    def _check_as_previewed(self, tx, outcome):
        if tx.options.autopilot:
            return
        assert self.previewed, "an outcome went out unconfirmed"
        post, letters = self.previewed
        last_post = select(Post.html).where(Post.kind == "outcome").order_by(Post.id.desc())
        assert tx.session.scalars(last_post).first() == post
        of_outcome = Letter.kind.in_((LetterKind.OPENING, LetterKind.RESULT))
        written = tx.session.scalars(
            select(Letter).where(of_outcome, Letter.created_at == outcome.published_at)
        )
        assert letters.items() <= {(letter.seat.name, letter.text) for letter in written}

    def _check_punishments(self, tx, phase, outcome):
        """A player was punished if an excuse would have changed the outcome."""
        phases = tx.game.phases[: tx.game.phases.index(phase) + 1]
        start = max((at + 1 for at, earlier in enumerate(phases[:-1]) if earlier.outcome), default=0)
        state, acts = tx.load(phase.state), load_acts(outcome.acts)
        # A lapse that was published before a substitute came is his predecessor's, even after a take-back.
        seated_at = {name: at for name, at in self.seated_at.items() if at < phase.outcomes[0].published_at}
        orders = [Sent(sender, Order.from_list(parts)) for sender, *parts in outcome.orders]

        def result(*more):
            return known(tx.rules.resolve(state, orders, [*acts, *more], tx.game.seed + len(phases)).state)

        def known(after):
            return [tx.rules.view(after, name) for name in after.cards]

        assert result() == known(tx.load(outcome.state))
        for played in phases[start:]:
            for name in state.alive:
                for debt in tx.rules.owed(tx.rules.view(tx.load(played.state), name), ()):
                    if debt.mandatory and result(Act(EXCUSE, name, debt.slot.key)) != result():
                        self._check_deserved(tx, played, name, debt.slot.key, seated_at.get(name))

    def _check_deserved(self, tx, phase, name, slot, seated_at):
        what = f"{name} is punished for {slot} in {phase.kind} {phase.number}, due {phase.deadline}"
        own = [m for m in self.moves if (m.seat, m.slot, m.phase) == (name, slot, (phase.kind, phase.number))]
        in_time = [move for move in own if move.stamp < tx.cutoff(phase)]
        assert name in self.overruled or not (in_time and in_time[-1].fills), f"{what}, but moved in time"

        opening = (Letter.phase_id == phase.id, Letter.opens_phase, Letter.seat_id == tx.seat(name).id)
        told_at = tx.session.scalar(select(Letter.sent_at).where(*opening))
        assert told_at, f"{what}, but was never told of it"
        had = phase.deadline - max(told_at, seated_at or told_at)
        assert had >= min(calendar.minimum(phase.kind) for calendar in self.calendars) - DELIVERY, (
            f"{what}, but had only {had}"
        )
        assert not any(start < phase.deadline <= end for start, end in self.outages), f"{what} in an outage"
