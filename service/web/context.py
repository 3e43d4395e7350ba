"""What the pages of every blueprint share: the world, the master, his games, and ways to tell him things."""

import hashlib
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from flask import Blueprint, abort, current_app, flash, g, redirect, request, session, url_for
from sqlalchemy import select
from sqlalchemy.orm import Session
from werkzeug import Response

from engine.rules import SetupError
from service.play.core.errors import PlayError
from service.play.core.transaction import GameTransaction
from service.play.core.world import World
from service.play.setup.logins import end_login, has_ended
from service.store.models import Game, Installation, Master
from service.texts.narrator import setup_error
from service.texts.render import phrase

LARGEST_ID = 2**31 - 1


@dataclass(frozen=True)
class Host:
    """The master who is logged in. Unlike his row, it outlives a transaction."""

    id: int
    login: str
    admin: bool


def current_world() -> World:
    world: World = current_app.extensions["world"]
    return world


def site_url(db: Session) -> str:
    return db.scalars(select(Installation)).one().url


def is_https() -> bool:
    """Whether cookies must be marked Secure."""
    with current_world().db.read() as db:
        return site_url(db).lower().startswith("https:")


def log_in(master: Master) -> None:
    """Call it again after he changes his password, or this session ends with the others."""
    session["master"] = {"id": master.id, "password": password_mark(master), "login": secrets.token_hex(16)}
    session.permanent = True
    g.pop("master", None)


def log_out() -> None:
    if logged_in_master():
        world = current_world()
        with world.db.write() as db:
            end_login(db, session["master"]["login"], world.now())
    session.pop("master", None)
    g.pop("master", None)


def password_mark(master: Master) -> str:
    """Changes with the password, and says nothing about it."""
    return hashlib.sha256(master.password_hash.encode()).hexdigest()[:24]


def logged_in_master() -> Host | None:
    if "master" not in g:
        g.master = None
        if isinstance(claim := session.get("master"), dict):
            with current_world().db.read() as db:
                master = db.get(Master, claim["id"])
                if (
                    master
                    and password_mark(master) == claim["password"]
                    and not has_ended(db, claim["login"])
                ):
                    g.master = Host(master.id, master.login, master.admin)
    host: Host | None = g.master
    return host


def current_master() -> Host:
    return logged_in_master() or abort(403)


def masters_only(blueprint: Blueprint) -> Blueprint:
    """Guards every route of the blueprint and of those nested in it, so that none can be forgotten."""

    @blueprint.before_request
    def send_strangers_to_login() -> Response | None:
        if logged_in_master():
            return None
        g.turned_away = True  # This redirect does not mean that his form was taken.
        wanted = request.path if request.method == "GET" and request.path != "/" else None
        return redirect(url_for("login.form", next=wanted))

    return blueprint


@contextmanager
def look(game_id: int) -> Iterator[GameTransaction]:
    """Render inside the block: rows load their relations lazily."""
    _require_host(game_id)
    with current_world().look(game_id) as tx:
        yield tx


@contextmanager
def change(game_id: int) -> Iterator[GameTransaction]:
    _require_host(game_id)
    with current_world().change(game_id, actor=current_master().login) as tx:
        yield tx


def _require_host(game_id: int) -> None:
    """Another master's game looks exactly like no game at all."""
    master_id = current_master().id
    with current_world().db.read() as db:
        game = db.get(Game, game_id)
        if game is None or master_id not in (host.id for host in game.hosts):
            abort(404)


class Refused(Exception):
    """A form that cannot be taken. Like a PlayError's, its text tells the user why."""


class Attempt:
    """Turns a refusal into a message on the page that is rendered next. Form macros keep what was typed.

    with Attempt(), change(game_id) as tx:
        rename(tx, request.form["title"])
        return redirect(...)
    return page(game_id), 422
    """

    def __enter__(self) -> None:
        return None

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> bool:
        if not isinstance(error, PlayError | SetupError | Refused):
            return False
        show_refusal(setup_error(error) if isinstance(error, SetupError) else str(error))
        return True


def show_refusal(text: str) -> None:
    shown_refusals().append(text)


def shown_refusals() -> list[str]:
    refusals: list[str] = g.setdefault("refusals", [])
    return refusals


def was_sent(form_key: str | None) -> bool:
    """Whether this page answers a POST of the form with this key."""
    return request.method == "POST" and request.form.get("form") == form_key


def report(catalogue: str, code: str, /, **facts: Any) -> None:
    """Says on the next page that something is done, in a block of templates/<catalogue>.j2."""
    flash(phrase(catalogue, code, **facts))
