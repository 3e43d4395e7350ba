"""A team's room: on its members' pages, and relayed to them by mail under clone names."""

import re
from dataclasses import replace

from parsers.document import Document
from parsers.reading import Reading
from service.play.core.errors import PlayError
from service.play.core.transaction import GameTransaction
from service.play.intake import questions
from service.play.intake.reading import private_reading, store_reading
from service.play.intake.replies import tell
from service.play.orders.timing import is_late
from service.play.outgoing import outbox
from service.store.models import BoardPost, Channel, LetterKind, Message, Reason, Seat, Status
from service.texts.render import phrase

CONTACT = re.compile(r"[\w.+-]{1,64}@[\w-]+\.[\w.-]+|(?:\+\d|\b8)(?:[ ()-]{0,2}\d){10}\b")


def room_of(tx: GameTransaction, seat: Seat) -> str | None:
    """The key of the room that this seat may enter now. The dead may enter none."""
    return tx.view(seat).room if tx.plays(seat) else None


def say_in_room(tx: GameTransaction, message: Message, document: Document) -> None:
    seat = message.seat
    if seat is None or not (side := room_of(tx, seat)):
        raise PlayError("no_room")
    said = _without_signature(document.text) if message.channel == Channel.MAIL else document.text
    tx.session.add(BoardPost(game_id=tx.game.id, side=side, seat=seat, body=said, posted_at=tx.now))
    text = phrase("mail/replies", "room", sender=seat.name, text=said)
    for partner in tx.living:
        if partner.name in tx.view(seat).roommates:
            outbox.write(tx, partner, LetterKind.ROOM, text)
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


def _without_signature(text: str) -> str:
    """A last paragraph with an address or a telephone in it would tell who is behind the clone."""
    body, _, last = text.rpartition("\n\n")
    return CONTACT.sub("…", body if body and CONTACT.search(last) else text)
