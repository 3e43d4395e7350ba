"""How the person in a seat is reached, and how he is shut out."""

from service.play.core import codes
from service.play.core.errors import PlayError
from service.play.core.transaction import GameTransaction
from service.play.orders.excuses import excuse_phase
from service.play.orders.held import open_doubts
from service.play.outgoing import contacts
from service.play.outgoing.alarms import clear_alarm
from service.play.setup.addresses import clean_address, keep_hosts_unseated
from service.play.setup.create import check_distinct
from service.play.setup.start import send_card
from service.store.models import Channel, GameStatus, Reason, Seat, Status


def give_address(tx: GameTransaction, seat: Seat, email: str | None) -> None:
    """For a seat that had none. It is the same person, so the link that he uses stays."""
    set_address(tx, seat, email)
    if tx.game.status in (GameStatus.DEALT, GameStatus.RUNNING):
        send_card(tx, seat)
    tx.log("address_given", name=seat.name)


def renew_link(tx: GameTransaction, seat: Seat) -> None:
    """For a lost phone. The code in its letters and its chat with the bot die with the link."""
    shut_out(tx, seat)
    send_card(tx, seat)
    tx.log("link_renewed", name=seat.name)


def change_address(tx: GameTransaction, seat: Seat, email: str | None) -> None:
    """The old address has had the link, so the link dies with it. Before the cards go it has had nothing."""
    address = clean_address(email)
    if address == seat.email:
        raise PlayError("same_address")
    if not seat.email or tx.game.status == GameStatus.DRAFT:
        give_address(tx, seat, address)
        return
    set_address(tx, seat, address)
    renew_link(tx, seat)
    excuse_phase(tx, seat)  # This phase's letter may have gone astray.


def set_address(tx: GameTransaction, seat: Seat, email: str | None) -> None:
    seat.email = clean_address(email)
    check_distinct(tx.game.seats)
    keep_hosts_unseated(tx.session, tx.game.master)
    contacts.reroute_letters(tx, seat)
    clear_alarm(tx.session, tx.now, tx.game, f"unreachable-{seat.id}")


def shut_out(tx: GameTransaction, seat: Seat) -> None:
    """Kills the seat's link and code, and whatever their holder could have got with them."""
    seat.code, seat.link = codes.new_code(), codes.new_link()
    contacts.cut_off(tx, seat, Channel.TELEGRAM)
    for message in open_doubts(tx):
        if message.seat is seat and not message.proof:
            message.mark(Status.CLOSED, Reason.DISOWNED)
