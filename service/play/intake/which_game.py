"""A fresh message from someone who plays in several games waits in each of them until he says which."""

import re
from contextlib import suppress
from datetime import timedelta

from sqlalchemy import Select, select
from sqlalchemy.orm import Session

from parsers.answers import LONGEST_ANSWER, choice_number, is_courtesy, yes_or_no
from parsers.reading import Reading
from service.play.core.transaction import GameTransaction
from service.play.core.world import World
from service.play.intake import questions
from service.play.intake.answers import judge_answered
from service.play.intake.private import seat_message
from service.play.intake.reading import reading_for_host, store_reading
from service.play.intake.replies import excerpt
from service.play.intake.room import room_of
from service.play.intake.senders import Correspondent
from service.play.outgoing import outbox
from service.private_channel import Button, Opened
from service.store.models import LetterKind, Message, Proof, Reason, Seat, Status
from service.texts.render import phrase

COPY = "/copy-"
ONE_BREATH = timedelta(minutes=30)  # Messages this close share one question.
MOST_QUOTED = 10
STEM = 4  # «В зимней» names «Зимняя игра» by this many first letters.
SHARED = (
    "source",
    "channel",
    "private",
    "stamp",
    "seen_at",
    "author",
    "subject",
    "external_id",
    "question_id",
)


def choose_seat(
    world: World, message_id: int, writer: Correspondent, opened: Opened, titles: dict[int, str]
) -> Seat | None:
    """The seat that the message is for. None if it has been dealt with here, as a question or an answer."""
    replied = writer.replied if writer.replied and writer.replied.kind == LetterKind.WHICH_GAME else None
    if len(writer.seats) == 1 and not replied:
        return writer.seats[0]
    if opened.to_room:
        return _seat_with_a_room(world, message_id, writer, opened)
    text = opened.document.text
    with world.db.read() as session:
        asked = session.get(Message, replied.answers_id) if replied else _latest_waiting(session, writer)
        copies = _copies(session, asked) if asked else []
        offered = {copy.seat.game_id: copy.seat.game.title for copy in copies if copy.seat}
        is_open = any(map(_waits, copies))
        questioned = _questioned(session, writer)
    chosen = _chosen_game(text, offered)
    is_answer = bool(chosen or yes_or_no(text) is not None or choice_number(text))
    if asked and is_open and (replied or is_answer):
        if _may_settle(writer, asked) and (chosen or yes_or_no(text) is False):
            _settle(world, asked.id, message_id, writer, opened, chosen)
        else:
            _ask_again(world, asked.id, message_id, writer, opened, titles)
        return None
    if is_answer and (replied or len(questioned) == 1):
        return next(seat for seat in writer.seats if not questioned or replied or seat.id in questioned)
    if named := [] if replied else _named_in(opened.subject, titles):
        return next(seat for seat in writer.seats if seat.id in named)
    if len(writer.seats) == 1:
        return writer.seats[0]
    if is_courtesy(text) and not (opened.document.flaws or opened.document.subject):
        with world.db.write() as session:
            thanks = session.get_one(Message, message_id)
            thanks.text = text
            thanks.mark(Status.IGNORED, Reason.TALK)
    elif asked and is_open and _may_settle(writer, asked) and world.now() - asked.seen_at < ONE_BREATH:
        _ask_again(world, asked.id, message_id, writer, opened, titles, joins=True)
    else:
        _keep_in_each_game(world, message_id, writer, opened, titles)
    return None


def _seat_with_a_room(world: World, message_id: int, writer: Correspondent, opened: Opened) -> Seat | None:
    """Words for a team never wait as an order would. With two teams, he is told how to choose."""
    with_room = []
    for seat in writer.seats:
        with suppress(Exception), world.look(seat.game_id) as tx:
            with_room += [seat] if room_of(tx, seat) else []
    if len(with_room) < 2:
        return (with_room or writer.seats)[0]
    with world.change(with_room[0].game_id) as tx:
        message = tx.session.get_one(Message, message_id)
        message.proof, message.text = writer.proof, opened.document.text
        seat_message(tx, message, tx.session.get_one(Seat, with_room[0].id))
        message.mark(Status.IGNORED, Reason.TALK)
        outbox.reply(tx, message, LetterKind.NO_ORDER, phrase("mail/questions", "which_team"))
    return None


