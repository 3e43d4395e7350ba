"""What anyone may see: the thread, the votes and, after the end, the chronicle."""

from math import ceil

from flask import Blueprint, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import ColumnElement, func, select

from service.play.core.transaction import GameTransaction
from service.play.delivery.envelope import without_mark
from service.play.flow.tally import tally
from service.play.intake.pages import post_on_board
from service.store.models import BoardPost, GameStatus
from service.web.context import Attempt
from service.web.players.chronicle import chronicle
from service.web.players.frame import game_page
from service.web.players.personal_links import change, look, own_seat
from service.web.players.roster import roster

blueprint = Blueprint("public", __name__, url_prefix="/g/<slug>")
blueprint.add_app_template_filter(without_mark)

POSTS_A_PAGE = 30


@blueprint.get("")
def home(slug: str) -> str:
    with look(slug) as tx:
        if tx.game.status == GameStatus.FINISHED and "page" not in request.args:
            return game_page("chronicle", tx, chronicle=chronicle(tx), roster=roster(tx))
        return _thread(tx, request.args.get("page", type=int))


@blueprint.post("")
def write(slug: str) -> ResponseReturnValue:
    with Attempt(), change(slug) as tx:
        written = post_on_board(tx, own_seat(tx), request.form.get("text", ""))
        return redirect(_place_of(slug, written.number))
    with look(slug) as tx:
        return _thread(tx, None), 422


@blueprint.get("/posts/<int:number>")
def post(slug: str, number: int) -> ResponseReturnValue:
    with look(slug) as tx:
        if not 1 <= number <= _last_number(tx):
            abort(404)
    return redirect(_place_of(slug, number))


@blueprint.get("/votes")
def votes(slug: str) -> str:
    with look(slug) as tx:
        tallies = [count for phase in tx.game.phases if (count := tally(tx, phase))]
        return game_page("votes", tx, tallies=tallies)


def _thread(tx: GameTransaction, page: int | None) -> str:
    """The last page, unless another is asked for."""
    pages = _page_of(max(1, _last_number(tx)))
    page = pages if page is None else min(max(page, 1), pages)
    on_page = BoardPost.number.between((page - 1) * POSTS_A_PAGE + 1, page * POSTS_A_PAGE)
    shown = select(BoardPost).where(_is_public(tx), on_page).order_by(BoardPost.number)
    return game_page(
        "thread",
        tx,
        posts=tx.session.scalars(shown).all(),
        page=page,
        pages=pages,
        roster=roster(tx),
        tallies=[count for phase in tx.round if tx.running and (count := tally(tx, phase))],
    )


def _is_public(tx: GameTransaction) -> ColumnElement[bool]:
    return (BoardPost.game_id == tx.game.id) & BoardPost.side.is_(None)


def _last_number(tx: GameTransaction) -> int:
    return tx.session.scalar(select(func.max(BoardPost.number)).where(_is_public(tx))) or 0


def _page_of(number: int) -> int:
    return ceil(number / POSTS_A_PAGE)


def _place_of(slug: str, number: int) -> str:
    return url_for(".home", slug=slug, page=_page_of(number), _anchor=f"post-{number}")
