"""A rulebook's first page: its roles, how many there are of each, and the table that they make."""

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from engine.rulebook.deal import count_at
from engine.rulebook.keys import REST
from engine.rules import SetupError
from service.play.setup.own_rulebooks import set_table_size
from service.rulebooks.editing import Written, with_entry
from service.rulebooks.table_size import fixed_places, is_elastic, side_sizes
from service.web.context import Attempt
from service.web.editor.cautions import cautions
from service.web.editor.opened import edit, locked, opened
from service.web.editor.words import sentence
from service.web.setup.words import typed

pages = Blueprint("line_up", __name__, url_prefix="/<int:rulebook_id>")


@pages.get("")
def show(rulebook_id: int) -> str:
    own = opened(rulebook_id)
    book, sizes, misfit = own.book, {}, None
    try:
        sizes = side_sizes(own.rules, own.seats)
    except SetupError as error:
        misfit = sentence(error)
    rest = max(0, own.seats - fixed_places(book, own.seats))
    held = book.team_abilities.union(*(role.abilities for role in book.roles.values()))
    return render_template(
        "web/editor/line_up.html",
        own=own,
        counts={
            key: rest if it.count == REST else count_at(it.count, own.seats) for key, it in book.roles.items()
        },
        draws=[rest if pool.draw == REST else count_at(pool.draw, own.seats) for pool in book.pools],
        sizes=sizes,
        misfit=misfit,
        elastic=is_elastic(book),
        loose=[ability for key, ability in book.abilities.items() if key not in held],
        cautions=cautions(own),
    )


@pages.post("/count")
def count(rulebook_id: int) -> ResponseReturnValue:
    """One more or one fewer of a role, or with no role, of the table's seats."""
    own, key, step = opened(rulebook_id), typed("role"), 1 if request.form.get("step") == "more" else -1

    def change(written: Written) -> Written:
        role = written["roles"].get(key)
        if role is None or not isinstance(many := role.get("count", 0), int):
            return written
        return with_entry(written, "roles", key, {**role, "count": max(0, many + step)})

    with Attempt():
        if key:
            edit(rulebook_id, change)
        else:
            with locked(rulebook_id) as (_, row):
                set_table_size(row, row.seats + step)
        place = list(own.book.roles).index(key) if key in own.book.roles else None
        return redirect(own.url("line_up.show", _anchor=None if place is None else f"role-{place}"))
    return show(rulebook_id), 422
