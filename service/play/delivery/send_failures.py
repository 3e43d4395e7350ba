"""What becomes of a letter, and of its account, when it could not be sent."""

from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.exc import OperationalError
from sqlalchemy.orm import Session

from service.failures import log_failure
from service.play.core.sources import contact_on, routes_to
from service.play.core.transaction import GameTransaction
from service.play.core.world import World
from service.play.intake.source_health import FAILURES_BEFORE_ALARM, LONGEST_PAUSE, back_off
from service.play.orders.excuses import excuse_if_never_told
from service.play.outgoing.alarms import account_topic, raise_alarm
from service.private_channel import ChannelError, ChannelFault
from service.store.database import lock_game
from service.store.models import Account, Delivery, Letter

DEFERRALS = 12  # With the back-off, about an hour.
UNCLEAR_TRIES = 2
SETTLE_TIME = timedelta(minutes=1)  # Before a letter that may have gone, or was suspected, is tried again.
SUSPICIONS_OF_A_BLOCK = 3  # Different letters in a row. Yandex words a block as it does one letter's verdict.


def note_failure(world: World, account_id: int, tried: Letter, error: ChannelError) -> None:
    with world.db.write() as session:
        now = world.now()
        if tried.game_id:
            lock_game(session, tried.game_id).wake_at = now
        account, letter = session.get_one(Account, account_id), session.get_one(Letter, tried.id)
        if error.fault != ChannelFault.UNCLEAR:
            letter.tried_at = tried.tried_at  # This try surely did not get through.
        if error.fault == ChannelFault.TOO_FAST:
            account.send_at = now + (error.retry_after or back_off(1))
        elif error.fault in (ChannelFault.OUTAGE, ChannelFault.NEEDS_MASTER):
            _note_outage(session, now, account, error)
        elif letter.status == Delivery.PENDING and not _deserves_another_try(
            session, now, account, letter, error
        ):
            _give_up(session, now, account, letter, error)


def put_off(world: World, letter_id: int) -> None:
    with world.db.write() as session:
        session.get_one(Letter, letter_id).send_at = world.now() + LONGEST_PAUSE


def send_another_way(world: World, letter_id: int) -> None:
    with world.db.write() as session:
        letter, now = session.get_one(Letter, letter_id), world.now()
        if letter.seat and letter.status == Delivery.PENDING:
            lock_game(session, letter.seat.game_id).wake_at = now
            letter.route(next(iter(routes_to(letter.seat, now)), None), now)


def _note_outage(session: Session, now: datetime, account: Account, error: ChannelError) -> None:
    passing = error.fault == ChannelFault.OUTAGE
    account.send_failures += 1
    account.send_at = now + back_off(
        account.send_failures, error.retry_after or (None if passing else LONGEST_PAUSE)
    )
    if passing and account.send_failures < FAILURES_BEFORE_ALARM:
        return
    raise_alarm(
        session,
        now,
        account.master,
        account_topic(account, "send"),
        "cannot_send",
        account=account,
        why=error.why,
    )
    unsent = select(Letter).where(Letter.status == Delivery.PENDING, Letter.account_id == account.id)
    for letter in session.scalars(unsent.where(Letter.seat_id.is_not(None))).all():
        routes = routes_to(letter.seat, now) if letter.seat else []
        if routes and not routes[0].send_failures:
            letter.route(routes[0], now)


def _deserves_another_try(
    session: Session, now: datetime, account: Account, letter: Letter, error: ChannelError
) -> bool:
    letter.attempts += 1
    if error.fault == ChannelFault.DEFERRED:
        letter.send_at = now + back_off(letter.attempts, error.retry_after)
        return letter.attempts < DEFERRALS
    letter.send_at = now + SETTLE_TIME
    if error.fault == ChannelFault.UNCLEAR:
        letter.tried_at = letter.tried_at or now
        return letter.attempts < UNCLEAR_TRIES
    if error.fault != ChannelFault.SUSPECTED or letter.attempts > 1:
        return False
    account.suspicions += 1
    # Only once until a letter has gone: what is refused after the pause is refused for its content.
    if account.suspicions == SUSPICIONS_OF_A_BLOCK:
        _note_outage(session, now, account, error)
    return True


def _give_up(session: Session, now: datetime, account: Account, letter: Letter, error: ChannelError) -> None:
    unclear = error.fault == ChannelFault.UNCLEAR
    letter.status, letter.sent_at = (Delivery.SENT, now) if unclear else (Delivery.FAILED, None)
    if not (seat := letter.seat):
        return
    contact = contact_on(seat, account)
    if contact and error.fault == ChannelFault.CONTACT_CLOSED:
        contact.closed_at = now
    others = [
        route for route in routes_to(seat, now) if route.id not in (account.id, *(letter.refused_by or ()))
    ]
    if others:
        letter.refused_by = [*(letter.refused_by or ()), account.id]
        letter.route(others[0], now)
        return
    code = "unconfirmed" if unclear else "undelivered"
    raise_alarm(session, now, seat.game, f"unreachable-{seat.id}", code, name=seat.name, why=error.why)
    try:
        excuse_if_never_told(GameTransaction(session, seat.game, now), letter)
    except OperationalError:
        raise
    except Exception as failure:  # A broken game's letter must not stay at the head of the queue.
        log_failure(f"game {seat.game_id}", failure)
