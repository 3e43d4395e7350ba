"""From the deal to the start: see it, change it, send the cards, and see who has answered."""

from collections import Counter
from dataclasses import replace
from datetime import timedelta
from math import ceil
from urllib.parse import urlsplit

from flask import Blueprint, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue
from sqlalchemy import select

from engine.rules import SetupError
from engine.state import Card
from service.gamefiles.cards import can_be_held
from service.gamefiles.similar_names import families
from service.mail.connection import is_loopback
from service.play.core.sources import routes_to
from service.play.core.transaction import GameTransaction
from service.play.delivery.envelope import personal_link
from service.play.master.players import resend_card, set_aliases, set_note
from service.play.outgoing.alarms import open_alarms
from service.play.setup.addresses import clean_address
from service.play.setup.appointed import appointed
from service.play.setup.card_routes import card_routes
from service.play.setup.create import redeal
from service.play.setup.delete import delete_game
from service.play.setup.forum_contacts import time_to_write_to_all
from service.play.setup.seating import signup_of
from service.play.setup.seats import change_address
from service.play.setup.start import send_cards, start_game
from service.store.models import GameStatus, Letter, LetterKind, Seat
from service.texts.cleaning import one_line
from service.web.console.act_preview import shown_first
from service.web.context import Attempt, change, current_master, look, show_refusal
from service.web.setup.rules_form import edited_since, rules_refusal
from service.web.setup.words import done, typed

pages = Blueprint("deal", __name__, url_prefix="/games/<int:game_id>/deal")


@pages.get("")
def show(game_id: int) -> str:
    with look(game_id) as tx:
        game, opening = tx.game, tx.load(tx.game.deal)
        letters = select(Letter).where(Letter.game_id == game_id, Letter.kind == LetterKind.CARD)
        return render_template(
            "web/setup/deal.html",
            tx=tx,
            cards=opening.cards,
            appointed=appointed(game),
            signup=signup_of(tx),
            forum_minutes=ceil(time_to_write_to_all(tx) / timedelta(minutes=1)),
            edited=edited_since(tx.session, game) if game.status == GameStatus.DRAFT else None,
            routes=card_routes(tx),
            sides=Counter(card.side for card in opening.cards.values()),
            alike=families(list(opening.cards), {seat.name: seat.aliases for seat in game.seats}),
            alarms=open_alarms(tx.session, game),
            letters={letter.seat_id: letter for letter in tx.session.scalars(letters.order_by(Letter.id))},
            links={seat.id: personal_link(tx, seat) for seat in game.seats},
            on_loopback=is_loopback(urlsplit(tx.url).hostname or ""),
            first_phase=opening.phase,
            first_deadline=tx.when(tx.calendar.first_deadline(opening.phase.kind, tx.now)),
        )


@pages.post("/redraw")
def redraw(game_id: int) -> ResponseReturnValue:
    with Attempt(), change(game_id) as tx:
        redeal(tx)
        return _back(game_id, "redrawn", kept=len(appointed(tx.game)), seats=len(tx.game.seats))
    return show(game_id), 422


@pages.get("/by-hand")
def hand_form(game_id: int) -> ResponseReturnValue:
    with look(game_id) as tx:
        if tx.game.status != GameStatus.DRAFT:
            return redirect(f"/games/{game_id}/deal")
        return _hand_page(tx)


@pages.post("/by-hand")
def deal_by_hand(game_id: int) -> ResponseReturnValue:
    with Attempt():
        try:
            with change(game_id) as tx:
                narrator = tx.narrator
                redeal(tx, _typed_cards(tx))
                return _back(game_id, "dealt_by_hand")
        except SetupError as error:
            show_refusal(rules_refusal(error, narrator))
    with look(game_id) as tx:
        return _hand_page(tx), 422


@pages.post("/seats/<int:number>")
def mend_seat(game_id: int, number: int) -> ResponseReturnValue:
    """Either button saves the form first, so a card never goes to an address that he has just corrected."""
    with Attempt():
        with change(game_id) as tx, shown_first(tx, when=lambda effects: effects.told):
            facts = _mend(tx, _seat(tx, number))
        return _back(game_id, "seat_mended", **facts)
    return show(game_id), 422


def _mend(tx: GameTransaction, seat: Seat) -> dict[str, object]:
    note, email = one_line(typed("note")), clean_address(typed("email"))
    aliases = [name.strip() for name in typed("aliases").split(",") if name.strip()]
    if aliases != seat.aliases:
        set_aliases(tx, seat, aliases)
    if note != seat.note:
        set_note(tx, seat, note)
    link, moved, resend = seat.link, email != seat.email, "resend" in request.form
    if moved:
        change_address(tx, seat, email)
    elif resend:
        resend_card(tx, seat)
    dealt = tx.game.status != GameStatus.DRAFT
    mailed = dealt and (moved or resend) and bool(routes_to(seat, tx.now))
    return {"name": seat.name, "mailed": mailed, "renewed": dealt and seat.link != link}


@pages.post("/send")
def send(game_id: int) -> ResponseReturnValue:
    with Attempt(), change(game_id) as tx:
        send_cards(tx)
        return _back(game_id, "cards_sent", by_hand=len(card_routes(tx).by_hand), seats=len(tx.game.seats))
    return show(game_id), 422


@pages.post("/start")
def start(game_id: int) -> ResponseReturnValue:
    with Attempt():
        with change(game_id) as tx, shown_first(tx):
            start_game(tx)
        done("started")
        return redirect(f"/games/{game_id}")
    return show(game_id), 422


@pages.post("/discard")
def discard(game_id: int) -> ResponseReturnValue:
    with Attempt(), change(game_id) as tx:
        if tx.game.master_id != current_master().id:
            abort(403)
        signup = signup_of(tx)
        back = f"/signups/{signup.id}" if signup else "/"
        delete_game(tx)
        done("discarded", signup=bool(signup))
        return redirect(back)
    return show(game_id), 422


def _back(game_id: int, code: str, **facts: object) -> ResponseReturnValue:
    done(code, **facts)
    return redirect(f"/games/{game_id}/deal")


def _seat(tx: GameTransaction, number: int) -> Seat:
    return next((seat for seat in tx.game.seats if seat.number == number), None) or abort(404)


def _hand_page(tx: GameTransaction) -> str:
    cards = tx.state.cards if "keep" in request.args else appointed(tx.game)
    return render_template(
        "web/setup/by_hand.html",
        tx=tx,
        cards={} if "clear" in request.args else cards,
        possible=tx.rules.cards,
    )


def _typed_cards(tx: GameTransaction) -> dict[str, Card]:
    cards = {}
    for seat in tx.game.seats:
        side, _, role = typed(f"card.{seat.number}").partition("/")
        if side:
            card = Card(side, role or None)
            # The list of professions stays on the form for a role that has none.
            skilled = replace(card, professions=tuple(filter(None, [typed(f"profession.{seat.number}")])))
            cards[seat.name] = skilled if can_be_held(tx.rules, skilled) else card
    return cards
