"""The pages for the keys that belong to no one role: the day, the night, the end, the pools and the name."""

from flask import Blueprint, redirect, render_template
from flask.typing import ResponseReturnValue

from engine.rulebook.effects import EFFECTS
from engine.rulebook.format import Rulebook
from engine.rulebook.keys import EntriesValue, keys_of
from engine.rulebook.reading import read_rulebook
from service.rulebooks.editing import Written
from service.rulebooks.night_order import abilities_at, effect_of, rearranged, steps_in_use
from service.texts.key_labels import effect_label
from service.web.context import Attempt, Refused
from service.web.editor.answers import answered
from service.web.editor.cautions import cautions
from service.web.editor.opened import OpenRulebook, edit, opened
from service.web.editor.questions import FormQuestion, Questionnaire
from service.web.editor.words import done, say
from service.web.setup.words import typed

pages = Blueprint("parts", __name__, url_prefix="/<int:rulebook_id>")

# The top-level keys that each page asks about. Any that is not named here is asked on the page "about".
_KEYS = {"day": ["day", "removal_after"], "night": ["night"], "sides": ["end"], "pools": ["pools"]}
_KEYS["about"] = [
    key.name
    for key in keys_of(Rulebook)
    if not isinstance(key.value, EntriesValue) and not any(key.name in names for names in _KEYS.values())
]


def show(rulebook_id: int, part: str) -> str:
    own = opened(rulebook_id)
    facts = _night_facts(own) if part == "night" else {}
    return render_template(f"web/editor/{part}.html", own=own, questions=_questions(own, part), **facts)


def save(rulebook_id: int, part: str) -> ResponseReturnValue:
    def change(written: Written) -> Written:
        changed = answered(Rulebook, "", _KEYS[part], written)
        if part == "about" and not changed.get("name"):
            raise Refused(say("no_name_rulebook"))
        return _with_order(changed, written.get("night", {}).get("order"))

    with Attempt():
        edit(rulebook_id, change)
        done("saved")
        return redirect(opened(rulebook_id).url(f"parts.{part}"))
    return show(rulebook_id, part), 422


def _add_page(part: str) -> None:
    pages.add_url_rule(f"/{part}", part, lambda rulebook_id: show(rulebook_id, part))
    pages.add_url_rule(
        f"/{part}", f"save_{part}", lambda rulebook_id: save(rulebook_id, part), methods=["POST"]
    )


for _part in _KEYS:
    _add_page(_part)


@pages.post("/night/order")
def reorder(rulebook_id: int) -> ResponseReturnValue:
    own = opened(rulebook_id)
    change, _, name = typed("change").partition(" ")
    with Attempt():
        edit(
            rulebook_id,
            lambda written: _with_order(written, rearranged(read_rulebook(written), change, name)),
        )
        return redirect(own.url("parts.night", _anchor="order"))
    return show(rulebook_id, "night"), 422


def _with_order(written: Written, order: object) -> Written:
    return {**written, "night": {**written.get("night", {}), "order": order}}


def _questions(own: OpenRulebook, part: str) -> list[FormQuestion]:
    """The page is the group, so its questions stand on their own."""
    asked = Questionnaire(own.book).of_group(Rulebook, own.written, "", _KEYS[part])
    return [it for one in asked for it in (one.parts if one.control == "group" else [one])]


def _night_facts(own: OpenRulebook) -> dict[str, object]:
    book, steps = own.book, steps_in_use(own.book)

    def title(name: str) -> str:
        effect = effect_of(book, name)
        return (
            own.ability_title(name)
            if effect is None
            else say("hanging")
            if effect not in EFFECTS
            else effect_label(effect).ask
        )

    rows = [[(name, title(name), abilities_at(book, steps, name)) for name in step] for step in steps]
    return {"steps": rows, "cautions": cautions(own, ("night", "order"))}
