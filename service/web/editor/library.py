"""The page on which ready roles are added to a rulebook with a tap."""

from functools import cache

from flask import Blueprint, abort, redirect, render_template
from flask.typing import ResponseReturnValue

from engine.rulebook.deal import count_at
from engine.rulebook.keys import REST
from engine.rulebook.writing import as_written
from service.rulebooks.library import library, with_role
from service.rulebooks.ready import rules_for
from service.texts.cleaning import one_line
from service.texts.narrator import Narrator
from service.web.context import Attempt
from service.web.editor.opened import edit, opened
from service.web.setup.words import typed

pages = Blueprint("library", __name__, url_prefix="/<int:rulebook_id>/library")


@pages.get("")
def show(rulebook_id: int) -> str:
    own = opened(rulebook_id)
    held = {
        role.name.casefold(): REST if role.count == REST else count_at(role.count, own.seats)
        for role in own.book.roles.values()
    }
    return render_template(
        "web/editor/library.html", own=own, library=library(), does=_what_each_does(), held=held
    )


@pages.post("")
def add(rulebook_id: int) -> ResponseReturnValue:
    own, key = opened(rulebook_id), typed("role")
    if key not in library().roles:
        abort(404)
    with Attempt():
        edit(rulebook_id, lambda written: with_role(written, key))
        return redirect(own.url("library.show", _anchor=key))
    return show(rulebook_id), 422


@cache
def _what_each_does() -> dict[str, str]:
    say = Narrator(rules_for(as_written(library()), {}))
    return {key: one_line(say.phrase("role_in_full", role=role)) for key, role in library().roles.items()}
