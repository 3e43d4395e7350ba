"""Logging in and out."""

import re
import secrets
from collections.abc import Hashable

from flask import Blueprint, current_app, redirect, render_template, request, session
from flask.typing import ResponseReturnValue

from service.play.setup.masters import authenticate
from service.web.attempts import WINDOW, LoginAttempts
from service.web.context import current_world, log_in, log_out, logged_in_master

blueprint = Blueprint("login", __name__)
blueprint.record_once(lambda state: state.app.extensions.update(attempts=LoginAttempts()))

OWN_PATH = re.compile(r"(/[\w-]+)+", re.ASCII)
LONGEST_LOGIN = 64


@blueprint.route("/login", methods=["GET", "POST"])
def form() -> ResponseReturnValue:
    if request.method != "POST":
        return redirect(_destination()) if logged_in_master() else _page()
    world, attempts = current_world(), current_app.extensions["attempts"]
    login = request.form.get("login", "").replace("\0", "").strip().lower()[:LONGEST_LOGIN]
    limits = _limits(login)
    if not attempts.admit(limits, world.now()):
        return _page("too_many"), 429, {"Retry-After": str(WINDOW.seconds)}
    with world.db.read() as db:
        master = authenticate(db, login, request.form.get("password", ""))
    if master is None:
        return _page("wrong"), 401
    attempts.refund(limits)
    log_in(master)
    session["browser"] = [login, secrets.token_hex(8)]
    return redirect(_destination())


@blueprint.post("/logout")
def leave() -> ResponseReturnValue:
    log_out()
    return redirect("/login")


def _limits(login: str) -> dict[Hashable, int]:
    """A browser in which he has logged in before is counted apart, so no stranger can lock him out of it."""
    known_login, browser = session.get("browser", (None, None))
    if known_login == login:
        return {("browser", browser): 5}
    address = request.remote_addr
    return {("pair", login, address): 5, ("address", address): 30, ("login", login): 50}


def _destination() -> str:
    wanted = request.args.get("next", "")
    return wanted if OWN_PATH.fullmatch(wanted) else "/"


def _page(trouble: str | None = None) -> str:
    return render_template("web/login.html", trouble=trouble, minutes=WINDOW.seconds // 60)
