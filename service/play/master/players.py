"""The master's dealings with the people behind the seats."""

from collections.abc import Sequence

from sqlalchemy import func, select, update

from service.play.core.errors import PlayError
from service.play.core.transaction import GameTransaction
from service.play.intake.pages import checked
from service.play.orders.excuses import excuse_newcomer
from service.play.orders.receipts import what_stands
from service.play.outgoing import contacts, outbox
from service.play.setup.create import check_distinct, clean_name
from service.play.setup.seating import hand_over_contacts, reserve_of
from service.play.setup.seats import set_address, shut_out
from service.play.setup.start import send_card
from service.play.setup.threads import link_account
from service.store.models import (
    Admission,
    Channel,
    Delivery,
    GameStatus,
    Letter,
    LetterKind,
    Message,
    Seat,
)
from service.texts.cleaning import one_line
from service.texts.render import phrase


def replace_player(
    tx: GameTransaction, seat: Seat, email: str | None, note: str = "", *, same_account: bool = False
) -> None:
    """The seat keeps its card and orders. Its player is cut off on every channel.

    `same_account` is for a clone's forum account whose password the master has changed.
    """
    unsent = (Letter.seat_id == seat.id, Letter.status == Delivery.PENDING)
    tx.session.execute(update(Letter).where(*unsent).values(status=Delivery.KEPT))
    seat.inherited_messages = (
        tx.session.scalar(select(func.max(Message.id)).where(Message.seat_id == seat.id)) or 0
    )
    seat.inherited_letters = (
        tx.session.scalar(select(func.max(Letter.id)).where(Letter.seat_id == seat.id)) or 0
    )
    seat.note, seat.heard_at = one_line(note), None
    set_address(tx, seat, email)
    shut_out(tx, seat)
    if not same_account:
        contacts.cut_off(tx, seat, Channel.FORUM)
        if seat.account_id or seat.account_name:
            link_account(tx, seat, None)
    if tx.game.status != GameStatus.DRAFT:
        send_card(tx, seat)
    if tx.running and tx.plays(seat):
        excuse_newcomer(tx, seat)
        text = phrase("mail/replies", "taken_over", status=tx.narrator.status(tx.view(seat)))
        outbox.write(tx, seat, LetterKind.NOTICE, f"{text}\n\n{what_stands(tx, seat)}")
    tx.log("replaced", name=seat.name)


def seat_substitute(
    tx: GameTransaction, seat: Seat, applicant_id: int, *, same_account: bool = False
) -> None:
    """He is mailed only at an address that is confirmed. The page of his entry leads to the seat anyway."""
    applicant = next((each for each in reserve_of(tx) if each.id == applicant_id), None)
    if applicant is None:
        raise PlayError("not_in_reserve")
    replace_player(tx, seat, applicant.confirmed_email, applicant.name, same_account=same_account)
    applicant.admission, applicant.seat_link = Admission.ACCEPTED, seat.link
    hand_over_contacts(tx)


def resend_card(tx: GameTransaction, seat: Seat) -> None:
    _require_dealt(tx)
    send_card(tx, seat)
    tx.log("card_resent", name=seat.name)


def write_to(tx: GameTransaction, seats: Sequence[Seat], text: str) -> None:
    _require_dealt(tx)
    letter = phrase("mail/replies", "from_master", excerpt="", text=checked(text))
    for seat in seats:
        outbox.write(tx, seat, LetterKind.NOTICE, letter)
    tx.log("wrote", names=[seat.name for seat in seats], text=checked(text))


def set_aliases(tx: GameTransaction, seat: Seat, aliases: Sequence[str]) -> None:
    """For messages to come: a reading that was made is never made again."""
    seat.aliases = list(dict.fromkeys(clean_name(alias) for alias in aliases if alias.strip()))
    check_distinct(tx.game.seats)
    tx.log("aliases_set", name=seat.name, aliases=seat.aliases)


def set_note(tx: GameTransaction, seat: Seat, note: str) -> None:
    seat.note = one_line(note)
    tx.log("note_set", name=seat.name)


def _require_dealt(tx: GameTransaction) -> None:
    if tx.game.status == GameStatus.DRAFT:
        raise PlayError("cards_not_sent")
