"""Where a game's messages come from, and by which contact a player is reached."""

from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, select

from service.play.core.transaction import GameTransaction
from service.store.models import Account, Channel, Contact, Game, Seat, Thread


def sources_of(tx: GameTransaction) -> list[Account | Thread]:
    """Its threads, and each of its master's accounts on which one of its players has a contact."""
    in_use = select(Contact.channel, Contact.account_id).join(Contact.seat)
    used = tx.session.execute(
        in_use.where(Seat.game_id == tx.game.id, Contact.address.is_not(None)).distinct()
    )
    keys = {(channel, account_id) for channel, account_id in used}
    accounts = [a for a in tx.game.master.accounts if keys & {(a.channel, a.id), (a.channel, None)}]
    return [*accounts, *tx.game.threads]


def lag_of(tx: GameTransaction, source: Account | Thread) -> timedelta:
    """How long after its stamp a message may first show there."""
    is_mailbox = isinstance(source, Account) and source.channel == Channel.MAIL
    return tx.calendar.mail_lag if is_mailbox else timedelta(0)


def served_by(source: Account | Thread) -> ColumnElement[bool]:
    """The games that have this source."""
    if isinstance(source, Thread):
        return Game.id == source.game_id
    players = select(Contact.id).join(Contact.seat).where(Seat.game_id == Game.id, contacts_on(source))
    return (Game.master_id == source.master_id) & players.correlate(Game).exists()


def contacts_on(account: Account) -> ColumnElement[bool]:
    """For a mailbox these are all email addresses, so the master's games must be asked for too."""
    own = (
        Contact.account_id.is_(None) if account.channel == Channel.MAIL else Contact.account_id == account.id
    )
    return own & (Contact.channel == account.channel) & Contact.address.is_not(None)


def contact_on(seat: Seat, account: Account) -> Contact | None:
    return next((contact for contact in seat.contacts if contact.address and contact.is_on(account)), None)


def routes_to(seat: Seat, now: datetime, *, closed_too: bool = False) -> list[Account]:
    """The accounts that can write to him, the best first: one that works, and then the one he prefers."""
    ranked = [
        (
            bool(account.send_failures and account.send_at and account.send_at > now),
            not contact.preferred,
            account,
        )
        for account in seat.game.master.accounts
        if account.can_send
        and (contact := contact_on(seat, account))
        and (closed_too or not contact.closed_at)
    ]
    return [account for *_, account in sorted(ranked, key=lambda entry: entry[:2])]
