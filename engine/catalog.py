"""Builds the rules of a game from its key and its settings."""

from collections.abc import Mapping
from typing import Any

from engine.century.rules import Century
from engine.rules import AnyRules
from engine.spirits.rules import Spirits


def build_rules(key: str, settings: Mapping[str, Any]) -> AnyRules:
    """Keys of `settings` that are not the ruleset's are ignored. Raises SetupError."""
    return Spirits(settings) if key == Spirits.key else Century(settings)
