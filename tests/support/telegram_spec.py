"""Checks a value against the part of Telegram's machine-readable specification that lies beside this file."""

import json
from pathlib import Path

SPEC = json.loads(Path(__file__).with_suffix(".json").read_text())
PLAIN = {"Integer": int, "String": str, "Boolean": bool}


def has_fields(value, fields):
    required = {name for name, kind in fields.items() if kind.startswith("!")}
    if not isinstance(value, dict) or not required <= value.keys() <= fields.keys():
        return False
    return all(fits(each, fields[name].removeprefix("!")) for name, each in value.items())


def fits(value, kind):
    if "|" in kind or kind in SPEC["unions"]:
        return any(fits(value, each) for each in SPEC["unions"].get(kind) or kind.split("|"))
    if kind.startswith("Array of "):
        return isinstance(value, list) and all(fits(each, kind.removeprefix("Array of ")) for each in value)
    if kind in PLAIN:
        return type(value) is PLAIN[kind]
    return kind in SPEC["types"] and has_fields(value, SPEC["types"][kind])
