"""The players, and the master's dealings with each."""

import re

from flask import abort, request
from sqlalchemy import select

from engine.orders import REVIVE
from service.play.core.sources import routes_to
from service.play.core.transaction import GameTransaction
from service.play.delivery.envelope import personal_link
from service.play.master import intervene, players
from service.play.setup.card_routes import card_routes
from service.play.setup.create import Player
from service.play.setup.forum_contacts import forum_accounts_of
from service.play.setup.seating import keep_reserve, reserve_of, signup_of
from service.play.setup.seats import change_address, renew_link
from service.store.models import Letter, Seat
from service.web.console import fields
from service.web.console.chart import chart
from service.web.console.routing import Done, action, done, page, show

HERE = "/players"
PLAYER = f"{HERE}/<int:seat_id>"
LETTERS_SHOWN = 10


@page(HERE)
def roster(tx: GameTransaction) -> str:
    links = {seat: personal_link(tx, seat) for seat in tx.game.seats}
    return show("players", tx, links=links, chart=chart(tx), signup=signup_of(tx), reserve=reserve_of(tx))


@action(f"{HERE}/write", refused_on=roster, shown_first=True)
def write_to_many(tx: GameTransaction) -> Done:
    seats = tx.game.seats if request.form.get("to") == "all" else tx.living
    players.write_to(tx, seats, fields.text("text"))
    return done("wrote", then=HERE)


@page(PLAYER)
def player(tx: GameTransaction, seat_id: int) -> str:
    seat = _find(tx, seat_id)
    letters = (
        select(Letter).where(Letter.seat_id == seat.id).order_by(Letter.created_at.desc(), Letter.id.desc())
    )
    at_once = [kind for kind in tx.rules.acts if kind.at_once and kind.needs_seat]
    return show(
        "player",
        tx,
        seat=seat,
        view=tx.view(seat),
        link=personal_link(tx, seat),
        acts=[kind for kind in at_once if (kind.key == REVIVE) != tx.plays(seat)],
        reserve=reserve_of(tx),
        mailed=bool(routes_to(seat, tx.now)),
        letters=tx.session.scalars(letters.limit(LETTERS_SHOWN)).all(),
    )


@action(f"{PLAYER}/write", refused_on=player)
def write(tx: GameTransaction, seat_id: int) -> Done:
    players.write_to(tx, [_find(tx, seat_id)], fields.text("text"))
    return done("wrote", then=f"{HERE}/{seat_id}")


@action(f"{PLAYER}/resend", refused_on=player)
def resend(tx: GameTransaction, seat_id: int) -> Done:
    players.resend_card(tx, _find(tx, seat_id))
    return done("card_resent", then=f"{HERE}/{seat_id}")


@action(f"{PLAYER}/names", refused_on=player)
def describe(tx: GameTransaction, seat_id: int) -> Done:
    seat = _find(tx, seat_id)
    aliases = [alias.strip() for alias in re.split(r"[,;\n]", fields.text("aliases")) if alias.strip()]
    if aliases != seat.aliases:
        players.set_aliases(tx, seat, aliases)
    if fields.text("note") != seat.note:
        players.set_note(tx, seat, fields.text("note"))
    return done("saved", then=f"{HERE}/{seat_id}")


@action(f"{PLAYER}/link", refused_on=player, shown_first=True)
def new_link(tx: GameTransaction, seat_id: int) -> Done:
    seat = _find(tx, seat_id)
    renew_link(tx, seat)
    return done("link_renewed", then=f"{HERE}/{seat_id}", sent=bool(routes_to(seat, tx.now)))


@action(f"{PLAYER}/address", refused_on=player, shown_first=True)
def new_address(tx: GameTransaction, seat_id: int) -> Done:
    seat = _find(tx, seat_id)
    link = seat.link
    change_address(tx, seat, fields.text("email") or None)
    mailed = bool(tx.game.master.mailbox and seat.email)
    return done("address_changed", then=f"{HERE}/{seat_id}", mailed=mailed, renewed=seat.link != link)


@action(f"{PLAYER}/replace", refused_on=player, shown_first=True)
def replace(tx: GameTransaction, seat_id: int) -> Done:
    seat, substitute = _find(tx, seat_id), fields.text("substitute")
    same_account = bool(fields.text("same_account"))
    if substitute:
        players.seat_substitute(tx, seat, fields.row_id(substitute), same_account=same_account)
    else:
        players.replace_player(tx, seat, fields.text("email"), fields.text("note"), same_account=same_account)
    by_forum = bool(forum_accounts_of(tx)) and not same_account
    on_entry = seat in card_routes(tx).on_entry
    return done(
        "seat_handed_over",
        then=f"{HERE}/{seat_id}",
        sent=bool(routes_to(seat, tx.now)),
        on_entry=on_entry,
        by_forum=by_forum,
    )


@action(f"{HERE}/reserve", refused_on=roster)
def reserve(tx: GameTransaction) -> Done:
    keep_reserve(tx, [Player(fields.text("name"), fields.text("email"))])
    return done("reserve_added", then=HERE)


@action(f"{PLAYER}/intervene", refused_on=player, shown_first=True)
def rule(tx: GameTransaction, seat_id: int) -> Done:
    seat, act = _find(tx, seat_id), fields.act(tx)
    if act.seat != seat.name:
        abort(400)
    intervene.intervene(tx, act)
    return done("intervened", then=f"{HERE}/{seat_id}", act=tx.narrator.act(act))


def _find(tx: GameTransaction, seat_id: int) -> Seat:
    return next((seat for seat in tx.game.seats if seat.id == seat_id), None) or abort(404)
