"""Games as the first release stored them, taken through the migration."""

import json
from importlib import import_module
from pathlib import Path

import pytest

from engine.orders import Order, Sent
from service.rulebooks.ready import RULESETS, rules_for

STORED = json.loads((Path(__file__).parent / "stored_games.json").read_text(encoding="utf-8"))
migration = import_module("service.store.migrations.versions.0005_rulebooks")


def opened(key, **house_rules):
    old = STORED[key]["settings"]
    settings = migration.new_settings(key, old | {"house_rules": old["house_rules"] | house_rules})
    rules = rules_for(key, settings)
    return rules, rules.load(migration.new_state(settings, STORED[key]["state"]))


@pytest.mark.parametrize("key", STORED)
def test_a_game_stored_by_the_first_release_opens_and_plays_on(key):
    rules, state = opened(key)

    assert list(state.alive) == STORED[key]["state"]["alive"]
    assert rules.resolve(state, []).state.phase != state.phase


def test_a_stored_century_game_remembers_its_poison_charges_and_strikes():
    rules, day = opened("century")
    night = rules.advance(day)
    votes = [Sent(seat, Order("vote", (other,))) for seat, other in (("Боря", "Вера"), ("Вера", "Боря"))]
    cured = rules.resolve(night, [*votes, Sent("Аня", Order("antidote"))])

    assert rules.refusal(rules.view(night, "Боря"), Order("shoot", ("Вера",))).code == "no_charges"
    assert rules.refusal(rules.view(night, "Аня"), Order("antidote", ("Марк",))) is None
    assert rules.summary(rules.resolve(night, votes))["killed"] == ["Марк"]
    assert rules.summary(cured) == {"hanged": None, "killed": [], "removed": ["Вера", "Даша"], "results": []}


def test_the_migration_writes_each_house_rule_into_the_games_own_rulebook():
    for rule in RULESETS["century"].house_rules:
        house_rules = {rule.key: rule.choices[-1] if rule.least is None else 3}
        old = {"house_rules": STORED["century"]["settings"]["house_rules"] | house_rules}
        book = migration.new_settings("century", old)["rulebook"]

        assert rules_for("century", {"rulebook": book}).settings()["house_rules"] == old["house_rules"]
