"""Connects, changes and disconnects a master's accounts, and tells the games that they serve."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from datetime import datetime
from typing import Any
from urllib.parse import urlsplit

from sqlalchemy import select, update
from sqlalchemy.exc import OperationalError
from sqlalchemy.orm import Session

from service.failures import log_failure
from service.play.core.errors import PlayError
from service.play.core.sources import contact_on
from service.play.core.transaction import GameTransaction
from service.play.core.world import World
from service.play.orders.excuses import excuse_phase
from service.play.outgoing import contacts, outbox
from service.play.outgoing.alarms import account_topic, clear_alarm
from service.play.setup.addresses import keep_unseated_everywhere
from service.private_channel import Credentials
from service.store.database import lock_game
from service.store.models import Account, Channel, Contact, Delivery, Game, GameStatus, Letter, Master

# Encloses the change to the games, and raises to undo it.
Consent = Callable[[Sequence[GameTransaction]], AbstractContextManager[object]]


def connect_account(
    world: World,
    master_id: int,
    channel: Channel,
    credentials: Credentials,
    *,
    can_send: bool = True,
    daily_limit: int | None = None,
    consent: Consent = nullcontext,
) -> int:
    """A master has one mailbox, one bot and one member of each forum. It does not try the account."""
    with world.db.write() as session, _changing(world, session, master_id, consent) as games:
        master, now = session.get_one(Master, master_id), world.now()
        _refuse_if_taken(session, master, channel, credentials)
        same_place = (
            a
            for a in master.all_accounts
            if _place(a.channel, a.settings) == _place(channel, credentials.settings)
        )
        account = next(same_place, None) or Account(channel=channel, active=False)
        is_new = not account.active or account.address != credentials.address
        if account.active and is_new:
            _leave(session, games, account, successor=credentials.address)
        if is_new:
            account.cursor, account.connected_at, account.read_through = {}, now.replace(microsecond=0), None
        account.address, account.settings = credentials.address, dict(credentials.settings)
        account.sealed_password = credentials.password and world.vault.seal(credentials.password)
        account.sealed_api_key = credentials.api_key and world.vault.seal(credentials.api_key)
        account.active, account.can_send, account.daily_limit = True, can_send, daily_limit
        account.poll_at, account.send_at = now, None
        if account not in master.all_accounts:
            master.all_accounts.append(account)
        keep_unseated_everywhere(session, master)
        session.flush()
        for tx in games:
            for seat in tx.game.seats:
                contacts.keep_invited(tx, seat)
                contacts.reroute_letters(tx, seat)
                if is_new:
                    contacts.catch_up(tx, seat, account)
        return account.id


def disconnect_account(world: World, account_id: int, consent: Consent = nullcontext) -> None:
    """Its password is forgotten. Messages that were not fetched stay unread."""
    with world.db.write() as session:
        account, now = session.get_one(Account, account_id), world.now()
        if not account.active:
            return
        with _changing(world, session, account.master_id, consent) as games:
            _leave(session, games, account, successor=None)
            _forget(session, now, account)
            for tx in games:
                for seat in tx.game.seats:
                    contacts.reroute_letters(tx, seat)
        unsent = update(Letter).where(Letter.status == Delivery.PENDING, Letter.account_id == account.id)
        session.execute(unsent.values(status=Delivery.KEPT))


def _forget(session: Session, now: datetime, account: Account) -> None:
    account.active, account.sealed_password, account.sealed_api_key = False, None, None
    account.failing_since, account.failures, account.send_failures, account.withheld_at = None, 0, 0, None
    for trouble in ("fetch", "send", "limit", "withheld"):
        clear_alarm(session, now, account.master, account_topic(account, trouble))


def _place(channel: Channel, settings: Mapping[str, Any]) -> tuple[Channel, str]:
    return channel, urlsplit(settings["url"]).netloc if channel == Channel.FORUM else ""


def _refuse_if_taken(session: Session, master: Master, channel: Channel, credentials: Credentials) -> None:
    """Whoever holds an account can read every game on it."""
    same = (Account.active, Account.channel == channel, Account.address == credentials.address)
    for other in session.scalars(select(Account).where(*same, Account.master_id != master.id)):
        if _place(channel, other.settings) == _place(channel, credentials.settings):
            raise PlayError("account_of_another_master", account=other)


@contextmanager
def _changing(
    world: World, session: Session, master_id: int, consent: Consent
) -> Iterator[list[GameTransaction]]:
    """His games in play, locked."""
    master = session.get_one(Master, master_id)
    in_play = (Game.master_id == master.id, Game.status.in_((GameStatus.DEALT, GameStatus.RUNNING)))
    games = [
        lock_game(session, game_id)
        for game_id in session.scalars(select(Game.id).where(*in_play).order_by(Game.id)).all()
    ]
    for game in games:
        game.wake_at = world.now()
    transactions = [GameTransaction(session, game, world.now(), master.login) for game in games]
    with consent(transactions):
        yield transactions


def _leave(session: Session, games: list[GameTransaction], account: Account, successor: str | None) -> None:
    """Players may go on writing to the old address, so they are told, and their silence is forgiven."""
    for tx in games:
        try:
            with session.begin_nested():
                _tell_of_leaving(tx, account, successor)
        except OperationalError:
            raise
        except Exception as error:  # A broken game must not keep him from mending his account.
            log_failure(f"game {tx.game.id}", error)
    if account.channel in contacts.BY_INVITATION:  # Another bot cannot write to the old one's chats.
        for contact in session.scalars(select(Contact).where(Contact.account_id == account.id)):
            contact.address, contact.invitation = None, contacts.new_invitation()


def _tell_of_leaving(tx: GameTransaction, account: Account, successor: str | None) -> None:
    users = [seat for seat in tx.game.seats if contact_on(seat, account)]
    if not users:
        return
    for seat in users:
        excuse_phase(tx, seat)
    outbox.announce(tx, "account_changed", account=account, replaced=bool(successor))
    tx.log("account_changed", account=account, successor=successor)
