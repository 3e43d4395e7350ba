"""The games that can be played without writing a rulebook."""

from collections.abc import Mapping
from typing import Any

from engine.catalog import build_rules
from engine.rules import AnyRules
from engine.settings import choice

READY = ("century", "spirits")


def rules_for(rules: Any, settings: Mapping[str, Any]) -> AnyRules:
    """`rules` is a ready-made game's key. Raises SetupError."""
    return build_rules(choice(rules, ("rules",), READY), settings)


RULESETS: Mapping[str, AnyRules] = {key: rules_for(key, {}) for key in READY}
