"""Builds the rules of a game from its key and its settings."""

from collections.abc import Mapping
from typing import Any

from engine.rulebook.format import Rulebook
from engine.rulebook.rules import RulebookRules
from engine.rules import AnyRules
from engine.spirits.rules import Spirits

# The games that no rulebook can describe.
IN_PYTHON = {Spirits.key: Spirits}


def build_rules(key: str, book: Rulebook | None, settings: Mapping[str, Any]) -> AnyRules:
    """Keys of `settings` that are not the ruleset's are ignored. Raises SetupError."""
    return IN_PYTHON[key](settings) if book is None else RulebookRules(key, book, settings)
