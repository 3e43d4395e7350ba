"""Changes to a rulebook as it is written. Each returns a new one, which may have faults."""

from collections.abc import Mapping
from itertools import count
from typing import Any

from engine.rulebook.effects import EFFECTS
from engine.rulebook.format import Rulebook
from engine.rulebook.keys import (
    AnswersValue,
    EffectValue,
    EntriesValue,
    GroupValue,
    ListValue,
    ReferenceValue,
    Value,
    keys_of,
)

Written = dict[str, Any]
_KEY_STEMS = {"sides": "side", "roles": "role", "abilities": "ability"}


class StillNeeded(Exception):
    """An entry cannot go while the one at `path` is built on it."""

    def __init__(self, path: tuple[str, ...]) -> None:
        super().__init__(path)
        self.path = path


def free_key(written: Mapping[str, Any], section: str) -> str:
    keys = (f"{_KEY_STEMS[section]}{number}" for number in count(1))
    return next(key for key in keys if key not in written.get(section, {}))


def with_entry(written: Mapping[str, Any], section: str, key: str, entry: Mapping[str, Any]) -> Written:
    return {**written, section: {**written.get(section, {}), key: dict(entry)}}


def without_entry(written: Mapping[str, Any], section: str, key: str) -> Written:
    """Mentions of it go too, and so do the abilities that only it had. Raises StillNeeded."""
    rest = {**written, section: {name: it for name, it in written[section].items() if name != key}}
    for ability in written[section][key].get("abilities", ()):
        rest = without_if_unused(rest, ability)
    return _Unmention(section, key).group(Rulebook, rest, ())


def without_if_unused(written: Written, ability: str) -> Written:
    rest = {**written, "abilities": {key: it for key, it in written["abilities"].items() if key != ability}}
    try:
        return rest if _Unmention("abilities", ability).group(Rulebook, rest, ()) == rest else written
    except StillNeeded:
        return written


class _Unmention:
    """Drops a key from lists and from settings that can do without it."""

    def __init__(self, section: str, key: str) -> None:
        self._section, self._key = section, key

    def group(self, of: type, entry: Mapping[str, Any], path: tuple[str, ...]) -> Written:
        result = dict(entry)
        effect: list[type] = [EFFECTS[entry["do"]]] if "do" in entry else []
        for key in (key for declaring in dict.fromkeys((of, *effect)) for key in keys_of(declaring)):
            if key.name == "do" or key.name not in entry:
                continue
            kept = result[key.name] = self._value(key.value, entry[key.name], (*path, key.name))
            if not kept and kept != entry[key.name]:
                # A role with no side is dealt one by lot, and an emptied condition always holds.
                if key.required or key.shown_if or key.name in ("side", "role"):
                    raise StillNeeded(path[:2])
                del result[key.name]
        return result

    def _value(self, value: Value, written: Any, path: tuple[str, ...]) -> Any:
        match value:
            case ReferenceValue() if (value.section, written) == (self._section, self._key):
                return None
            case ListValue():
                return [kept for item in written if (kept := self._value(value.item, item, path)) is not None]
            case GroupValue():
                return self.group(value.of, written, path)
            case EffectValue():
                return self.group(EFFECTS[written["do"]], written, path)
            case EntriesValue():
                return {key: self.group(value.of, entry, (*path, key)) for key, entry in written.items()}
            case AnswersValue() if self._section != "abilities":
                return {key: words for key, words in written.items() if key != self._key}
        return written
