"""Reads a form that questions.py drew into a rulebook's written keys. The engine judges the values."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from flask import request

from engine.rulebook.effect import Effect
from engine.rulebook.effects import EFFECTS
from engine.rulebook.keys import (
    AnswersValue,
    ChoiceValue,
    CountValue,
    EffectValue,
    GroupValue,
    Key,
    ListValue,
    ReferenceValue,
    TextValue,
    keys_of,
)
from service.rulebooks.editing import Written
from service.web.context import Refused
from service.web.editor.questions import BY_SIZE, NUMBER
from service.web.editor.words import say
from service.web.setup.words import typed


def answered(of: type, prefix: str, names: Collection[str], before: Mapping[str, Any]) -> Written:
    """Keys that the form did not ask about stay as they were `before`."""
    written = {
        key.name: before[key.name] for key in keys_of(of) if key.name in before and key.name not in names
    }
    for key in keys_of(of):
        if key.name not in names or (
            key.shown_if and typed(prefix + key.shown_if[0]) not in key.shown_if[1:]
        ):
            continue
        if isinstance(key.value, EffectValue):
            written |= _effect(prefix)
        elif (value := _value(key, prefix + key.name)) is not None:
            written[key.name] = value
    return written


def _value(key: Key, name: str) -> Any:
    match value := key.value:
        case TextValue() | ReferenceValue():
            return typed(name) or None
        case ChoiceValue() | CountValue():
            if typed(name) == BY_SIZE:
                return _by_size(typed(f"{name}.{BY_SIZE}"))
            return typed(f"{name}.{NUMBER}") if typed(name) == NUMBER else typed(name) or None
        case ListValue(item=TextValue()):
            return [word.strip() for word in typed(name).replace(";", ",").split(",") if word.strip()]
        case ListValue(item=ChoiceValue() | ReferenceValue()):
            return request.form.getlist(name) or ([] if key.default else None)
        case ListValue():
            rows = (_row(value, f"{name}.{index}.") for index in range(value.most))
            return [row for row in rows if row]
        case GroupValue():
            return _whole(value.of, f"{name}.") or None
        case AnswersValue():
            fields = (field for field in request.form if field.startswith(f"{name}.") and typed(field))
            return {field.removeprefix(f"{name}."): typed(field) for field in fields} or None
    return None


def _whole(of: type, prefix: str) -> Written:
    return answered(of, prefix, [key.name for key in keys_of(of)], {})


def _row(value: ListValue, prefix: str) -> Written | None:
    """A row that lacks what it cannot do without is blank, or has been emptied."""
    if not isinstance(value.item, GroupValue):
        return _effect(prefix)
    row = _whole(value.item.of, prefix)
    return row if all(key.name in row for key in keys_of(value.item.of) if key.required) else None


def _effect(prefix: str) -> Written:
    if (key := typed(f"{prefix}do")) not in EFFECTS:
        return {}
    effect: type = EFFECTS[key]
    common = [it.name for it in keys_of(Effect)]
    own = [it.name for it in keys_of(effect) if it.name not in common]
    return {"do": key, **answered(effect, f"{prefix}{key}.", own, {}), **answered(Effect, prefix, common, {})}


def _by_size(text: str) -> dict[str, str]:
    """«7: 1, 10: 2», with any marks between the numbers."""
    numbers = re.findall(r"\d+", text)
    if not numbers or len(numbers) % 2:
        raise Refused(say("bad_by_size"))
    return dict(zip(numbers[::2], numbers[1::2], strict=True))
