"""The master's rulebooks: starting one, and copying, downloading, uploading and deleting it."""

import io
from dataclasses import replace

from flask import Blueprint, Response, redirect, render_template, send_file
from flask.typing import ResponseReturnValue

from engine.rulebook.format import Rulebook
from engine.rulebook.keys import NAME
from engine.rulebook.reading import read_rulebook
from engine.rulebook.writing import as_written
from service.gamefiles.faults import BadInput
from service.gamefiles.rulebook_file import read_rulebook_file
from service.play.setup.own_rulebooks import add_rulebook, rulebooks_of
from service.rulebooks.ready import RULESETS
from service.rulebooks.table_size import USUAL_SEATS
from service.texts.narrator import Narrator
from service.userfiles import dump_yaml
from service.web.context import Attempt, Refused, current_master, current_world
from service.web.editor.opened import OpenRulebook, locked, opened
from service.web.editor.words import done, say
from service.web.setup.uploads import upload
from service.web.setup.words import typed

pages = Blueprint("own_list", __name__)

BLANK_SEATS = 4


@pages.get("")
def show() -> str:
    with current_world().db.read() as db:
        own = [OpenRulebook(row.id, row.written, row.seats) for row in rulebooks_of(db, current_master().id)]
    ready = {key: Narrator(rules) for key, rules in RULESETS.items() if rules.book}
    return render_template("web/editor/own_list.html", rulebooks=own, ready=ready)


@pages.post("")
def start() -> ResponseReturnValue:
    """From a ready-made rulebook, or from one side and its plain players."""
    ready = RULESETS.get(typed("from"))
    with Attempt():
        return _add(ready.book, USUAL_SEATS) if ready and ready.book else _add(_blank(), BLANK_SEATS)
    return show(), 422


@pages.post("/upload")
def take_file() -> ResponseReturnValue:
    with Attempt():
        if not (data := upload("file")):
            raise Refused(say("no_file"))
        try:
            book = read_rulebook_file(data).book
        except BadInput as error:
            raise Refused(str(error)) from None
        assert book
        return _add(book, USUAL_SEATS)
    return show(), 422


@pages.post("/<int:rulebook_id>/copy")
def copy(rulebook_id: int) -> ResponseReturnValue:
    own = opened(rulebook_id)
    with Attempt():
        return _add(own.book, own.seats)
    return show(), 422


@pages.get("/<int:rulebook_id>/download")
def download(rulebook_id: int) -> Response:
    book = opened(rulebook_id).book
    name = "".join(letter for letter in book.name if letter.isalnum() or letter in " -") or "rules"
    file = io.BytesIO(dump_yaml(as_written(book)).encode())
    return send_file(file, "application/yaml", as_attachment=True, download_name=f"{name}.yaml")


@pages.post("/<int:rulebook_id>/delete")
def delete(rulebook_id: int) -> ResponseReturnValue:
    with locked(rulebook_id) as (db, row):
        db.delete(row)
        done("deleted", name=row.written["name"])
    return redirect("/rulebooks")


def _add(book: Rulebook, seats: int) -> ResponseReturnValue:
    """Under a name that tells it from his others and from the ready-made ones."""
    world, master_id = current_world(), current_master().id
    with world.db.write() as db:
        taken = {row.written["name"] for row in rulebooks_of(db, master_id)}
        taken.update(rules.book.name for rules in RULESETS.values() if rules.book)
        stem = (book.name or say("blank_name"))[: NAME.longest - 20]
        names = (
            book.name or stem,
            *(say("copy_name", name=stem, number=n) for n in range(1, len(taken) + 2)),
        )
        named = replace(book, name=next(name for name in names if name not in taken))
        row = add_rulebook(db, master_id, named, world.now(), seats)
        return redirect(f"/rulebooks/{row.id}")


def _blank() -> Rulebook:
    town = {"name": say("blank_side"), "member": say("blank_role").lower()}
    citizen = {"name": say("blank_role"), "side": "town", "count": "rest"}
    return read_rulebook({"sides": {"town": town}, "roles": {"citizen": citizen}})
