"""The ways by which a player can be written to, as his page shows them. They hold no address."""

from dataclasses import dataclass

from service.play.core.sources import contact_on, routes_to
from service.play.core.transaction import GameTransaction
from service.play.outgoing.contacts import prefer
from service.store.models import Account, Seat
from service.texts.render import phrase


@dataclass(frozen=True)
class ChannelChoice:
    account: Account
    name: str
    chosen: bool
    closed: bool  # It refused our last letter.


def channels_of(tx: GameTransaction, seat: Seat) -> list[ChannelChoice]:
    best = routes_to(seat, tx.now)[:1]
    return [
        ChannelChoice(
            account,
            phrase("channels", "name", channel=account.channel),
            account in best,
            bool(contact.closed_at),
        )
        for account in tx.game.master.accounts
        if (contact := contact_on(seat, account))
    ]


def choose_channel(tx: GameTransaction, seat: Seat, account_id: int | None) -> None:
    """Choosing one that was closed says that he has opened it again."""
    for account in tx.game.master.accounts:
        if account.id == account_id and account.can_send and (contact := contact_on(seat, account)):
            prefer(seat, contact)
            contact.closed_at = None
