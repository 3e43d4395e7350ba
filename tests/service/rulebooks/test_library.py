import pytest

from engine.rulebook.warnings import warnings
from engine.rulebook.writing import as_written
from service.rulebooks.library import library, with_role
from service.rulebooks.random_games import random_game
from service.rulebooks.ready import ready_rulebook, rules_for
from tests.engine.scripted import SEATS


def ready(key):
    return as_written(ready_rulebook(key))


def test_the_library_has_forty_roles_with_names_and_descriptions_of_their_own():
    roles = library().roles.values()
    assert len({role.name for role in roles}) == len({role.description for role in roles}) == len(roles) >= 40
    assert not library().has("manual")


@pytest.mark.parametrize("key", library().roles)
def test_a_role_added_to_the_classic_game_is_dealt_and_played_to_a_winner(key):
    rules = rules_for(with_role(ready("classic"), key), {})
    game = list(random_game(rules, SEATS, 1))

    assert library().roles[key].name in {
        rules.book.roles[card.role].name for card in game[0].state.cards.values()
    }
    assert game[-1].outcome.state.winner
    assert {warning.code for warning in warnings(rules.book)} <= {"role_never_dealt"}


def test_a_rulebook_can_be_built_from_nothing():
    draft = {}
    for key in ("citizen", "citizen", "citizen", "mafioso", "doctor"):
        draft = with_role(draft, key)
    assert rules_for(draft, {}).line_up(5) == {"citizen": 3, "mafioso": 1, "doctor": 1}
    assert set(draft["abilities"]) == {"hit", "heal"}


def test_a_role_that_the_rulebook_has_gains_a_holder_at_every_size_and_the_draft_is_left_alone():
    draft = ready("classic")
    assert rules_for(with_role(draft, "mafioso"), {}).line_up(10)["mafioso"] == 3
    assert draft == ready("classic")


def test_a_role_gets_keys_of_its_own_where_the_masters_are_taken():
    book = rules_for(with_role(ready("century") | {"night": {}}, "commissar"), {}).book

    assert book.abilities["check"].do.tell == ("named",)
    assert book.roles["commissar"].abilities == ("check2",)
