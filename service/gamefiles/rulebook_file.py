"""Reads a rulebook from a file of its own."""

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
    try:
        return rules_for(written, {})
    except SetupError as error:
        # The engine's paths begin with «rules», as in a game file.
        raise BadInput(*(replace(fault, path=fault.path[1:]) for fault in rules_faults(error))) from None