def _may_settle(writer: Correspondent, asked: Message) -> bool:
    """Anyone can forge a letter, so only a reply to our question can vouch for an unproved one."""
    replies = writer.replied and writer.replied.kind == LetterKind.WHICH_GAME
    return bool(writer.proof and (replies or asked.proof))


def _waits(copy: Message) -> bool:
    return (copy.status, copy.reason) == (Status.HELD, Reason.WHICH_GAME)


def _held_for(writer: Correspondent) -> Select[Message]:
    his = Message.seat_id.in_([seat.id for seat in writer.seats])
    return select(Message).where(his, Message.status == Status.HELD).order_by(Message.id.desc())


def _latest_waiting(session: Session, writer: Correspondent) -> Message | None:
    originals = (
        Message.reason == Reason.WHICH_GAME,
        ~Message.key.contains(COPY),
        Message.question_id.is_(None),
    )
    return session.scalar(_held_for(writer).where(*originals).limit(1))


def _questioned(session: Session, writer: Correspondent) -> set[int | None]:
    """The seats that have some other question open."""
    asked = _held_for(writer).where(Message.reason.in_(questions.ASKED), Message.proof.is_not(None))
    return {message.seat_id for message in session.scalars(asked)}


def _copies(session: Session, original: Message) -> list[Message]:
    # A range of keys rather than LIKE, so that the index serves.
    keys = Message.key.between(f"{original.key}{COPY}0", f"{original.key}{COPY}99999999999")
    return [original, *session.scalars(select(Message).where(Message.source == original.source, keys))]


def _keep_in_each_game(
    world: World, message_id: int, writer: Correspondent, opened: Opened, titles: dict[int, str]
) -> None:
    # The original comes last: until it is held, a crash has all of this done again.
    for seat in reversed(writer.seats):
        reading = _reading_for(world, seat, message_id, opened)
        with world.change(seat.game_id) as tx:
            message = original = tx.session.get_one(Message, message_id)
            if seat is not writer.seats[0]:
                key = f"{original.key}{COPY}{seat.id}"
                if any(copy.key == key for copy in _copies(tx.session, original)):
                    continue
                message = Message(key=key, **{column: getattr(original, column) for column in SHARED})
            message.proof = writer.proof
            seat_message(tx, message, tx.session.get_one(Seat, seat.id))
            store_reading(message, opened.document, reading)
            message.mark(Status.HELD, Reason.WHICH_GAME)
            if message is original and original.question_id is None:
                _ask(tx, original, list(titles.values()))


def _reading_for(world: World, seat: Seat, message_id: int, opened: Opened) -> Reading:
    # A game that cannot be loaded has an alarm of its own, and must not stop his other games.
    with suppress(Exception), world.look(seat.game_id) as tx:
        return reading_for_host(tx, seat, opened.document, tx.session.get_one(Message, message_id).stamp)
    return Reading("none")


def _ask(tx: GameTransaction, message: Message, titles: list[str], *, preface: str | None = None) -> None:
    joined = select(Message).where(Message.question_id == message.id, Message.reason == Reason.WHICH_GAME)
    waiting = [message, *tx.session.scalars(joined.where(Message.game_id == tx.game.id).order_by(Message.id))]
    text = phrase(
        "mail/questions",
        "which_game",
        excerpts=[excerpt(each) for each in waiting[-MOST_QUOTED:]],
        titles=titles,
    )
    buttons = [Button(title, str(number)) for number, title in enumerate(titles, start=1)]
    outbox.reply(
        tx,
        message,
        LetterKind.WHICH_GAME,
        phrase("mail/questions", preface, question=text) if preface else text,
        buttons=buttons,
    )


