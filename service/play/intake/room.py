"""A team's room: on its members' pages, and relayed to them by their channels under clone names."""

from dataclasses import replace

from sqlalchemy import select

from parsers.answers import yes_or_no
from parsers.document import Document
from parsers.letters import split_signature
from parsers.reading import Reading
from service.play.core.errors import PlayError
from service.play.core.transaction import GameTransaction
from service.play.intake import questions
from service.play.intake.reading import private_reading, store_reading
from service.play.intake.replies import excerpt, tell
from service.play.intake.talk_answers import take_answer_in_team_talk
from service.play.orders.timing import is_late
from service.play.outgoing import outbox
from service.store.models import BoardPost, Channel, Letter, LetterKind, Message, Reason, Seat, Status
from service.texts.render import phrase


def room_of(tx: GameTransaction, seat: Seat) -> str | None:
    """The key of the room that this seat may enter now. The dead may enter none."""
    return tx.view(seat).room if tx.plays(seat) else None


def is_still_his_room(tx: GameTransaction, seat: Seat, replied: Letter | None) -> bool:
    """A convert's reply to his old team must not go to his new one."""
    room = room_of(tx, seat)
    if room and replied and replied.phase:
        return bool(tx.rules.view(tx.load(replied.phase.state), seat.name).room == room)
    return room is not None


def say_in_room(tx: GameTransaction, message: Message, document: Document, signed_as: str = "") -> None:
    """`signed_as` is the writer's name in a letter's From."""
    seat = message.seat
    if seat is None or not (room := room_of(tx, seat)):
        raise PlayError("no_room")
    said, rest = (
        split_signature(document.text, signed_as) if message.channel == Channel.MAIL else (document.text, "")
    )
    if take_answer_in_team_talk(tx, message, replace(document, text=said)):
        return
    if said:
        _relay(tx, seat, room, said)
    if rest:
        _withhold(tx, message, rest, whole=not said)
    # Talk in the room is no order, but a player who answers the wrong letter must not lose his move.
    reading = read_team_talk(tx, message, document)
    store_reading(message, document, reading)
    message.mark(Status.IGNORED, Reason.TALK)
    if not reading.about or not reading.explicit or is_late(tx, message):
        return
    if reading.status == "clear":
        questions.ask(tx, message, Reason.IN_ROOM)
    elif message.channel == Channel.MAIL:
        tell(tx, message, LetterKind.NO_ORDER, phrase("mail/replies", "only_talk"))


def take_word_on_signature(
    tx: GameTransaction, reply: Message, document: Document, replied: Letter | None
) -> bool:
    """Whether this is his «да» or «нет» to passing on what was withheld from the room."""
    agreed, seat = yes_or_no(document.text), reply.seat
    if not (seat and replied and replied.kind == LetterKind.WITHHELD and replied.answers) or agreed is None:
        return False
    reply.text = document.text
    reply.mark(Status.CLOSED, Reason.ANSWER)
    room = room_of(tx, seat) if is_still_his_room(tx, seat, replied) else None
    if agreed and room and replied.answers.reason == Reason.SIGNATURE:
        _relay(tx, seat, room, replied.answers.text)
        replied.answers.mark(Status.IGNORED, Reason.TALK)
    return True


def read_team_talk(tx: GameTransaction, message: Message, document: Document) -> Reading:
    """Partners discuss their votes, and none of that may reach the public count."""
    assert message.seat is not None
    reading = private_reading(tx, message.seat, document, message.stamp)
    about = tuple(action for action in reading.about if not tx.rules.actions[action].slot.ballot)
    if reading.about and not about:
        return Reading("none", text=reading.text)
    return replace(
        reading, about=about, orders=tuple(order for order in reading.orders if order.action in about)
    )


def _relay(tx: GameTransaction, seat: Seat, room: str, said: str) -> None:
    tx.session.add(BoardPost(game_id=tx.game.id, side=room, seat=seat, body=said, posted_at=tx.now))
    text, roommates = phrase("mail/replies", "room", sender=seat.name, text=said), tx.view(seat).roommates
    for partner in tx.living:
        if partner.name in roommates:
            outbox.write(tx, partner, LetterKind.ROOM, text)


def _withhold(tx: GameTransaction, letter: Message, rest: str, *, whole: bool) -> None:
    """It could tell who is behind the clone. He is told of it, unless he has seen the same before."""
    same = (Message.seat_id == letter.seat_id, Message.reason == Reason.SIGNATURE, Message.text == rest)
    if not whole and tx.session.scalar(select(Message.id).where(*same).limit(1)):
        return
    shared = (
        "source",
        "channel",
        "stamp",
        "seen_at",
        "author",
        "external_id",
        "game_id",
        "seat",
        "phase",
        "proof",
    )
    kept = Message(key=f"{letter.key}/rest", text=rest, **{name: getattr(letter, name) for name in shared})
    kept.mark(Status.IGNORED, Reason.SIGNATURE)
    tx.session.add(kept)
    outbox.reply(
        tx, kept, LetterKind.WITHHELD, phrase("mail/replies", "withheld", rest=excerpt(kept), whole=whole)
    )
