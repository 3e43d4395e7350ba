"""The library of ready roles, and how one of them gets into a master's rulebook."""

from collections.abc import Mapping
from copy import deepcopy
from itertools import count
from typing import Any

from engine.rulebook.effects import EFFECTS
from engine.rulebook.format import Ability, Role, Rulebook, Side
from engine.rulebook.keys import EffectValue, GroupValue, ListValue, ReferenceValue, Value, keys_of
from engine.rulebook.writing import as_written
from service.rulebooks.ready import ready_rulebook

_DECLARED_BY: dict[str, type] = {"sides": Side, "roles": Role, "abilities": Ability}


def library() -> Rulebook:
    """A rulebook in which no role is dealt."""
    return ready_rulebook("library")


def with_role(draft: Mapping[str, Any], key: str) -> dict[str, Any]:
    """A rulebook as it is written, with one more holder of the library's role.

    The role brings its side, its abilities and the roles that it mentions, which are not dealt.
    In a night order of the master's own, `read_with_steps` then finds its abilities their steps.
    """
    copier = _RoleCopier(draft)
    role = copier.draft["roles"][copier.take("roles", key)]
    held = role.get("count", 0)
    if isinstance(held, Mapping):
        role["count"] = {size: many + 1 for size, many in held.items()}
    elif isinstance(held, int):
        role["count"] = held + 1
    return copier.draft


class _RoleCopier:
    def __init__(self, draft: Mapping[str, Any]) -> None:
        self.draft = deepcopy(dict(draft))
        self.draft |= {section: self.draft.get(section) or {} for section in _DECLARED_BY}
        self._library = as_written(library())
        self._taken: dict[tuple[str, str], str] = {}

    def take(self, section: str, key: str) -> str:
        """The key under which the draft has this entry of the library, once it has it."""
        entries, entry = self.draft[section], self._library[section][key]
        if found := self._taken.get((section, key)) or _counterpart(section, entries, key, entry):
            return found
        free = next(it for it in (f"{key}{n if n > 1 else ''}" for n in count(1)) if it not in entries)
        self._taken[section, key], entries[free] = free, {}
        entries[free] = self._group(_DECLARED_BY[section], entry)
        return free

    def _group(self, of: type, entry: Mapping[str, Any]) -> dict[str, Any]:
        keys = {key.name: key.value for key in keys_of(of)}
        if "do" in entry:
            effect: type = EFFECTS[entry["do"]]
            keys |= {key.name: key.value for key in keys_of(effect)}
        return {name: item if name == "do" else self._value(keys[name], item) for name, item in entry.items()}

    def _value(self, value: Value, written: Any) -> Any:
        match value:
            case ReferenceValue() if written not in value.words:
                return self.take(value.section, written)
            case ListValue():
                return [self._value(value.item, item) for item in written]
            case GroupValue():
                return self._group(value.of, written)
            case EffectValue():
                return self._group(EFFECTS[written["do"]], written)
        return written


def _counterpart(section: str, entries: Mapping[str, Any], key: str, entry: Mapping[str, Any]) -> str | None:
    """A side or a role is known by its name, and a side by its key too. An ability must be the very same."""
    if section == "abilities":
        return key if entries.get(key) == entry else None
    named = {str((it or {}).get("name", own)).casefold(): own for own, it in entries.items()}
    return named.get(entry["name"].casefold()) or (key if section == "sides" and key in entries else None)
