"""How the editor says that something is done, or where something is wrong."""

from collections.abc import Mapping, Sequence
from typing import Any

from engine.rulebook.effects import EFFECTS
from engine.rulebook.format import Rulebook
from engine.rulebook.keys import EffectValue, EntriesValue, GroupValue, ListValue, keys_of
from engine.rules import SetupError
from service.texts.key_labels import key_label
from service.texts.render import environment, phrase
from service.web.context import report

CATALOGUE = "web/editor/words"


def say(code: str, /, **facts: Any) -> str:
    return phrase(CATALOGUE, code, **facts)


def done(code: str, /, **facts: Any) -> None:
    report(CATALOGUE, code, **facts)


def sentence(fault: SetupError) -> str:
    """A fault or a warning. Where the usual words speak of a file's keys, it has others here."""
    if (code := f"fault_{fault.code}") in environment().get_template(f"{CATALOGUE}.j2").blocks:
        return say(code, **fault.facts)
    cause = phrase("rules/setup_errors", fault.code, **fault.facts)
    return cause[:1].upper() + cause[1:]


def placed(written: Mapping[str, Any], fault: SetupError) -> str:
    """The same, after the names and questions of the form that lead to it."""
    return say("placed", place=place_of(written, fault.path), cause=sentence(fault))


def place_of(written: Mapping[str, Any], path: Sequence[str | int]) -> list[str]:
    place, steps = [], list(path)
    node: Any = written
    declaring: list[type] = [Rulebook]
    while steps and isinstance(node, Mapping):
        name = steps.pop(0)
        declaring += [EFFECTS[node["do"]]] if node.get("do") in EFFECTS else []
        of, key = next(
            ((it, key) for it in declaring for key in keys_of(it) if key.name == name), (None, None)
        )
        if not (of and key):
            break
        node, value = node.get(key.name), key.value
        if isinstance(value, EntriesValue) and steps and node:
            entry_key = steps.pop(0)
            node, declaring = node[entry_key], [value.of]
            place.append(say(f"entry_{name}", name=node.get("name")))
            continue
        place.append(key_label(of, key.name).ask)
        if (
            isinstance(value, ListValue)
            and isinstance(value.item, EffectValue | GroupValue)
            and steps
            and node
        ):
            node, value = node[int(steps.pop(0))], value.item
        declaring = [value.of] if isinstance(value, GroupValue) else []
    return place
