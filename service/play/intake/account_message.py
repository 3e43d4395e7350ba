"""Reads one message that an account has stored: finds its seat, and hands it to the game."""

from dataclasses import replace

from sqlalchemy import select
from sqlalchemy.orm import Session

from parsers.document import Document
from service.failures import log_failure
from service.play.core.sources import contact_on
from service.play.core.transaction import GameTransaction
from service.play.core.world import World
from service.play.intake import which_game
from service.play.intake.edits import read_edited_message
from service.play.intake.joining import join
from service.play.intake.private import read_private, seat_message
from service.play.intake.reading import as_it_is, private_reading, read_ahead
from service.play.intake.replies import tell
from service.play.intake.room import is_still_his_room, say_in_room, take_word_on_signature
from service.play.intake.senders import Correspondent, bounced_seats, find_writer
from service.play.orders.excuses import excuse_if_never_told
from service.play.outgoing.alarms import clear_alarm, raise_alarm
from service.play.outgoing.contacts import BY_INVITATION
from service.private_channel import Opened
from service.store.models import Account, GameStatus, Letter, LetterKind, Message, Proof, Reason, Seat, Status
from service.texts.render import phrase

EDIT = "/edit-"  # In the key of a later version of a message.
QUOTABLE_LETTERS = 12  # How many of our latest letters a reply is checked against for unmarked quotes.
ROOM_LETTERS = (LetterKind.ROOM, LetterKind.WITHHELD)
KEPT_CHARACTERS = 2000  # Of a message that is set aside.


def read_arrival(world: World, account: Account, message_id: int) -> None:
    channel = world.connections.fetching(account)
    with world.db.read() as session:
        message = session.get_one(Message, message_id)
        raw, stamp, key = message.raw or b"", message.stamp, message.key
        opened = channel.open(raw)
        writer = find_writer(session, account, opened)
        writer = replace(writer, seats=_in_play(world, session, writer.seats))
        titles = {seat.id: seat.game.title for seat in writer.seats}
        if writer.seats and not opened.automatic:
            opened = _without_titles(channel.open(raw, _our_words(session, writer)), list(titles.values()))
    _note_heading(world, message_id, opened, writer)
    if opened.invitation or (account.channel in BY_INVITATION and opened.document == Document("")):
        join(world, account, message_id, opened)
    elif opened.automatic or not writer.seats:
        _set_aside(world, account, message_id, opened)
    elif not (
        EDIT in key and read_edited_message(world, message_id, key.partition(EDIT)[0], opened.document)
    ):
        if not writer.proof and writer.own_address and opened.is_signed and opened.is_signed():
            writer = replace(writer, proof=Proof.DMARC)
        if seat := which_game.choose_seat(world, message_id, writer, opened, titles):
            with world.look(seat.game_id) as tx:
                read_ahead(tx, seat, opened.document, stamp)
            with world.change(seat.game_id) as tx:
                message = tx.session.get_one(Message, message_id)
                _hand_to_game(tx, account, message, tx.session.get_one(Seat, seat.id), opened, writer)


def _in_play(world: World, session: Session, seats: list[Seat]) -> list[Seat]:
    """The seats where he still plays or, if there are none, the latest where he did."""

    def plays(seat: Seat) -> bool:
        try:
            return GameTransaction(session, seat.game, world.now()).may_move(seat)
        except Exception as error:  # His other games go on, and he is asked which he means.
            log_failure(f"game {seat.game_id}", error)
            return True

    return seats if len(seats) < 2 else list(filter(plays, seats)) or seats[-1:]


def _our_words(session: Session, writer: Correspondent) -> list[str]:
    sent = select(Letter).where(Letter.seat_id.in_([seat.id for seat in writer.seats]))
    return [
        letter.body
        for letter in session.scalars(sent.order_by(Letter.created_at.desc()).limit(QUOTABLE_LETTERS))
    ]


def _without_titles(opened: Opened, titles: list[str]) -> Opened:
    """A game's title may hold a player's name, and must not be read as part of an order."""
    subject = opened.document.subject
    for title in titles:
        subject = subject.replace(f"[{title}]", "")
    return replace(opened, document=replace(opened.document, subject=subject.strip()))


def _note_heading(world: World, message_id: int, opened: Opened, writer: Correspondent) -> None:
    with world.db.write(durable=False) as session:
        message = session.get_one(Message, message_id)
        message.author = (opened.author or opened.sender) if opened.vouched else opened.sender
        message.subject, message.external_id = opened.subject[:300], opened.id
        if writer.seats:  # So that a failure is shown to the right game.
            message.game_id = writer.seats[0].game_id


def _hand_to_game(
    tx: GameTransaction, account: Account, message: Message, seat: Seat, opened: Opened, writer: Correspondent
) -> None:
    document, contact = opened.document, contact_on(seat, account)
    replied = tx.session.get(Letter, writer.replied.id) if writer.replied else None
    # The master may have replaced the player since we looked.
    message.proof = writer.proof if contact and contact.address == opened.sender else None
    seat_message(tx, message, seat)
    if _is_away_notice(tx, message, seat, opened):
        message.text = document.text[:KEPT_CHARACTERS]
        message.mark(Status.IGNORED, Reason.AUTO_REPLY)
        return
    if message.proof and contact:
        contact.closed_at = None
        clear_alarm(tx.session, tx.now, tx.game, f"unreachable-{seat.id}")
    if take_word_on_signature(tx, message, document, replied):
        return
    for_room = message.proof and (opened.to_room or (replied and replied.kind in ROOM_LETTERS))
    if for_room and is_still_his_room(tx, seat, replied) and document.text and not document.flaws:
        say_in_room(tx, message, document, signed_as=opened.author)
    elif for_room and tx.plays(seat):
        message.text = document.text  # Words for a team are no order, even if they cannot go to it.
        message.mark(Status.HELD, Reason.NO_ORDER)
        tell(tx, message, LetterKind.NO_ORDER, phrase("mail/replies", "not_relayed"))
    else:
        read_private(tx, message, document, replied, opened.author)


def _is_away_notice(tx: GameTransaction, message: Message, seat: Seat, opened: Opened) -> bool:
    if not opened.is_away_notice or as_it_is(tx, seat, opened.document, message.stamp):
        return False
    return opened.is_away_notice(private_reading(tx, seat, opened.document, message.stamp))


def _set_aside(world: World, account: Account, message_id: int, opened: Opened) -> None:
    """Strangers and machines get no answer."""
    if opened.failed_recipients:
        _note_bounce(world, account, opened)
    with world.db.write() as session:
        message = session.get_one(Message, message_id)
        message.text = opened.document.text[:KEPT_CHARACTERS]
        own = opened.sender == account.address and opened.automatic == "auto_reply"
        message.mark(Status.IGNORED, Reason.HOST if own else Reason(opened.automatic or Reason.STRANGER))


def _note_bounce(world: World, account: Account, bounce: Opened) -> None:
    with world.db.read() as session:
        seats = {seat.id: seat.game_id for seat in bounced_seats(session, account, bounce)}
    for seat_id, game_id in seats.items():
        with world.change(game_id) as tx:
            if tx.game.status == GameStatus.FINISHED:
                continue
            seat = tx.session.get_one(Seat, seat_id)
            facts = {"name": seat.name, "email": seat.email}
            raise_alarm(tx.session, tx.now, tx.game, f"unreachable-{seat.id}", "bounce", **facts)
            ours = select(Letter).where(Letter.token.in_(bounce.replies_to), Letter.seat_id == seat.id)
            for letter in tx.session.scalars(ours).all():
                excuse_if_never_told(tx, letter)
