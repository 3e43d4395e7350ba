"""Finds the game behind a public address, and the player behind a personal link or its cookie.

A browser may hold several links of one game. Each has a cookie of its own, and every address on a
seat's pages names that cookie in `?as=`, so a tab never turns into another player's.
"""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from typing import Any
from urllib.parse import urlencode

from flask import Blueprint, abort, redirect, request, url_for
from sqlalchemy import select
from werkzeug import Response

from service.play.core import codes
from service.play.core.transaction import GameTransaction
from service.play.setup.logins import end_login, has_ended
from service.store.models import Game, GameStatus, Seat
from service.web.context import current_world, is_https
from service.web.request_stamps import arrived_at

blueprint = Blueprint("entrance", __name__)

LOGIN_COOKIE = "seat-"  # Followed by the seat's tag.
LATEST_COOKIE = "seat"  # The tag of the link opened last, for an address that names none.
CARD_COOKIE = "card-"
COOKIE_LIFE = timedelta(days=365)


@dataclass(frozen=True)
class SeatLogin:
    seat: Seat
    token: str


@blueprint.get("/l/<link>")
def enter(link: str) -> Response:
    """Stores nothing: link previews and mail scanners come here too."""
    with current_world().db.read() as session:
        seated = select(Game.slug).join(Game.seats).where(Seat.link == link, Game.status != GameStatus.DRAFT)
        slug = session.scalar(seated) or abort(404)
    tag, token = _tag(link), secrets.token_hex(12)
    response = redirect(f"{_home(slug)}/me?as={tag}")
    _set_cookie(response, slug, LOGIN_COOKIE + tag, _signed(link, token))
    _set_cookie(response, slug, LATEST_COOKIE, tag)
    return response


@blueprint.post("/g/<slug>/leave")
def leave(slug: str) -> Response:
    """Ends every login of this browser, or he would find himself in the seat of whoever used it before."""
    with look(slug) as tx:
        tokens = [login.token for login in _logins(tx).values()]
    if tokens:
        with current_world().db.write() as session:
            for token in tokens:
                end_login(session, token, current_world().now())
    response = redirect(_home(slug))
    for name in request.cookies:
        if name == LATEST_COOKIE or name.startswith((LOGIN_COOKIE, CARD_COOKIE)):
            response.delete_cookie(name, path=_home(slug))
    return response


@contextmanager
def look(slug: str) -> Iterator[GameTransaction]:
    with current_world().look(_game_id(slug)) as tx:
        yield tx


@contextmanager
def change(slug: str) -> Iterator[GameTransaction]:
    with look(slug) as tx:
        own_seat(tx)  # A stranger does not get as far as the game's lock.
        game_id = tx.game.id
    with current_world().change(game_id, arrived_at=arrived_at()) as tx:
        yield tx


def visitor_seat(tx: GameTransaction) -> Seat | None:
    logins, tag = _logins(tx), request.args.get("as")
    if tag is None and (request.method != "POST" or len(logins) == 1):
        tag = request.cookies.get(LATEST_COOKIE)
    return logins[tag].seat if tag in logins else None


def own_seat(tx: GameTransaction) -> Seat:
    return visitor_seat(tx) or abort(403)


def page_address(tx: GameTransaction, seat: Seat | None, path: str = "", **query: Any) -> str:
    """One of the game's pages, as this seat's."""
    given = {"as": seat and _tag(seat.link), **query}
    encoded = urlencode({name: value for name, value in given.items() if value is not None})
    return f"{_home(tx.game.slug)}{path}{'?' if encoded else ''}{encoded}"


def note_card_seen(response: Response, seat: Seat) -> None:
    _set_cookie(response, seat.game.slug, CARD_COOKIE + _tag(seat.link), "seen")


def has_seen_card(seat: Seat) -> bool:
    return CARD_COOKIE + _tag(seat.link) in request.cookies


def _logins(tx: GameTransaction) -> dict[str, SeatLogin]:
    """This browser's, by tag."""
    logins = {}
    for seat in tx.game.seats:
        tag = _tag(seat.link)
        if cookie := request.cookies.get(LOGIN_COOKIE + tag):
            token = cookie.partition(".")[0]
            genuine = cookie.isascii() and secrets.compare_digest(cookie, _signed(seat.link, token))
            if genuine and not has_ended(tx.session, token):
                logins[tag] = SeatLogin(seat, token)
    return logins


def _tag(link: str) -> str:
    """It tells nobody whose it is, so an address copied to a friend does not unmask a clone."""
    return codes.token(link, "tag")[:8]


def _signed(link: str, token: str) -> str:
    """Signed with the link, so it dies with the link, and does not give the link away."""
    return f"{token}.{codes.token(link, f'login/{token}')}"


def _set_cookie(response: Response, slug: str, name: str, value: str) -> None:
    # The path keeps the cookies of different games apart.
    response.set_cookie(
        name, value, COOKIE_LIFE, path=_home(slug), secure=is_https(), httponly=True, samesite="Lax"
    )


def _game_id(slug: str) -> int:
    with current_world().db.read() as session:
        shown = select(Game.id).where(Game.slug == slug, Game.status != GameStatus.DRAFT)
        return session.scalar(shown) or abort(404)


def _home(slug: str) -> str:
    return url_for("players.public.home", slug=slug)
