"""What was taken from a post, for the board to show beside it."""

from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import selectinload

from engine.orders import Order
from service.play.core.transaction import GameTransaction
from service.play.intake.questions import Question, open_questions
from service.play.orders.ledger import ledger
from service.store.models import Letter, Message, Seat


@dataclass(frozen=True)
class PostReading:
    votes: list[Order]  # Accepted ones, which everyone may see.
    stands: bool  # No later vote has replaced them.
    # For its author alone:
    note: str  # Our last word on it, unless that is the question or only a receipt for these votes.
    question: Question | None


def readings_of_posts(
    tx: GameTransaction, numbers: Iterable[int], viewer: Seat | None
) -> dict[int, PostReading]:
    """By their numbers on the built-in board. A post that has not been read yet has none."""
    boards = [f"thread-{thread.id}" for thread in tx.game.all_threads if thread.url is None]
    wanted = select(Message).where(Message.source.in_(boards), Message.key.in_(map(str, numbers)))
    posts = tx.session.scalars(wanted.options(selectinload(Message.orders))).all()
    phase_ids = {row.phase_id for post in posts for row in post.orders}
    books = {phase.id: ledger(tx, phase) for phase in tx.game.phases if phase.id in phase_ids}
    own = [post.id for post in posts if viewer and post.seat is viewer and not post.by_predecessor]
    letters = select(Letter.answers_id, Letter.text).where(Letter.answers_id.in_(own)).order_by(Letter.id)
    notes = dict(tx.session.execute(letters).all())
    asked = {each.message: each for each in open_questions(tx, viewer)} if viewer and own else {}
    readings = {}
    for post in posts:
        votes, stands = [], False
        for row in post.orders:
            order, book = Order.from_list(row.parts), books.get(row.phase_id or 0)
            if book and tx.slot(order).ballot and not row.void and not book.refusal(row):
                votes.append(order)
                stands = stands or book.in_slot(row.seat, tx.slot(order)) is row
        settled = post in asked or post.was_withdrawn or 0 < len(votes) == len(post.orders)
        readings[int(post.key)] = PostReading(
            votes, stands, "" if settled else notes.get(post.id, ""), asked.get(post)
        )
    return readings
