"""A game made from a game file, and the file of a game that exists."""

from contextlib import suppress

from flask import Blueprint, Response, redirect, render_template
from flask.typing import ResponseReturnValue

from service.gamefiles.export import game_file_text
from service.gamefiles.faults import BadInput, bad_row
from service.gamefiles.game_file import read_game_file
from service.gamefiles.text import text_of
from service.play.setup.create import create_game
from service.web.context import Attempt, current_master, current_world, look
from service.web.setup.fields import refuse_faults
from service.web.setup.uploads import upload
from service.web.setup.words import typed

pages = Blueprint("game_file", __name__, url_prefix="/games")


@pages.get("/new/file")
def form() -> str:
    text = typed("text")
    with suppress(BadInput):
        text = text_of(upload("file")) or text
    return render_template("web/setup/game_file.html", text=text)


@pages.post("/new/file")
def create() -> ResponseReturnValue:
    try:
        with Attempt():
            plan = read_game_file(upload("file") or typed("text"), _open_roster)
            return redirect(f"/games/{create_game(current_world(), current_master().id, plan)}/deal")
    except BadInput as error:
        refuse_faults(error, "file")
    return form(), 422


@pages.get("/<int:game_id>/file")
def download(game_id: int) -> Response:
    with look(game_id) as tx:
        text = game_file_text(tx.game)
    saved_as = f'attachment; filename="nochnik-game-{game_id}.yaml"'
    return Response(text, headers={"Content-Disposition": saved_as}, content_type="application/yaml")


def _open_roster(_name: str) -> bytes:
    """Only what came with the request: a name in an uploaded file must not open the server's own files."""
    if roster := upload("roster_file"):
        return roster
    raise bad_row("roster_not_sent")
