"""Where an invited person becomes a master."""

from flask import Blueprint, abort, redirect, render_template
from flask.typing import ResponseReturnValue

from service.play.setup.invitations import accept_invitation, find_invitation
from service.play.setup.masters import SHORTEST_PASSWORD
from service.web.context import Attempt, current_world, log_in
from service.web.setup.words import refuse, typed

pages = Blueprint("invitation", __name__, url_prefix="/invite/<token>")


@pages.get("")
def show(token: str) -> str:
    """Uses nothing up: link previews come here too."""
    _require_open(token)
    return render_template("web/community/invitation.html", least=SHORTEST_PASSWORD)


@pages.post("")
def accept(token: str) -> ResponseReturnValue:
    _require_open(token)
    world = current_world()
    if typed("password") != typed("again"):
        refuse("passwords_differ")
    else:
        with Attempt(), world.db.write() as db:
            log_in(
                accept_invitation(db, world.now(), token, typed("login"), typed("password"), typed("email"))
            )
            return redirect("/")
    return show(token), 422


def _require_open(token: str) -> None:
    world = current_world()
    with world.db.read() as db:
        if not find_invitation(db, world.now(), token):
            abort(404)
