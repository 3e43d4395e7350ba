"""The `rules` of a game file: a ready-made game, a rulebook, or the path of one."""

from collections.abc import Mapping
from typing import Any

from engine.rulebook.writing import as_written
from engine.rules import AnyRules, SetupError
from engine.settings import Path
from service.gamefiles.cards import key_of, side_key
from service.gamefiles.faults import BadInput, Fault, bad_row, say, unknown_key
from service.gamefiles.rulebook_file import read_rulebook_file
from service.gamefiles.text import OpenFile
from service.rulebooks.ready import RULESETS, rules_for
from service.texts.narrator import Narrator

KEY: Path = ("rules",)
RULEBOOK_FILES = (".yaml", ".yml", ".json")
YES_OR_NO = {"да": True, "нет": False}


def chosen_rules(written: Any, open_rulebook: OpenFile | None) -> AnyRules:
    """With no settings yet. Raises BadInput or SetupError."""
    if isinstance(written, dict):
        return rules_for(written, {})
    name = str(written or "").strip()
    key = key_of(name, RULESETS, _title)
    if key in RULESETS:
        return RULESETS[key]
    if not name.lower().endswith(RULEBOOK_FILES) and "/" not in name:
        titles = [f"«{_title(key)}» ({key})" for key in RULESETS]
        raise BadInput(Fault(say("unknown_rules", value=name, titles=titles), KEY))
    try:
        if open_rulebook is None:
            raise bad_row("rulebook_not_sent")
        return read_rulebook_file(open_rulebook(name))
    except BadInput as error:
        causes = (say("in_rulebook", file=name, fault=str(fault)) for fault in error.faults)
        raise BadInput(*(Fault(cause, KEY) for cause in causes)) from None


def with_settings(rules: AnyRules, written: Mapping[str, Any]) -> AnyRules:
    """Raises BadInput or SetupError."""
    narrator = Narrator(rules)
    settings = {key: written[key] for key in rules.setting_keys if key in written}
    settings["house_rules"] = switches(written.get("house_rules"))
    if isinstance(table := settings.get("table"), dict):
        settings["table"] = {side_key(side, narrator): seats for side, seats in table.items()}
    try:
        return rules_for(as_in_a_file(rules), settings)
    except SetupError as error:
        if error.code == "unknown_key" and error.path[0] == "table":
            raise BadInput(unknown_key(error.path, [*map(narrator.side, rules.sides)])) from None
        raise narrator.in_names(error) from None


def as_in_a_file(rules: AnyRules) -> str | dict[str, Any]:
    return as_written(rules.book) if rules.book and rules.key not in RULESETS else rules.key


def switches(written: Any) -> Any:
    """«да» and «нет» among a mapping's values become true and false."""
    if not isinstance(written, dict):
        return written
    return {key: YES_OR_NO.get(str(value).lower(), value) for key, value in written.items()}


def _title(key: str) -> str:
    return Narrator(RULESETS[key]).title()
