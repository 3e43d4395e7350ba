"""Reads a rulebook from a file of its own, or from a game file that holds one."""

from dataclasses import replace
from typing import Any

from engine.rules import AnyRules, SetupError
from service.gamefiles.faults import BadInput, rules_faults
from service.gamefiles.yaml_file import read_yaml
from service.rulebooks.ready import rules_for


def read_rulebook_file(source: bytes | str) -> AnyRules:
    """Raises BadInput with the line, the keys and the cause of each fault."""
    return read_yaml(source, _rules, "no_rulebook")


def _rules(written: dict[str, Any]) -> AnyRules:
    in_game_file = "sides" not in written and isinstance(written.get("rules"), dict)
    try:
        return rules_for(written["rules"] if in_game_file else written, {})
    except SetupError as error:
        start = 0 if in_game_file else 1  # The engine's paths begin with «rules», as in a game file.
        raise BadInput(*(replace(fault, path=fault.path[start:]) for fault in rules_faults(error))) from None
