"""A player's own pages. The team's room is a part of his desk: an address of its own would give him away."""

from flask import Blueprint, Response, make_response, redirect, request
from flask.typing import ResponseReturnValue

from service.play.core.transaction import GameTransaction
from service.play.flow.public_speech import may_say_last_words
from service.play.flow.self_closing import awaits_pass
from service.play.intake.pages import read_before_the_lock, send_order, write_in_room
from service.play.intake.questions import open_questions
from service.play.orders.ledger import ledger
from service.play.orders.receipts import what_stands
from service.play.outgoing.contacts import open_invitation
from service.play.setup.start import card_facts
from service.store.models import PhaseStatus, Seat
from service.web.context import Attempt, report
from service.web.players import letters
from service.web.players.channels import channels_of, choose_channel
from service.web.players.layout import asked_number, game_page
from service.web.players.personal_links import change, look, note_card_seen, own_seat, page_address
from service.web.players.room import room_page

blueprint = Blueprint("private", __name__, url_prefix="/g/<slug>")


@blueprint.get("/card")
def card(slug: str) -> Response:
    if request.method == "GET":  # HEAD reads nothing.
        with change(slug) as tx:
            own_seat(tx).heard_at = tx.now
    with look(slug) as tx:
        seat = own_seat(tx)
        response = make_response(game_page("card", tx, facts=card_facts(tx, seat)))
        note_card_seen(response, seat)
        return response


@blueprint.get("/me")
def desk(slug: str) -> str:
    with look(slug) as tx:
        return _desk(tx, own_seat(tx), asked_number("after"))


@blueprint.post("/me")
def send(slug: str) -> ResponseReturnValue:
    form, text = request.form.get("form", ""), request.form.get("text", "")
    with Attempt():
        with look(slug) as tx:
            read_before_the_lock(tx, own_seat(tx), text)
        with change(slug) as tx:
            seat = own_seat(tx)
            # Letters go by their tokens and by his own count: ids would tell how busy the others are.
            had = letters.count(tx, seat)
            if form == "talk":
                write_in_room(tx, seat, text)
            else:
                send_order(tx, seat, text, letters.id_of(tx, seat, form))
            if post := asked_number("post"):  # He answered a question under his post on the board.
                return redirect(page_address(tx, seat, f"/posts/{post}"))
            return redirect(page_address(tx, seat, "/me", after=had) + "#sent")
    with look(slug) as tx:
        return _desk(tx, own_seat(tx), None), 422


@blueprint.post("/me/channel")
def choose(slug: str) -> ResponseReturnValue:
    with change(slug) as tx:
        seat = own_seat(tx)
        choose_channel(tx, seat, request.form.get("account", type=int))
        report("web/players/notes", "channel_chosen")
        return redirect(page_address(tx, seat, "/me"))


def _desk(tx: GameTransaction, seat: Seat, had: int | None) -> str:
    """`had` is how many letters he had before he wrote: the replies among the rest are his receipt."""
    moves = tx.may_move(seat)
    is_open = tx.running and moves and tx.phase.status == PhaseStatus.OPEN
    view = tx.view(seat)
    actions = [action for action in tx.rules.allowed(view) if not action.withdraws] if is_open else []
    return game_page(
        "desk",
        tx,
        moves=moves,
        last_words=may_say_last_words(tx, seat),
        status=tx.narrator.status(view),
        stands=what_stands(tx, seat),
        debts=[debt for debt in ledger(tx, tx.phase).debts(seat) if debt.mandatory] if is_open else [],
        awaits_pass=is_open and awaits_pass(tx, ledger(tx, tx.phase), seat),
        examples=tx.narrator.examples(view, actions),
        had=had,
        replies=[] if had is None else letters.latest_replies(tx, seat, had),
        questions=open_questions(tx, seat) if moves else [],
        letters=letters.letter_page(tx, seat, asked_number("skip") or 0),
        channels=channels_of(tx, seat),
        invitation=open_invitation(seat),
        room=room_page(tx, seat, asked_number("from")),
    )
