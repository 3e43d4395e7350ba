"""What a rulebook may not say, what it is warned of, and how it is written back."""

from copy import deepcopy

import pytest

from engine.rulebook.format import MOST_ROLES
from engine.rulebook.reading import MOST_FAULTS, read_rulebook
from engine.rulebook.warnings import warnings
from engine.rulebook.writing import as_resolved, as_written
from engine.rules import SetupError
from tests.engine.small_rulebook import SMALL, small_with


def faults(written) -> list[tuple[str, str]]:
    with pytest.raises(SetupError) as caught:
        read_rulebook(written)
    return [(fault.code, ".".join(map(str, fault.path))) for fault in (caught.value, *caught.value.others)]


@pytest.mark.parametrize(
    ("path", "value", "code", "at"),
    [
        ("rules", 1, "unknown_key", None),
        ("sides", None, "missing", None),
        ("sides", ["town"], "not_a_mapping", "sides"),
        ("sides.draw", {}, "reserved_key", None),
        ("roles.team", {"side": "town"}, "reserved_key", None),
        ("abilities.pass", {"do": "kill"}, "reserved_key", None),
        ("roles.cop.side", "police", "unknown_reference", None),
        ("roles.cop.abilities", ["check", "fly"], "unknown_reference", "roles.cop.abilities.1"),
        ("roles.cop.abilities", ["hit"], "team_ability_for_one", None),
        ("roles.cop.succeeds", "cop", "succession_cycle", None),
        ("roles.cop.count", "rest", "second_rest", None),
        ("roles.cop.count", -1, "bad_choice", None),
        ("roles.cop.count", 10**9, "number_too_large", None),
        ("roles.cop.armour", True, "bad_choice", None),
        ("roles.cop.name", "я" * 500, "text_too_long", None),
        ("roles.cop.becomes", {"role": "goon"}, "becomes_when", None),
        ("abilities.check.do", "fly", "bad_choice", None),
        ("abilities.check.delay", 1, "unknown_key", None),
        ("abilities.check.what", "is_role", "missing", "abilities.check.role"),
        ("abilities.check.also", [{"do": "learn"}], "learn_twice", None),
        ("abilities.check.also", [{"do": "swap"}], "effect_only_as_do", "abilities.check.also.0"),
        ("abilities.check.also", [{"do": "convert"}], "missing", "abilities.check.also.0.to"),
        ("abilities.hit.dead", True, "dead_needs_learn", None),
        ("night.order", ["kill"], "no_step", None),
        ("night.order", ["kill", "learn", "dance"], "unknown_step", "night.order.2"),
        ("night.order", ["kill", ["learn", "kill"]], "repeated_step", "night.order.1"),
    ],
)
def test_a_fault_has_its_code_and_the_path_to_it(path, value, code, at):
    assert faults(small_with({path: value}))[0] == (code, at or path)


def test_a_cycle_of_successions_is_named_once_with_all_its_roles():
    with pytest.raises(SetupError) as caught:
        read_rulebook(small_with({"roles.cop.succeeds": "goon", "roles.goon.succeeds": "cop"}))
    assert (caught.value.facts["roles"], caught.value.others) == (["Коп", "Бандит"], ())


def test_several_faults_are_named_at_once_up_to_a_limit():
    assert len(faults(small_with({"roles.cop.side": "x", "day.tie": "y", "abilities.hit.self": 3}))) == 3
    assert len(faults(small_with({f"roles.r{n}": {"side": "x"} for n in range(100)}))) == MOST_FAULTS


def test_too_many_roles_are_refused_without_being_read():
    roles = {f"r{number}": "not even a role" for number in range(MOST_ROLES + 1)}
    assert faults(SMALL | {"roles": roles}) == [("too_many_entries", "roles")]


@pytest.mark.parametrize("junk", [None, True, -1, 1.5, "", "x", [], [[]], [{}], {}, {"x": []}, {1: None}])
def test_any_value_under_any_key_is_read_or_refused_with_a_fault(junk):
    def paths(node, above=()):
        for key, value in node.items():
            yield ".".join((*above, key))
            yield from paths(value, (*above, key)) if isinstance(value, dict) else ()

    resolved, refused = as_resolved(read_rulebook(SMALL)), 0
    for path in paths(resolved):
        try:
            read_rulebook(small_with({path: deepcopy(junk)}, resolved))
        except SetupError:
            refused += 1
    assert refused


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"roles.cop.count": 0}, "role_never_dealt"),
        ({"sides.mafia.wins": "never"}, "no_rivals"),
        ({"roles.cop.abilities": []}, "ability_unused"),
        ({"abilities.check.by": "named"}, "only_for_teams"),
        ({"abilities.hit.mandatory": True}, "only_for_roles"),
        ({"abilities.hit.by": "named", "sides.mafia.knows_team": False}, "performer_unknown"),
        ({"abilities.check": {"do": "protect"}, "night.order": ["kill", "protect"]}, "step_too_late"),
        ({"roles.goon.abilities": ["check"], "abilities.check.words": ["Выстрел"]}, "same_word"),
    ],
)
def test_what_is_merely_unwise_is_a_warning(changes, code):
    assert [warning.code for warning in warnings(read_rulebook(small_with(changes)))] == [code]


def test_a_plain_rulebook_has_no_warnings_and_is_written_back_as_it_was():
    book = read_rulebook(SMALL)
    assert warnings(book) == []
    assert as_written(book) == SMALL