def _ask_again(
    world: World,
    asked_id: int,
    reply_id: int,
    writer: Correspondent,
    opened: Opened,
    titles: dict[int, str],
    *,
    joins: bool = False,
) -> None:
    """An order in place of an answer joins the message that waits, and the same answer will place both."""
    readings = (_reading_for(world, seat, reply_id, opened) for seat in writer.seats)
    is_order = joins or (writer.proof and any(reading.orders and reading.explicit for reading in readings))
    with world.db.write() as session:
        session.get_one(Message, reply_id).question_id = asked_id
        asked = session.get_one(Message, asked_id)
        offered = sorted((c.seat.game_id, c.seat.game.title) for c in _copies(session, asked) if c.seat)
    if is_order:
        _keep_in_each_game(world, reply_id, writer, opened, titles)
    with world.change(offered[0][0]) as tx:
        asked = tx.session.get_one(Message, asked_id)
        if not is_order:
            _file_answer(tx, reply_id, asked, writer, opened, Reason.UNCLEAR_ANSWER)
        preface = "not_understood" if _may_settle(writer, asked) else "must_reply"
        _ask(tx, asked, [title for _, title in offered], preface=None if is_order else preface)


def _settle(
    world: World, asked_id: int, answer_id: int, writer: Correspondent, opened: Opened, chosen: int | None
) -> None:
    """With no game chosen, he has said that the message was not his."""
    with world.db.read() as session:
        asked = session.get_one(Message, asked_id)
        joined = select(Message).where(Message.question_id == asked_id, Message.reason == Reason.WHICH_GAME)
        copies = [*_copies(session, asked), *session.scalars(joined.order_by(Message.stamp, Message.id))]
        places = [(copy.id, copy.game_id) for copy in copies if copy.game_id]
    last = chosen or places[0][1]
    # The answer is filed last: until then, a crash has the rest done again.
    for game_id in sorted({game_id for _, game_id in places}, key=lambda game_id: game_id == last):
        with world.change(game_id) as tx:
            here = [tx.session.get_one(Message, copy_id) for copy_id, place in places if place == game_id]
            answer = tx.session.get_one(Message, answer_id)
            if game_id == last:
                _file_answer(tx, answer_id, here[0], writer, opened, Reason.ANSWER)
            for copy in filter(_waits, here):
                if game_id == chosen:
                    copy.proof = copy.proof or Proof.ANSWER
                    judge_answered(tx, copy, answer)
                else:
                    copy.mark(Status.CLOSED, Reason.OTHER_GAME if chosen else Reason.DISOWNED)
            if game_id == last and not chosen:
                outbox.reply(
                    tx, answer, LetterKind.RECEIPT, phrase("mail/questions", "disowned", forged=False)
                )


def _file_answer(
    tx: GameTransaction, answer_id: int, asked: Message, writer: Correspondent, opened: Opened, reason: Reason
) -> None:
    assert asked.seat is not None
    answer = tx.session.get_one(Message, answer_id)
    answer.proof, answer.text, answer.question_id = writer.proof, opened.document.text, asked.id
    seat_message(tx, answer, asked.seat)
    answer.mark(Status.CLOSED, reason)


def _chosen_game(text: str, titles: dict[int, str]) -> int | None:
    """`titles` are by game id, and were numbered in that sequence."""
    if len(text) > LONGEST_ANSWER + max(map(len, titles.values()), default=0):
        return None
    if named := _named_in(text, titles):
        return named[0]
    if number := choice_number(text):
        return sorted(titles)[number - 1] if number <= len(titles) else None
    stems = {word[:STEM] for word in _words(text).split() if len(word) >= STEM}
    fitting = [
        key for key, title in titles.items() if stems <= {word[:STEM] for word in _words(title).split()}
    ]
    return fitting[0] if stems and len(fitting) == 1 else None


def _named_in(text: str, titles: dict[int, str]) -> list[int]:
    """The one title that the text holds, if there is just one. «Век» is held whenever «Век 2» is."""
    said = _words(text)
    named = {key: _words(title) for key, title in titles.items() if _words(title) in said}
    longest = [key for key in named if not any(k != key and named[key] in named[k] for k in named)]
    return longest if len(longest) == 1 else []


def _words(text: str) -> str:
    return f" {' '.join(re.findall(r'[0-9a-zа-я]+', text.lower().replace('ё', 'е')))} "
