"""Checked reading of the plain data that a master writes: house rules, counts, cards."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from engine.rules import HouseRule, Setting, SetupError

Path = tuple[str | int, ...]

_YES_OR_NO = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def mapping(value: Any, path: Path, keys: Collection[str] | None = None) -> Mapping[str, Any]:
    """An empty value counts as an empty mapping. With `keys`, any other key is a fault."""
    if value is None:
        return {}
    if not isinstance(value, Mapping):
        raise SetupError("not_a_mapping", path)
    for key in value:
        if keys is not None and key not in keys:
            raise SetupError("unknown_key", (*path, str(key)), known=list(keys))
    return value


def sequence(value: Any, path: Path) -> Sequence[Any]:
    if value is None:
        return ()
    if not isinstance(value, list | tuple):
        raise SetupError("not_a_list", path)
    return value


def text(value: Any, path: Path) -> str:
    """A number counts as text, since a player may be called 7."""
    if isinstance(value, bool) or not isinstance(value, str | int) or not str(value).strip():
        raise SetupError("not_text", path)
    return str(value).strip()


def whole_number(value: Any, path: Path, least: int = 0) -> int:
    if value is None:
        raise SetupError("missing", path)
    number = plain_value(value)
    if type(number) is not int or number < least:
        raise SetupError("not_a_number", path, value=value, least=least)
    return number


def choice(value: Any, path: Path, choices: Collection[str]) -> str:
    if value is None or value == "":
        raise SetupError("missing_choice", path, choices=list(choices))
    if isinstance(value, str):
        for spelling in (value, value.strip().lower()):
            if spelling in choices:
                return spelling
    raise SetupError("bad_choice", path, value=value, choices=list(choices), least=None)


def read_house_rules(
    declared: Sequence[HouseRule], written: Any, defaults: Mapping[str, Setting]
) -> dict[str, Setting]:
    """Every house rule's value. `defaults` are for those whose default is not their first choice."""
    given = mapping(written, ("house_rules",), [rule.key for rule in declared])
    return {
        rule.key: defaults.get(rule.key, rule.choices[0])
        if given.get(rule.key) is None
        else _house_rule(rule, given[rule.key])
        for rule in declared
    }


def _house_rule(rule: HouseRule, written: Any) -> Setting:
    value = plain_value(written)
    for option in rule.choices:
        # In Python True == 1, but `removal_after: true` is a slip.
        if type(option) is type(value) and option == value:
            return option
    if rule.least is not None and type(value) is int and value >= rule.least:
        return value
    raise SetupError(
        "bad_choice", ("house_rules", rule.key), value=written, choices=list(rule.choices), least=rule.least
    )


def plain_value(value: Any) -> Any:
    """Forms and quoted YAML give numbers and switches as text."""
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if not isinstance(value, str):
        return value
    word = value.strip().lower()
    if word.isdecimal() and len(word) < 10:
        return int(word)
    return _YES_OR_NO.get(word, word)
