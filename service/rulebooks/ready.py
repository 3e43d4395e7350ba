"""The games that can be played without writing a rulebook, and the one way from a key to its rules."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

import yaml

from engine.catalog import IN_PYTHON, build_rules
from engine.rulebook.format import Rulebook
from engine.rulebook.reading import read_rulebook
from engine.rulebook.rules import CUSTOM
from engine.rules import AnyRules
from engine.settings import choice

READY = ("classic", "city", "century", "spirits", "free")  # A new game's form offers the first.


def ready_text(key: str) -> str:
    """The YAML of a ready-made rulebook, with its comments."""
    return (files("templates") / "rulebooks" / f"{key}.yaml").read_text(encoding="utf-8")


@cache
def ready_rulebook(key: str) -> Rulebook:
    return read_rulebook(yaml.load(ready_text(key), getattr(yaml, "CSafeLoader", yaml.SafeLoader)))


def rules_for(rules: Any, settings: Mapping[str, Any]) -> AnyRules:
    """`rules` is a ready-made game's key, or a rulebook as it was written. Raises SetupError.

    A game's stored settings hold its whole rulebook, which is then played whatever the key means today.
    """
    if isinstance(rules, Mapping):
        return build_rules(CUSTOM, read_rulebook(rules, ("rules",)), settings)
    if settings.get("rulebook") and isinstance(rules, str) and rules not in IN_PYTHON:
        return build_rules(rules, read_rulebook(settings["rulebook"], ("rules",)), settings)
    key = choice(rules, ("rules",), READY)
    return build_rules(key, None if key in IN_PYTHON else ready_rulebook(key), settings)


RULESETS: Mapping[str, AnyRules] = {key: rules_for(key, {}) for key in READY}
