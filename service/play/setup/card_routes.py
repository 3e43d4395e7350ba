"""How each card will reach its player, for the master to see before he sends them."""

from collections import Counter
from dataclasses import dataclass, field

from service.play.core.sources import routes_to
from service.play.core.transaction import GameTransaction
from service.play.setup.seating import seat_of, signup_of
from service.store.models import Account, Seat


@dataclass
class CardRoutes:
    by_account: Counter[Account] = field(default_factory=Counter)
    on_entry: list[Seat] = field(default_factory=list)  # He will find it on the page of his sign-up.
    by_hand: list[Seat] = field(default_factory=list)  # The master must pass the link on.


def card_routes(tx: GameTransaction) -> CardRoutes:
    signup, routes = signup_of(tx), CardRoutes()
    entries = {seat_of(each): each for each in signup.applicants if each.token} if signup else {}
    for seat in tx.game.seats:
        entry = entries.get(seat)
        joined = entry.contact.account if entry and entry.contact and entry.contact.address else None
        if account := joined or next(iter(routes_to(seat, tx.now)), None):
            routes.by_account[account] += 1
        else:
            (routes.on_entry if entry else routes.by_hand).append(seat)
    return routes
