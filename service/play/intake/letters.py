"""Reads one stored letter: finds its seat, and hands it to the game."""

from dataclasses import replace

from sqlalchemy import select

from parsers.letters import ReceivedLetter, read_headers, read_letter
from service.mail.domain_signature import signed_by_sender
from service.play.core import codes
from service.play.core.transaction import GameTransaction
from service.play.core.world import World
from service.play.intake import which_game
from service.play.intake.private import read_private, seat_message
from service.play.intake.reading import private_reading
from service.play.intake.room import room_of, say_in_room
from service.play.intake.senders import find_sender, seats_where
from service.play.orders.excuses import excuse_if_never_told
from service.play.outgoing.alarms import raise_alarm
from service.store.models import GameStatus, Letter, LetterKind, Mailbox, Message, Proof, Reason, Seat, Status

QUOTABLE_LETTERS = 12  # How many of our latest letters a reply is checked against for unmarked quotes.


def read_stored_letter(world: World, mailbox_id: int, message_id: int) -> None:
    with world.db.read() as session:
        mailbox = session.get_one(Mailbox, mailbox_id)
        raw = session.get_one(Message, message_id).raw or b""
        head = read_headers(raw)
        claim = find_sender(session, mailbox.master_id, head.sender, head.subject, head.references)
        seats = _in_play(
            [GameTransaction(session, seat.game, world.now()) for seat in claim.seats], claim.seats
        )
        sent = select(Letter.text + "\n\n" + Letter.stands).where(
            Letter.seat_id.in_([seat.id for seat in seats])
        )
        ours = session.scalars(sent.order_by(Letter.created_at.desc()).limit(QUOTABLE_LETTERS)).all()
        titles = {seat.id: seat.game.title for seat in seats}
    with world.db.write() as session:
        message = session.get_one(Message, message_id)
        message.author, message.subject, message.mail_id = head.sender, head.subject[:300], head.message_id
        message.game_id = seats[0].game_id if seats else None  # So that a failure is shown to the right game.
    letter = _without_our_subject(read_letter(raw, ours), list(titles.values()))
    if letter.automatic or not seats:
        _set_aside(world, mailbox, message_id, letter)
        return
    own_address = seats[0].email == letter.sender
    vouched = own_address and not claim.has_code and signed_by_sender(raw, mailbox.address)
    proof = Proof.CODE if claim.has_code else Proof.DMARC if vouched else None
    seats = which_game.named_in(letter.subject, seats, titles) or seats
    if len(seats) > 1:
        which_game.ask(world, message_id, seats, titles, letter.document, proof)
    elif not which_game.take_answer(world, message_id, claim.replied_id, letter.document):
        _hand_to_game(world, message_id, seats[0], letter, proof, claim.replied_id)


def _in_play(tables: list[GameTransaction], seats: list[Seat]) -> list[Seat]:
    """The seats where he still plays or, if there are none, the latest where he did."""
    if len(seats) < 2:
        return seats
    playing = [seat for tx, seat in zip(tables, seats, strict=True) if tx.plays(seat)]
    return playing[::-1] or seats[:1]


def _without_our_subject(letter: ReceivedLetter, titles: list[str]) -> ReceivedLetter:
    """A game's title may hold a player's name, and must not be read as part of an order."""
    subject = codes.SUBJECT_CODE.sub("", letter.document.subject)
    for title in titles:
        subject = subject.replace(f"[{title}]", "")
    return replace(letter, document=replace(letter.document, subject=subject.strip()))


def _hand_to_game(
    world: World,
    message_id: int,
    seat: Seat,
    letter: ReceivedLetter,
    proof: Proof | None,
    replied_id: int | None,
) -> None:
    with world.change(seat.game_id) as tx:
        message, seat = tx.session.get_one(Message, message_id), tx.session.get_one(Seat, seat.id)
        replied = tx.session.get(Letter, replied_id) if replied_id else None
        message.proof = proof
        seat_message(tx, message, seat)
        document = letter.document
        if letter.sounds_automatic and letter.is_away_notice(
            private_reading(tx, seat, document, message.stamp)
        ):
            message.text = document.text[:2000]
            message.mark(Status.IGNORED, Reason("auto_reply"))
            return
        to_room = replied and replied.kind == LetterKind.ROOM and room_of(tx, seat)
        if to_room and document.text and not document.flaws:
            say_in_room(tx, message, document)
        else:
            read_private(tx, message, document, replied)


def _set_aside(world: World, mailbox: Mailbox, message_id: int, letter: ReceivedLetter) -> None:
    """Strangers and machines get no answer."""
    if letter.automatic == "bounce" and letter.failed_recipients:
        _note_bounce(world, mailbox.master_id, letter)
    with world.db.write() as session:
        message = session.get_one(Message, message_id)
        message.text = letter.document.text[:2000]
        own = letter.sender == mailbox.address and letter.automatic == "auto_reply"
        message.mark(Status.IGNORED, Reason.HOST if own else Reason(letter.automatic or Reason.STRANGER))


def _note_bounce(world: World, master_id: int, bounce: ReceivedLetter) -> None:
    returned = dict(codes.our_letters(bounce.returned_ids))
    failed = Seat.email.in_([address.lower() for address in bounce.failed_recipients])
    with world.db.read() as session:
        seats = seats_where(session, master_id, failed | Seat.code.in_(returned.values()))
    for seat in seats:
        with world.change(seat.game_id) as tx:
            if tx.game.status == GameStatus.FINISHED:
                continue
            facts = {"name": seat.name, "email": seat.email}
            raise_alarm(tx.session, tx.now, tx.game, f"unreachable-{seat.id}", "bounce", **facts)
            ours = select(Letter).where(Letter.token.in_(returned), Letter.seat_id == seat.id)
            for letter in tx.session.scalars(ours).all():
                excuse_if_never_told(tx, letter)
