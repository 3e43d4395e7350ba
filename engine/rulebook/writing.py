"""From a Rulebook back to plain data that reads as the same rulebook."""

from dataclasses import replace
from typing import Any

from engine.rulebook.format import Rulebook
from engine.rulebook.keys import (
    AnswersValue,
    CountValue,
    EffectValue,
    EntriesValue,
    GroupValue,
    ListValue,
    StepsValue,
    Value,
    keys_of,
)
from engine.rulebook.steps import spelled_out


def as_written(book: Rulebook) -> dict[str, Any]:
    """As a master would write it: without the keys that have their defaults."""
    return _group(book, with_defaults=False)


def as_resolved(book: Rulebook) -> dict[str, Any]:
    """With every default written out, so that a stored game outlives a change of them."""
    return _group(replace(book, night=replace(book.night, order=spelled_out(book))), with_defaults=True)


def _group(group: Any, with_defaults: bool) -> dict[str, Any]:
    written: dict[str, Any] = {}
    for key in keys_of(group.__class__):
        given = getattr(group, key.attribute)
        if isinstance(key.value, EffectValue):
            written |= _value(key.value, given, with_defaults)
        elif given not in (None, "") and (with_defaults or key.required or given != key.default):
            written[key.name] = _value(key.value, given, with_defaults)
    return written


def _value(value: Value, given: Any, with_defaults: bool) -> Any:
    match value:
        case GroupValue():
            return _group(given, with_defaults)
        case EntriesValue():
            return {key: _group(entry, with_defaults) for key, entry in given.items()}
        case EffectValue():
            own = _group(given, with_defaults)
            return {"do": given.key} | own
        case ListValue():
            return [_value(value.item, item, with_defaults) for item in given]
        case StepsValue():
            return [step[0] if len(step) == 1 else list(step) for step in given]
        case CountValue() if isinstance(given, tuple):
            return {str(size) if with_defaults else size: many for size, many in given}
        case AnswersValue():
            return dict(given)
    return given
