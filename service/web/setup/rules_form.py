"""A ruleset's own settings as fields. All that is drawn and read here is what the ruleset declares."""

from dataclasses import dataclass
from typing import Any

from flask import request
from sqlalchemy.orm import Session

from engine.rules import AnyRules, HouseRule, Setting, SetupError, Trait
from service.gamefiles.faults import rules_fault
from service.play.setup.create import Plan
from service.play.setup.own_rulebooks import rulebooks_of
from service.rulebooks.ready import RULESETS, rules_for
from service.store.models import Game, Signup
from service.texts.cleaning import one_line
from service.texts.narrator import Narrator
from service.web.context import current_master, current_world
from service.web.setup.words import say, typed

BLANK_PROFESSIONS = 8
NUMBERS_OFFERED = 6


@dataclass(frozen=True)
class RulesForm:
    """The fields of one ruleset, filled with its settings. Their names begin with `key`."""

    rules: AnyRules
    key: str
    chosen: bool = False  # The game has these rules now.
    own_id: int | None = None  # It is one of the master's own rulebooks.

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

    def typed_rules(self) -> AnyRules:
        """Raises SetupError."""
        key, rules = self.key, self.rules
        house = {rule.key: typed(f"{key}.house_rules.{rule.key}") or None for rule in rules.house_rules}
        table = {side: typed(f"{key}.table.{side}") or None for side in rules.sides}
        settings = {**rules.settings(), "house_rules": house, "table": table if any(table.values()) else None}
        if rules.effects:
            settings["professions"] = _typed_professions(rules)
        return rules_for(rules.key, settings)


def rules_on_offer(plan: Plan) -> list[RulesForm]:
    """The plan's rules as it has them, the ready-made ones and his own. The first is offered as chosen."""
    offer = [RulesForm(rules, key) for key, rules in RULESETS.items() if key != plan.ruleset]
    with current_world().db.read() as db:
        own = rulebooks_of(db, current_master().id)
    offer += [RulesForm(rules_for(row.written, {}), f"own-{row.id}", own_id=row.id) for row in own]
    if plan.ruleset:
        offer.insert(0, RulesForm(rules_for(plan.ruleset, plan.settings), plan.ruleset, chosen=True))
    return sorted(offer, key=lambda each: each.key != request.args.get("rules"))


def edited_since(db: Session, source: Game | Signup) -> str | None:
    """The form's key for his rulebook of the same name, if he has changed it since these rules were taken."""
    if source.ruleset in RULESETS:
        return None
    taken = source.rules_settings["rulebook"]
    for row in rulebooks_of(db, current_master().id):
        if row.changed_at >= source.created_at and row.written["name"] == taken["name"]:
            return f"own-{row.id}" if rules_for(row.written, {}).settings()["rulebook"] != taken else None
    return None


def rules_refusal(error: SetupError, narrator: Narrator) -> str:
    """The engine's message, with the words of the form in place of the keys of a game file."""
    rules, facts = narrator.rules, dict(narrator.in_names(error).facts)
    if "other" in facts:
        facts["other"] = _profession_name(rules, facts["other"])
    plain = error.code in ("missing", "missing_choice", "no_professions")
    cause = say(error.code) if plain else rules_fault(SetupError(error.code, (), **facts)).cause
    section, *steps = [str(step) for step in error.path] or [""]
    if section == "table":
        place = [say("part_table"), *map(narrator.side, steps)]
    elif section == "professions":
        place = [say("part_professions"), *(_profession_name(rules, key) for key in steps[:1])]
        place += filter(None, (narrator.optional(f"trait_{key}") for key in steps[1:2]))
    elif section == "house_rules":
        place = [narrator.house_rule(rule.key)[0] for rule in rules.house_rules if rule.key in steps[:1]]
    elif section == "players":
        place = steps[:1]
    else:  # A player's name, or a place in the rulebook, which the form does not show.
        place = [section] if steps and section != "rules" else []
    return say("placed", place=place, cause=cause)


def _typed_professions(rules: AnyRules) -> dict[str, Any]:
    """A profession whose name is wiped is gone."""
    professions = {}
    for key, prefix in _profession_fields(rules).items():
        effect = typed(f"{prefix}.effect")
        fields = ("name", "words", "description", *(trait.key for trait in rules.effects.get(effect, ())))
        entry = {field: one_line(typed(f"{prefix}.{field}")).strip(", ") or None for field in fields}
        if entry["name"]:
            professions[key] = {"effect": effect, **entry}
    return professions


def _profession_fields(rules: AnyRules) -> dict[str, str]:
    """Each profession's key, and the prefix of its fields."""
    fields_by_key: dict[str, str] = {}
    for field in request.form:
        if not (field.startswith(f"{rules.key}.professions.") and field.endswith(".key")):
            continue
        key = typed(field) or f"profession_{len(fields_by_key) + 1}"
        while key in fields_by_key:
            key += "_"
        fields_by_key[key] = field.removesuffix(".key")
    return fields_by_key


def _profession_name(rules: AnyRules, key: str) -> str:
    prefix = _profession_fields(rules).get(key)
    return typed(f"{prefix}.name") if prefix else key
