"""The page of one role, side or ability. A role's or a side's abilities are asked about on its own page."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from flask import Blueprint, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue

from engine.rulebook.format import Ability, Role, Side
from engine.rulebook.keys import keys_of
from service.rulebooks.editing import (
    StillNeeded,
    Written,
    free_key,
    with_entry,
    without_entry,
    without_if_unused,
)
from service.web.context import Attempt, Refused
from service.web.editor.answers import answered
from service.web.editor.cautions import cautions
from service.web.editor.opened import OpenRulebook, edit, opened
from service.web.editor.questions import FormQuestion, Questionnaire
from service.web.editor.words import done, place_of, say
from service.web.setup.words import typed

# The entry itself is `?key=`, since a key may be any text.
pages = Blueprint("entries", __name__, url_prefix="/<int:rulebook_id>/<section>")

_DECLARED_BY: dict[str, type] = {"roles": Role, "sides": Side, "abilities": Ability}
# Keys of an ability that mean nothing for such a holder.
_NOT_ASKED = {"roles": ("by",), "sides": ("mandatory", "self"), "abilities": ()}
_NEW = "new"


@dataclass(frozen=True)
class AbilityForm:
    key: str | None  # None for the blank one.
    prefix: str
    questions: list[FormQuestion]
    shared_with: list[str]


@pages.get("/edit")
def show(rulebook_id: int, section: str) -> str:
    own, key = opened(rulebook_id), request.args.get("key")
    entry = _entry(own.written, section, key)
    book, held = own.book, entry.get("abilities", [])
    if key is None and section == "roles":
        entry = {"side": next(iter(book.sides)), "count": 1}
    elif key is not None:
        entry = {"name": key, **entry}
    # An ability belongs to roles or to sides, never to both.
    of_roles = {it for role in book.roles.values() for it in role.abilities}
    taken = {"roles": book.team_abilities, "sides": of_roles, "abilities": ()}[section]
    questions = Questionnaire(book, taken).of_group(_DECLARED_BY[section], entry, "", _asked(section))
    return render_template(
        "web/editor/entry.html",
        own=own,
        section=section,
        key=key,
        name=entry.get("name"),
        questions=questions,
        abilities=[]
        if section == "abilities"
        else [_ability_form(own, section, key, held, it) for it in (*held, None)],
        spare=[it for it in book.abilities.values() if it.key not in taken and it.key not in held],
        cautions=cautions(own, (section, key), *(("abilities", it) for it in held)) if key else [],
    )


@pages.post("/edit")
def save(rulebook_id: int, section: str) -> ResponseReturnValue:
    own, asked_key = opened(rulebook_id), request.args.get("key")
    key = asked_key or ""

    def change(written: Written) -> Written:
        nonlocal key
        before = _entry(written, section, asked_key)
        key, entry = (
            asked_key or free_key(written, section),
            answered(_DECLARED_BY[section], "", _asked(section), before),
        )
        _require_name(written, section, key, entry)
        if section == "abilities":
            return with_entry(written, section, key, entry)
        return _with_abilities(with_entry(written, section, key, entry), section, key)

    with Attempt():
        edit(rulebook_id, change)
        done("saved")
        return redirect(own.url("entries.show", section=section, key=key))
    return show(rulebook_id, section), 422


@pages.post("/delete")
def delete(rulebook_id: int, section: str) -> ResponseReturnValue:
    own, key = opened(rulebook_id), request.args.get("key") or abort(404)
    name = _entry(own.written, section, key).get("name", key)

    def change(written: Written) -> Written:
        _entry(written, section, key)
        if section != "abilities" and len(written[section]) == 1:
            raise Refused(say(f"last_of_{section}"))
        return _without(written, section, key)

    with Attempt():
        edit(rulebook_id, change)
        done("deleted", name=name)
        return redirect(own.url("parts.sides" if section == "sides" else "line_up.show"))
    return show(rulebook_id, section), 422


def _entry(written: Written, section: str, key: str | None) -> Written:
    entries: dict[str, Written] = written.get(section, {}) if section in _DECLARED_BY else abort(404)
    return {} if key is None else entries[key] if key in entries else abort(404)


def _asked(section: str) -> list[str]:
    return [key.name for key in keys_of(_DECLARED_BY[section]) if key.name != "abilities"]


def _asked_of_ability(section: str) -> list[str]:
    return [name for name in _asked("abilities") if name not in _NOT_ASKED[section]]


def _ability_form(
    own: OpenRulebook, section: str, holder: str | None, held: list[str], key: str | None
) -> AbilityForm:
    book = own.book
    prefix = f"{_NEW if key is None else held.index(key)}."
    written = {} if key is None else {"name": key, **own.written["abilities"][key]}
    questions = Questionnaire(book, book.team_abilities).of_group(
        Ability, written, prefix, _asked_of_ability(section)
    )
    others = [it.name for it in getattr(book, section).values() if key in it.abilities and it.key != holder]
    return AbilityForm(key, prefix, questions, others)


def _with_abilities(written: Written, section: str, key: str) -> Written:
    """Those on the page as they were answered, then the new one, and any that he took ready."""
    held = []
    for index, ability in enumerate(request.form.getlist("held")):
        if ability not in written.get("abilities", {}) or f"{index}.drop" in request.form:
            continue
        entry = answered(Ability, f"{index}.", _asked_of_ability(section), written["abilities"][ability])
        _require_name(written, "abilities", ability, entry)
        written = with_entry(written, "abilities", ability, entry)
        held.append(ability)
    if typed(f"{_NEW}.do") or typed(f"{_NEW}.name"):
        ability, entry = (
            free_key(written, "abilities"),
            answered(Ability, f"{_NEW}.", _asked_of_ability(section), {}),
        )
        _require_name(written, "abilities", ability, entry)
        written = with_entry(written, "abilities", ability, entry)
        held.append(ability)
    held += request.form.getlist("spare")
    written = with_entry(written, section, key, {**written[section][key], "abilities": held})
    for ability in request.form.getlist("held"):
        if ability not in held and ability in written.get("abilities", {}):
            written = without_if_unused(written, ability)
    return written


def _require_name(written: Written, section: str, key: str, entry: Mapping[str, Any]) -> None:
    """A file may leave a name out, but here the key is ours and would mean nothing to players."""
    if not (name := entry.get("name")):
        raise Refused(say(f"no_name_{section}"))
    others = (it.get("name", other) for other, it in written.get(section, {}).items() if other != key)
    renamed = name != written.get(section, {}).get(key, {}).get("name")
    if section != "abilities" and renamed and name.casefold() in map(str.casefold, others):
        raise Refused(say("name_taken", name=name))


def _without(written: Written, section: str, key: str) -> Written:
    try:
        return without_entry(written, section, key)
    except StillNeeded as need:
        raise Refused(say("still_needed", place=place_of(written, need.path))) from None
