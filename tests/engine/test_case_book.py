"""The numbered case books in tests/cases, played through the engine."""

import json

import pytest

from engine.scenario import play
from service.rulebooks.ready import rules_for
from tests.engine.tables import CASES

NOTHING = {"hanged": None, "winner": None, "hp": {}}


def unordered(value):
    return sorted(value, key=json.dumps) if isinstance(value, list) else value


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_outcome_is_the_one_in_the_book(case):
    phases = play(case, rules_for).answer()["phases"]

    for expected, got in zip(case["expect"], phases, strict=True):
        assert expected.keys() <= got.keys()
        assert {key: unordered(value) for key, value in got.items()} == {
            key: unordered(expected.get(key, NOTHING.get(key, []))) for key in got
        }
