"""A fresh letter from someone who plays in several games waits in each of them until he says which."""

import re

from sqlalchemy import select
from sqlalchemy.orm import Session

from parsers.answers import yes_or_no
from parsers.document import Document
from service.play.core.world import World
from service.play.intake.answers import judge_answered
from service.play.intake.private import seat_message
from service.play.intake.reading import private_reading, store_reading
from service.play.intake.replies import excerpt
from service.play.outgoing import outbox
from service.store.models import Game, Letter, LetterKind, Message, Proof, Reason, Seat, Status
from service.texts.render import phrase

COPY = "/copy-"


def named_in(text: str, seats: list[Seat], titles: dict[int, str]) -> list[Seat]:
    """The one seat whose game the text names, if there is just one."""
    named = [seat for seat in seats if _words(titles[seat.id]) in _words(text)]
    # «Век» is named whenever «Век 2» is.
    longest = [
        seat
        for seat in named
        if not any(
            other is not seat and _words(titles[seat.id]) in _words(titles[other.id]) for other in named
        )
    ]
    return longest if len(longest) == 1 else []


def ask(
    world: World,
    message_id: int,
    seats: list[Seat],
    titles: dict[int, str],
    document: Document,
    proof: Proof | None,
) -> None:
    # The original comes last: until it is held, a crash has all of this done again.
    for seat in reversed(seats):
        with world.change(seat.game_id) as tx:
            message = original = tx.session.get_one(Message, message_id)
            if seat is not seats[0]:
                key = f"{original.key}{COPY}{seat.id}"
                if any(copy.key == key for copy in _copies(tx.session, original)):
                    continue
                shared = ("source", "channel", "private", "stamp", "seen_at", "author", "subject", "mail_id")
                message = Message(key=key, **{column: getattr(original, column) for column in shared})
            message.proof = proof
            seat_message(tx, message, tx.session.get_one(Seat, seat.id))
            store_reading(message, document, private_reading(tx, seat, document, message.stamp))
            message.mark(Status.HELD, Reason.WHICH_GAME)
            if message is original:
                text = phrase(
                    "mail/questions", "which_game", excerpt=excerpt(message), titles=list(titles.values())
                )
                outbox.reply(tx, message, LetterKind.WHICH_GAME, text)


def take_answer(world: World, answer_id: int, replied_id: int | None, document: Document) -> bool:
    with world.db.read() as session:
        question = session.get(Letter, replied_id) if replied_id else None
        if not question or question.kind != LetterKind.WHICH_GAME or not question.answers:
            return False
        copies = {copy.seat: copy.id for copy in _copies(session, question.answers) if copy.seat}
        seats = sorted(copies, key=lambda seat: seat.game_id)
        titles = {seat.id: session.get_one(Game, seat.game_id).title for seat in seats}
    chosen = _numbered(document.text, seats) or named_in(document.text, seats, titles)
    if not chosen and yes_or_no(document.text) is not False:
        return False
    last = chosen[0] if chosen else seats[0]
    for seat in sorted(seats, key=lambda seat: seat is last):
        with world.change(seat.game_id) as tx:
            copy, answer = (
                tx.session.get_one(Message, copies[seat]),
                tx.session.get_one(Message, answer_id),
            )
            if seat is last:
                answer.proof, answer.text = Proof.CODE, document.text
                seat_message(tx, answer, tx.session.get_one(Seat, seat.id))
                answer.mark(Status.CLOSED, Reason.ANSWER)
            if (copy.status, copy.reason) != (Status.HELD, Reason.WHICH_GAME):
                continue
            if seat in chosen:
                copy.proof = copy.proof or Proof.ANSWER
                judge_answered(tx, copy, answer)
            else:
                copy.mark(Status.CLOSED, Reason.OTHER_GAME if chosen else Reason.DISOWNED)
    return True


def _copies(session: Session, original: Message) -> list[Message]:
    # A range of keys rather than LIKE, so that the index serves.
    keys = Message.key.between(f"{original.key}{COPY}0", f"{original.key}{COPY}99999999999")
    return [original, *session.scalars(select(Message).where(Message.source == original.source, keys))]


def _numbered(text: str, seats: list[Seat]) -> list[Seat]:
    found = re.fullmatch(r"\W*(?:игра|номер)?\W*(\d\d?)\W*", text.strip().partition("\n")[0].lower())
    return [seat for number, seat in enumerate(seats, start=1) if found and int(found[1]) == number]


def _words(text: str) -> str:
    return f" {' '.join(re.findall(r'[0-9a-zа-я]+', text.lower().replace('ё', 'е')))} "
