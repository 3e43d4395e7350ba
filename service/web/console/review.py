"""One message: the master's decision on it, and a message that he enters himself."""

from flask import abort

from engine.orders import Order
from parsers.reading import Reading
from service.play.core.errors import PlayError
from service.play.core.transaction import GameTransaction
from service.play.master import players, review
from service.play.orders.held import messages
from service.play.setup.threads import link_account
from service.store.json_columns import load_reading
from service.store.models import GameStatus, Message, Status
from service.web.console import fields
from service.web.console.message_cards import cards_for
from service.web.console.nickname import bearer
from service.web.console.routing import STARTED, Done, action, done, page, show
from service.web.console.standing import JudgedOrders

EARLY = "/messages"
MESSAGE = "/messages/<int:message_id>"


@page(EARLY)
def early(tx: GameTransaction) -> str:
    """Answers to the role cards. A game that has not started has no screen of its own to show them."""
    return show("early", tx, held=cards_for(JudgedOrders(tx), messages(tx, Status.HELD)))


@page(MESSAGE)
def message(tx: GameTransaction, message_id: int) -> str:
    (card,) = cards_for(JudgedOrders(tx), [_find(tx, message_id)])
    return show("message", tx, card=card)


@action(f"{MESSAGE}/accept", refused_on=message)
def accept(tx: GameTransaction, message_id: int) -> Done:
    accepted, orders = _find(tx, message_id), fields.orders(tx)
    reading = load_reading(accepted.reading)
    review.accept(tx, accepted, orders)
    alias = _keep_alias(tx, reading, orders) if fields.text("keep-alias") else None
    (card,) = cards_for(JudgedOrders(tx), [accepted])
    name = accepted.seat and accepted.seat.name
    return done("accepted", _back(tx), name=name, judged_orders=card.judged_orders, alias=alias)


@action(f"{MESSAGE}/reject", refused_on=message)
def reject(tx: GameTransaction, message_id: int) -> Done:
    review.reject(tx, _find(tx, message_id), fields.text("why"))
    return done("rejected", _back(tx))


@action(f"{MESSAGE}/dismiss", refused_on=message)
def dismiss(tx: GameTransaction, message_id: int) -> Done:
    review.dismiss(tx, _find(tx, message_id))
    return done("dismissed", _back(tx))


@action(f"{MESSAGE}/offer", refused_on=message)
def offer(tx: GameTransaction, message_id: int) -> Done:
    review.offer_now(tx, _find(tx, message_id))
    return done("offered_now", then=f"/messages/{message_id}")


@action(f"{MESSAGE}/answer", refused_on=message)
def answer(tx: GameTransaction, message_id: int) -> Done:
    review.answer(tx, _find(tx, message_id), fields.text("text"))
    return done("answered", _back(tx))


@action(f"{MESSAGE}/link", refused_on=message)
def link(tx: GameTransaction, message_id: int) -> Done:
    post, seat = _find(tx, message_id), tx.seat(fields.text("seat"))
    if not post.author_id:
        raise fields.refusal("no_account")
    link_account(tx, seat, post.author_id, post.author)
    return done("linked", name=seat.name, account=post.author)


@page("/enter", when=STARTED)
def enter_form(tx: GameTransaction) -> str:
    return show("enter", tx)


@action("/enter", refused_on=enter_form)
def enter(tx: GameTransaction) -> Done:
    seat = tx.seat(fields.text("seat"))
    entered = review.enter(tx, seat, fields.text("text"), fields.moment(tx, "stamp"))
    tx.session.flush()
    return done("entered", then=f"/messages/{entered.id}")


def _keep_alias(tx: GameTransaction, reading: Reading, orders: list[Order]) -> tuple[str, str]:
    alias, owner = fields.text("alias"), fields.text("alias-of") or bearer(reading, orders, tx.state.cards)
    if not (alias and owner):
        raise fields.refusal("whose_alias")
    seat = tx.seat(owner)
    players.set_aliases(tx, seat, [*seat.aliases, alias])
    return alias, seat.name


def _back(tx: GameTransaction) -> str:
    return EARLY if tx.game.status == GameStatus.DEALT else ""


def _find(tx: GameTransaction, message_id: int) -> Message:
    try:
        return review.find_message(tx, message_id)
    except PlayError:
        abort(404)
