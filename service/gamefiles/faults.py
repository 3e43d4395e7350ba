"""What is wrong with a game file or a roster, in words for its author."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from pydantic import ValidationError

from engine.rules import SetupError
from engine.settings import Path
from service.texts.render import phrase

MOST_FAULTS_SHOWN = 10
LONGEST_KEY = 60

# Pydantic's names for a value of the wrong shape, and the engine's wording for the same.
_SHAPES = {
    "missing": "missing",
    "too_short": "missing",
    "string_type": "not_text",
    "tuple_type": "not_a_list",
    "dict_type": "not_a_mapping",
    "model_type": "not_a_mapping",
}


def say(code: str, /, **facts: Any) -> str:
    return phrase("gamefiles/faults", code, **facts)


@dataclass(frozen=True)
class Fault:
    cause: str
    path: Path = ()  # The keys that lead to it.
    line: int | None = None

    def __str__(self) -> str:
        return say("fault", cause=self.cause, path=self.path, line=self.line)


class BadInput(Exception):
    """Its text has a line for each fault, so that all can be mended at one go."""

    def __init__(self, *faults: Fault) -> None:
        self.faults = sorted(faults, key=lambda fault: fault.line or 0)
        lines = [str(fault) for fault in self.faults[:MOST_FAULTS_SHOWN]]
        if len(faults) > MOST_FAULTS_SHOWN:
            lines.append(say("more_faults", count=len(faults) - MOST_FAULTS_SHOWN))
        super().__init__("\n".join(lines))


def bad_row(code: str, line: int | None = None, **facts: Any) -> BadInput:
    return BadInput(Fault(say(code, **facts), line=line))


def unknown_key(path: Path, known: Collection[str]) -> Fault:
    spellings = {key.lower(): key for key in known}
    near = get_close_matches(str(path[-1]).strip().lower()[:LONGEST_KEY], spellings, n=1, cutoff=0.7)
    return Fault(say("unknown_key", near=spellings[near[0]] if near else None, known=known), path)


def rules_fault(error: SetupError) -> Fault:
    if error.code == "unknown_key":
        return unknown_key(error.path, error.facts["known"])
    return Fault(phrase("rules/setup_errors", error.code, **error.facts), error.path)


def rules_faults(error: SetupError) -> list[Fault]:
    return [rules_fault(each) for each in (error, *error.others)]


def model_faults(error: ValidationError, within: Path = (), known: Collection[str] = ()) -> Iterable[Fault]:
    details = error.errors()
    for detail in details:
        path, kind, context = (*within, *detail["loc"]), detail["type"], detail.get("ctx", {})
        if kind == "too_short" and detail["input"]:
            continue  # Pydantic counts only the good items, and the bad ones have faults of their own.
        if kind == "extra_forbidden":
            yield unknown_key(path, known)
        elif kind == "value_error":
            yield Fault(str(context["error"]), path)
        elif kind in _SHAPES:
            yield Fault(phrase("rules/setup_errors", _SHAPES[kind]), path)
        elif kind == "literal_error":
            choices = context["expected"].replace(" or ", ", ").replace("'", "")
            yield Fault(say("bad_choice", value=detail["input"], choices=choices), path)
        else:
            yield Fault(say("not_a_switch" if kind.startswith("bool") else "bad_value"), path)
