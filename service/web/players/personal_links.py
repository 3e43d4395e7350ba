"""Finds the game behind a public address, and the player behind a personal link or its cookie."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from flask import Blueprint, abort, redirect, request, url_for
from sqlalchemy import select
from werkzeug import Response

from service.play.core.transaction import GameTransaction
from service.store.models import Game, GameStatus, Seat
from service.web.context import current_world, is_https

blueprint = Blueprint("entrance", __name__)

# It holds the link itself, so it dies with it. Its path keeps the cookies of different games apart.
COOKIE = "seat"
COOKIE_LIFE = timedelta(days=365)


@blueprint.get("/l/<link>")
def enter(link: str) -> Response:
    """Stores nothing: link previews and mail scanners come here too."""
    with current_world().db.read() as session:
        seated = select(Game.slug).join(Game.seats).where(Seat.link == link, Game.status != GameStatus.DRAFT)
        slug = session.scalar(seated) or abort(404)
    response = redirect(url_for("players.private.desk", slug=slug))
    response.set_cookie(
        COOKIE, link, COOKIE_LIFE, path=_home(slug), secure=is_https(), httponly=True, samesite="Lax"
    )
    return response


@blueprint.post("/g/<slug>/leave")
def leave(slug: str) -> Response:
    _game_id(slug)
    response = redirect(_home(slug))
    response.delete_cookie(COOKIE, path=_home(slug))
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
    with current_world().change(game_id) as tx:
        yield tx


def visitor_seat(tx: GameTransaction) -> Seat | None:
    given = request.cookies.get(COOKIE, "").encode(errors="replace")
    return next((seat for seat in tx.game.seats if secrets.compare_digest(seat.link.encode(), given)), None)


def own_seat(tx: GameTransaction) -> Seat:
    return visitor_seat(tx) or abort(403)


def _game_id(slug: str) -> int:
    with current_world().db.read() as session:
        shown = select(Game.id).where(Game.slug == slug, Game.status != GameStatus.DRAFT)
        return session.scalar(shown) or abort(404)


def _home(slug: str) -> str:
    return url_for("players.public.home", slug=slug)
