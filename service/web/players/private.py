"""A player's own pages. The team's room is a part of his desk: an address of its own would give him away."""

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import select

from service.play.core.transaction import GameTransaction
from service.play.intake.pages import send_order, write_in_room
from service.play.intake.questions import YES_OR_NO
from service.play.intake.room import room_of
from service.play.orders.held import open_doubts
from service.play.orders.ledger import ledger
from service.play.orders.receipts import what_stands
from service.play.setup.start import card_facts
from service.store.json_columns import load_reading
from service.store.models import BoardPost, Delivery, Letter, LetterKind, PhaseStatus, Reason, Seat
from service.web.context import Attempt
from service.web.players.frame import game_page
from service.web.players.personal_links import change, look, own_seat

blueprint = Blueprint("private", __name__, url_prefix="/g/<slug>")

NOT_ON_THE_DESK = (
    LetterKind.CARD,  # It has a page of its own.
    LetterKind.ROOM,  # Shown in the room, and only while he may enter it.
    # These quote letters that may be about another game, or from a forger.
    LetterKind.WHICH_GAME,
    LetterKind.UNVERIFIED,
)


@blueprint.get("/card")
def card(slug: str) -> str:
    if request.method == "GET":  # HEAD reads nothing.
        with change(slug) as tx:
            own_seat(tx).heard_at = tx.now
    with look(slug) as tx:
        return game_page("card", tx, facts=card_facts(tx, own_seat(tx)))


@blueprint.get("/me")
def desk(slug: str) -> str:
    with look(slug) as tx:
        return _desk(tx, own_seat(tx), request.args.get("after", type=int))


@blueprint.post("/me")
def send(slug: str) -> ResponseReturnValue:
    form, text = request.form.get("form"), request.form.get("text", "")
    with Attempt(), change(slug) as tx:
        seat = own_seat(tx)
        letters = _letters(tx, seat)
        if form == "talk":
            write_in_room(tx, seat, text)
        else:
            # Letters go by their tokens and by his own count: ids would tell how busy the others are.
            send_order(tx, seat, text, next((each.id for each in letters if each.token == form), None))
        return redirect(url_for(".desk", slug=slug, after=len(letters), _anchor="sent"))
    with look(slug) as tx:
        return _desk(tx, own_seat(tx), None), 422


def _desk(tx: GameTransaction, seat: Seat, seen: int | None) -> str:
    """`seen` is how many letters he had before he wrote: the replies among the rest are his receipt."""
    letters, plays = _letters(tx, seat), tx.plays(seat)
    questions = _questions(tx, seat, letters) if plays else []
    replies = [] if seen is None else [letter for letter in letters[max(seen, 0) :] if letter.answers_id]
    is_open = tx.running and plays and tx.phase.status == PhaseStatus.OPEN
    view = tx.view(seat)
    actions = [action for action in tx.rules.allowed(view) if not action.withdraws] if is_open else []
    return game_page(
        "desk",
        tx,
        plays=plays,
        status=tx.narrator.status(view) if plays else [],
        stands=what_stands(tx, seat),
        debts=[debt for debt in ledger(tx, tx.phase).debts(seat) if debt.mandatory] if is_open else [],
        examples=tx.narrator.examples(view, actions),
        just_sent=seen is not None,
        replies=replies,
        questions=[(letter, letter.answers and letter.answers.reason in YES_OR_NO) for letter in questions],
        letters=letters[::-1],
        room=_room(tx, seat),
    )


def _letters(tx: GameTransaction, seat: Seat) -> list[Letter]:
    his = select(Letter).where(
        Letter.seat_id == seat.id, Letter.status != Delivery.DROPPED, Letter.kind.not_in(NOT_ON_THE_DESK)
    )
    return list(tx.session.scalars(his.order_by(Letter.id)))


def _questions(tx: GameTransaction, seat: Seat, letters: list[Letter]) -> list[Letter]:
    """The latest letter about each message of his that a short answer can still complete."""
    latest = {letter.answers_id: letter for letter in letters}
    return [
        latest[message.id]
        for message in open_doubts(tx)
        if message.id in latest
        and message.reason in (Reason.UNSURE, *YES_OR_NO)
        and not load_reading(message.reading).conditional
    ]


def _room(tx: GameTransaction, seat: Seat) -> list[BoardPost] | None:
    if not (side := room_of(tx, seat)):
        return None
    posts = select(BoardPost).where(BoardPost.game_id == tx.game.id, BoardPost.side == side)
    return list(tx.session.scalars(posts.order_by(BoardPost.id)))
