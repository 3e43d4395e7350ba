"""A ruleset's own settings as fields. All that is drawn and read here is what the ruleset declares."""

from dataclasses import dataclass
from typing import Any

from flask import request

from engine.rules import AnyRules, HouseRule, Setting, SetupError, Trait
from service.gamefiles.faults import rules_fault
from service.rulebooks.ready import rules_for
from service.texts.cleaning import one_line
from service.texts.narrator import Narrator
from service.web.setup.words import say, typed

BLANK_PROFESSIONS = 8
NUMBERS_OFFERED = 6


@dataclass(frozen=True)
class RulesForm:
    """The fields of one ruleset, filled with its settings. Their names begin with its key."""

    rules: AnyRules

    @property
    def say(self) -> Narrator:
        return Narrator(self.rules)

    def house_choices(self, rule: HouseRule) -> list[tuple[Setting, str]]:
        values = list(rule.choices)
        if rule.least is not None:
            known = (*rule.choices, self.rules.settings()["house_rules"][rule.key])
            numbers = {
                *range(rule.least, rule.least + NUMBERS_OFFERED),
                *(v for v in known if type(v) is int),
            }
            values = [*sorted(numbers), *(value for value in values if type(value) is not int)]
        return [(value, self.say.house_rule_choice(rule.key, value)) for value in values]

    @property
    def professions(self) -> list[tuple[str, dict[str, Any]]]:
        """Those that there are, and blanks for more."""
        defined = list(self.rules.settings().get("professions", {}).items())
        return defined + [("", {})] * BLANK_PROFESSIONS

    @property
    def traits(self) -> list[Trait]:
        """Each once. Those that every effect has come last."""
        of_effects = self.rules.effects.values()
        every = dict.fromkeys(trait for traits in of_effects for trait in traits)
        return sorted(every, key=lambda trait: all(trait in traits for traits in of_effects))


def typed_rules(key: str) -> AnyRules:
    """Raises SetupError."""
    usual = rules_for(key, {})
    house = {rule.key: typed(f"{key}.house_rules.{rule.key}") or None for rule in usual.house_rules}
    table = {side: typed(f"{key}.table.{side}") or None for side in usual.sides}
    settings: dict[str, Any] = {
        "house_rules": house,
        "table": table if any(table.values()) else None,
    }
    if _profession_slots(usual):
        settings["professions"] = _typed_professions(usual)
    return rules_for(key, settings)


def rules_refusal(error: SetupError, narrator: Narrator) -> str:
    """The engine's message, with the words of the form in place of the keys of a game file."""
    rules, facts = narrator.rules, dict(error.facts)
    if "role" in facts:
        facts["role"] = say("quoted", text=narrator.role(facts["role"]))
    if "other" in facts:
        facts["other"] = say("quoted", text=_profession_name(rules, facts["other"]))
    plain = error.code in ("missing", "missing_choice", "no_professions")
    cause = say(error.code) if plain else rules_fault(SetupError(error.code, (), **facts)).cause
    section, *steps = [str(step) for step in error.path] or [""]
    if section == "table":
        place = [say("part_table"), *map(narrator.side, steps)]
    elif section == "professions":
        place = [say("part_professions"), *(_profession_name(rules, key) for key in steps[:1])]
        place += filter(None, (narrator.optional(f"trait_{key}") for key in steps[1:2]))
    else:
        place = [section] if steps and section not in rules.setting_keys else []
    return say("placed", place=place, cause=cause)


def _typed_professions(rules: AnyRules) -> dict[str, Any]:
    """A profession whose name is wiped is gone."""
    professions = {}
    for key, prefix in _profession_slots(rules).items():
        effect = typed(f"{prefix}.effect")
        fields = ("name", "words", "description", *(trait.key for trait in rules.effects.get(effect, ())))
        entry = {field: one_line(typed(f"{prefix}.{field}")).strip(", ") or None for field in fields}
        if entry["name"]:
            professions[key] = {"effect": effect, **entry}
    return professions


def _profession_slots(rules: AnyRules) -> dict[str, str]:
    """Each profession's key, and the prefix of its fields."""
    slots: dict[str, str] = {}
    for field in request.form:
        if not (field.startswith(f"{rules.key}.professions.") and field.endswith(".key")):
            continue
        key = typed(field) or f"profession_{len(slots) + 1}"
        while key in slots:
            key += "_"
        slots[key] = field.removesuffix(".key")
    return slots


def _profession_name(rules: AnyRules, key: str) -> str:
    prefix = _profession_slots(rules).get(key)
    return typed(f"{prefix}.name") if prefix else key
