"""Publishes the round's outcome, and ends the game when there is a winner."""

from collections.abc import Collection

from sqlalchemy import update

from engine.state import State
from service.play.core.transaction import GameTransaction, phase_title
from service.play.flow.deadlines import planned_start_after
from service.play.flow.forecast import Forecast, ending
from service.play.flow.phases import add_phase, admit_waiting_orders, cause_of
from service.play.flow.tally import INTERIM
from service.play.orders.held import open_doubts
from service.play.orders.ledger import orders_of
from service.play.orders.timing import is_early
from service.play.outgoing import outbox
from service.play.outgoing.alarms import clear_alarm, open_alarms
from service.store.json_columns import dump_acts
from service.store.models import GameStatus, LetterKind, Message, Outcome, PhaseStatus, Status
from service.texts.render import phrase, render


def publish(tx: GameTransaction, forecast: Forecast) -> None:
    """The outcome, its letters and its post are stored together; delivery follows."""
    phase, state = tx.phase, forecast.state
    post, letters = forecast.post, forecast.letters
    autopilot, early = phase.confirmed != forecast.fingerprint, tx.now < tx.due(phase)
    ahead = [message for message in open_doubts(tx) if is_early(tx, message)]
    ahead = [m for m in (*ahead, *(row.message for row in orders_of(tx, None))) if m.phase in tx.round]
    cause = f"{cause_of(tx, phase)}/outcome-{len(phase.outcomes)}"
    phase.outcomes.append(
        Outcome(
            orders=[[sent.sender, *sent.order.as_list()] for sent in forecast.orders],
            acts=dump_acts(forecast.acts),
            events=forecast.events,
            state=tx.rules.dump(state),
            published_at=tx.now,
        )
    )
    for settled in tx.round:
        settled.status = PhaseStatus.SETTLED
    unread = (Message.game_id == tx.game.id, Message.status == Status.CLEAR)
    tx.session.execute(update(Message).where(*unread).values(status=Status.CONFIRMED))
    clear_alarm(tx.session, tx.now, tx.game, "overdue")
    tx.log("published", phase=phase_title(phase), autopilot=autopilot, early=early)

    going_on = state.winner is None
    if going_on:
        deadline = tx.calendar.next_deadline(state.phase.kind, tx.now, planned_start_after(tx, phase))
        # Mail is stamped in whole seconds, so an answer may carry the very second of this post.
        opened = add_phase(tx, state, tx.now.replace(microsecond=0), deadline)
        for message in ahead:  # They were sent for this phase, and stay open to review in it.
            message.phase = opened
    outbox.drop_posts(tx, INTERIM)
    outbox.post(tx, "outcome", post, cause=cause, opens_phase=going_on)
    topic = phrase("mail/topics", "outcome", phase=phase_title(phase))
    for name, text in letters.items():
        opens = forecast.invites(name)
        kind = LetterKind.OPENING if opens else LetterKind.RESULT
        outbox.write(tx, tx.seat(name), kind, text, cause=cause, topic=topic, opens_phase=opens)
    if going_on:
        admit_waiting_orders(tx)
    else:
        finish(tx, state, cause, told=set(letters))


def finish(tx: GameTransaction, state: State, cause: str | None = None, told: Collection[str] = ()) -> None:
    tx.game.status, tx.game.paused_at = GameStatus.FINISHED, None
    for alarm in open_alarms(tx.session, tx.game):
        if alarm.game_id and not alarm.topic.startswith("post-"):
            clear_alarm(tx.session, tx.now, tx.game, alarm.topic)
    facts = ending(tx, state)
    html = render("forum/ending.html", url=f"{tx.url}/g/{tx.game.slug}", **facts)
    outbox.post(tx, "ending", html, cause=cause)
    topic = phrase("mail/topics", "ending")
    for seat in tx.game.seats:
        if seat.name not in told:
            outbox.write(
                tx, seat, LetterKind.RESULT, render("mail/ending.j2", **facts), cause=cause, topic=topic
            )
