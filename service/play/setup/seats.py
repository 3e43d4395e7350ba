"""How the person in a seat is reached, and how he is shut out."""

from service.play.core import codes
from service.play.core.transaction import GameTransaction
from service.play.outgoing import contacts
from service.play.setup.addresses import clean_address, keep_hosts_unseated
from service.play.setup.create import check_distinct
from service.play.setup.start import send_card
from service.store.models import Channel, GameStatus, Seat


def give_address(tx: GameTransaction, seat: Seat, email: str | None) -> None:
    """For a seat that had none. It is the same person, so the link that he uses stays."""
    seat.email = clean_address(email)
    check_distinct(tx.game.seats)
    keep_hosts_unseated(tx.session, tx.game.master)
    if tx.game.status in (GameStatus.DEALT, GameStatus.RUNNING):
        send_card(tx, seat)
    tx.log("address_given", name=seat.name)


def renew_link(tx: GameTransaction, seat: Seat, *, mail_it: bool) -> None:
    """For a lost phone. Its letters carry the code, so that dies with the link."""
    seat.code, seat.link = codes.new_code(), codes.new_link()
    contacts.cut_off(tx, seat, Channel.TELEGRAM)
    if mail_it and tx.mails(seat):
        send_card(tx, seat)
    tx.log("link_renewed", name=seat.name)
