"""What a player does through his personal link."""

import secrets
from datetime import datetime, timedelta

from sqlalchemy import Select, func, select

from parsers.document import MAX_OWN_CHARACTERS, Document
from parsers.markup import read_markup
from service.play.core.errors import PlayError
from service.play.core.transaction import GameTransaction
from service.play.core.world import World
from service.play.flow.public_speech import why_silent
from service.play.intake.private import read_private, seat_message
from service.play.intake.reading import read_ahead
from service.play.intake.room import say_in_room
from service.play.intake.thread import fetch_thread, thread_source
from service.store.models import BoardPost, Channel, Letter, Message, Proof, Seat

MOST_IN_A_MINUTE = 20
SILENCES = {"dead": "dead_are_silent", "muted": "muted_are_silent", "night": "night_is_silent"}


def post_on_board(tx: GameTransaction, seat: Seat, text: str) -> BoardPost:
    """The worker reads it from the board as it would from any forum."""
    if refusal := refusal_to_post(tx, seat):
        raise refusal
    recent = (BoardPost.game_id == tx.game.id, BoardPost.side.is_(None), BoardPost.seat_id == seat.id)
    _refuse_flood(tx, select(func.count()).where(*recent, BoardPost.posted_at > _a_minute_ago(tx)))
    post = BoardPost(game_id=tx.game.id, seat=seat, body=checked(text), posted_at=tx.arrived_at)
    tx.session.add(post)
    tx.session.flush()
    seat.heard_at = tx.thread().poll_at = tx.now
    return post


def refusal_to_post(tx: GameTransaction, seat: Seat) -> PlayError | None:
    """What keeps him from posting on the board, if anything does."""
    if tx.thread().url:
        return PlayError("board_closed")
    silence = why_silent(tx, seat)
    return PlayError(SILENCES[silence]) if silence else None


def read_the_board(world: World, thread_id: int) -> None:
    """So that the author sees at once what was taken from his post. If the worker is at it, he will soon."""
    with world.db.claim(thread_source(thread_id)) as ours:
        if ours:
            fetch_thread(world, thread_id)


def read_before_the_lock(tx: GameTransaction, seat: Seat, text: str) -> None:
    """Call it before `send_order` or `write_in_room`, so that a long text holds up nobody else."""
    read_ahead(tx, seat, read_markup(checked(text), "plain"))


def send_order(tx: GameTransaction, seat: Seat, text: str, answers_letter: int | None = None) -> Message:
    """The receipt is on his page as soon as this returns."""
    replied = tx.session.get(Letter, answers_letter) if answers_letter else None
    message, document = _from_page(tx, seat, text)
    read_private(tx, message, document, replied if replied and replied.seat is seat else None)
    return message


def write_in_room(tx: GameTransaction, seat: Seat, text: str) -> None:
    message, _ = _from_page(tx, seat, text)
    say_in_room(tx, message, Document(checked(text)))


def typed_message(
    tx: GameTransaction, seat: Seat, text: str, channel: Channel, proof: Proof, stamp: datetime
) -> tuple[Message, Document]:
    message = Message(
        source=f"game-{tx.game.id}",
        key=secrets.token_hex(12),
        channel=channel,
        private=True,
        stamp=stamp,
        seen_at=tx.now,
        author=tx.actor or seat.name,
        raw=checked(text).encode(errors="replace"),
        proof=proof,
    )
    seat_message(tx, message, seat)
    return message, read_markup(checked(text), "plain")


def checked(text: str) -> str:
    text = text.replace("\r\n", "\n").strip()
    if not text:
        raise PlayError("empty_text")
    if len(text) > MAX_OWN_CHARACTERS:
        raise PlayError("text_too_long", most=MAX_OWN_CHARACTERS)
    return text


def _from_page(tx: GameTransaction, seat: Seat, text: str) -> tuple[Message, Document]:
    recent = (Message.source == f"game-{tx.game.id}", Message.seat_id == seat.id)
    _refuse_flood(tx, select(func.count()).where(*recent, Message.seen_at > _a_minute_ago(tx)))
    return typed_message(tx, seat, text, Channel.PAGE, Proof.LINK, tx.arrived_at)


def _a_minute_ago(tx: GameTransaction) -> datetime:
    return tx.now - timedelta(minutes=1)


def _refuse_flood(tx: GameTransaction, recent: Select[int]) -> None:
    if tx.session.scalars(recent).one() >= MOST_IN_A_MINUTE:
        raise PlayError("too_often")
