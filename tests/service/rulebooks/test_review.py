import pytest

from engine.rulebook.writing import as_written
from service.rulebooks.ready import ready_rulebook, rules_for
from service.rulebooks.review import quick_warnings, review
from tests.engine.random_rulebooks import random_rulebook


def classic():
    return as_written(ready_rulebook("classic"))


def warned(book, seats=None):
    return [warning.code for warning in review(rules_for(book, {}), seats, games=20).warnings]


def test_a_game_in_which_nobody_can_leave_may_not_end():
    book = classic() | {"removal_after": "never"}
    for role in book["roles"].values():
        role |= {"armour": "always", "pardons": "always"}
    assert "may_not_end" in warned(book)
    assert "may_not_end" not in warned(book | {"end": {"stalemate": 3}})


def test_a_mafia_that_starts_at_parity_ends_the_game_at_once():
    book = classic()
    book["roles"]["mafioso"]["count"] = 6
    assert "ends_at_once" in warned(book, 11)
    assert "ends_at_once" not in warned(classic(), 11)


def test_a_rulebook_is_tried_at_a_table_that_it_fits():
    book = classic()
    book["roles"]["citizen"]["count"] = book["roles"]["mafioso"]["count"] = 3
    found = review(rules_for(book, {}), games=20)
    assert (found.seats, found.tables, found.trials.games) == (8, [8], 20)
    assert warned(book, 9)[0] == "counts_do_not_fit"


def test_a_game_that_only_the_master_ends_is_not_played_out():
    assert review(rules_for(as_written(ready_rulebook("free")), {})).trials is None


@pytest.mark.parametrize("key", ["classic", "city", "century", "free"])
def test_a_ready_rulebook_gets_no_warning(key):
    assert warned(as_written(ready_rulebook(key))) == []


def test_every_example_of_the_library_and_of_random_rulebooks_is_read_as_it_is_meant():
    for book in (as_written(ready_rulebook("library")), *map(random_rulebook, range(12))):
        found = quick_warnings(rules_for(book, {}))
        assert [it.facts for it in found if it.code in ("confusable", "not_understood")] == []


def test_two_abilities_of_one_role_that_words_cannot_tell_apart_are_warned_of():
    book = classic()
    book["abilities"]["probe"] = {"name": "проверки", "do": "learn", "what": "role"}
    book["roles"]["commissar"]["abilities"].append("probe")
    assert "confusable" in warned(book)
