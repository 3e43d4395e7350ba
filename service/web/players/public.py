"""What anyone may see: the thread, the votes and, after the end, the chronicle."""

from functools import partial
from math import ceil

from flask import Blueprint, abort, redirect, request
from flask.typing import ResponseReturnValue
from sqlalchemy import Select, func, select

from service.play.core.transaction import GameTransaction
from service.play.delivery.envelope import without_mark
from service.play.flow.public_speech import may_say_last_words, take_last_words
from service.play.flow.tally import tally
from service.play.intake.pages import checked, post_on_board, read_the_board, refusal_to_post
from service.play.intake.post_readings import readings_of_posts
from service.store.models import BoardPost, GameStatus, Seat
from service.texts.render import phrase
from service.web.context import Attempt, current_world, report
from service.web.players.chronicle import chronicle
from service.web.players.layout import asked_number, game_page
from service.web.players.personal_links import change, look, own_seat, page_address, visitor_seat
from service.web.players.quoting import quote_of, reply_to, with_pasted_posts_quoted
from service.web.players.roster import roster

blueprint = Blueprint("public", __name__, url_prefix="/g/<slug>")
blueprint.add_app_template_filter(without_mark)

POSTS_A_PAGE = 30
POSTS_COMPARED = 60  # With a new one, to tell whether it copies one of them without its heading.


@blueprint.get("")
def home(slug: str) -> str:
    with look(slug) as tx:
        if tx.game.status == GameStatus.FINISHED and "page" not in request.args:
            return game_page("chronicle", tx, chronicle=chronicle(tx), roster=roster(tx))
        return _thread(tx, asked_number("page"))


@blueprint.post("")
def write(slug: str) -> ResponseReturnValue:
    with Attempt():
        with look(slug) as tx:
            seat, typed = own_seat(tx), checked(request.form.get("text", ""))
            text = with_pasted_posts_quoted(typed, _latest_by_others(tx, seat), partial(_numbered, tx))
        with change(slug) as tx:
            seat = own_seat(tx)
            number, board = post_on_board(tx, seat, text).number, tx.thread().id
            place = _place_of(tx, seat, number, pasted=number if text != typed else None)
        read_the_board(current_world(), board)
        return redirect(place)
    with look(slug) as tx:
        return _thread(tx, None), 422


@blueprint.post("/last-words")
def say_last_words(slug: str) -> ResponseReturnValue:
    with Attempt(), change(slug) as tx:
        seat = own_seat(tx)
        take_last_words(tx, seat, request.form.get("text", "").replace("\r\n", "\n"))
        report("web/players/notes", "last_words_taken")
        return redirect(page_address(tx, seat))
    with look(slug) as tx:
        return _thread(tx, None), 422


@blueprint.get("/posts/<int:number>")
def post(slug: str, number: int) -> ResponseReturnValue:
    with look(slug) as tx:
        if not 1 <= number <= _last_number(tx):
            abort(404)
        return redirect(_place_of(tx, visitor_seat(tx), number))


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
    posts = tx.session.scalars(_public_posts(tx).where(on_page).order_by(BoardPost.number)).all()
    me = visitor_seat(tx)
    return game_page(
        "thread",
        tx,
        posts=posts,
        readings=readings_of_posts(tx, [post.number for post in posts], me),
        page=page,
        pages=pages,
        roster=roster(tx),
        tallies=[count for phase in tx.round if tx.running and (count := tally(tx, phase))],
        why_silent=me and refusal_to_post(tx, me),
        last_words=me and may_say_last_words(tx, me),
        vote_marks=phrase("common", "vote_mark", options=tx.options),
        pasted=asked_number("pasted"),
        opening=_opening(tx),
        reply_to=reply_to,
        quote_of=quote_of,
    )


def _opening(tx: GameTransaction) -> str:
    """What the reply form starts with after a tap on Reply or Quote, in a browser with no scripts."""
    for button, words in (("reply", reply_to), ("quote", quote_of)):
        if (number := asked_number(button)) and (post := _numbered(tx, number)):
            return f"{words(post)}\n\n"
    return ""


def _public_posts(tx: GameTransaction) -> Select[BoardPost]:
    return select(BoardPost).where(BoardPost.game_id == tx.game.id, BoardPost.side.is_(None))


def _numbered(tx: GameTransaction, number: int) -> BoardPost | None:
    return tx.session.scalar(_public_posts(tx).where(BoardPost.number == number))


def _latest_by_others(tx: GameTransaction, seat: Seat) -> list[BoardPost]:
    latest = _public_posts(tx).order_by(BoardPost.number.desc()).limit(POSTS_COMPARED)
    return [post for post in tx.session.scalars(latest) if post.seat is not seat]


def _last_number(tx: GameTransaction) -> int:
    return tx.session.scalar(_public_posts(tx).with_only_columns(func.max(BoardPost.number))) or 0


def _page_of(number: int) -> int:
    return ceil(number / POSTS_A_PAGE)


def _place_of(tx: GameTransaction, seat: Seat | None, number: int, pasted: int | None = None) -> str:
    return f"{page_address(tx, seat, page=_page_of(number), pasted=pasted)}#post-{number}"
