"""Published games of real forums, each written as a rulebook."""

from pathlib import Path

import pytest
import yaml

from service.rulebooks.random_games import random_game
from service.rulebooks.read_back import misread_examples
from service.rulebooks.ready import rules_for
from service.texts.narrator import Narrator

FOLDER = Path(__file__).parents[2] / "cases" / "setups"
TABLES = {
    "nekurim_119": 10,
    "nekurim_45": 12,
    "dota2_52": 10,
    "dota2_adler": 11,
    "rusff_city": 11,
    "flg": 15,
    "paradox_pool": 14,
    "truemafia": 17,
    "lykos_default": 30,
    "mu_semiopen": 13,
}


def rules_of(name):
    return rules_for(yaml.safe_load((FOLDER / f"{name}.yaml").read_bytes()), {})


@pytest.mark.parametrize("name", TABLES)
def test_a_real_set_up_is_played_to_a_winner_and_told_in_words(name):
    rules, seats = rules_of(name), [f"Игрок {number}" for number in range(TABLES[name])]
    games = [list(random_game(rules, seats, seed)) for seed in range(12)]

    winners = {game[-1].outcome.state.winner for game in games}
    assert None not in winners
    assert winners & set(rules.sides)
    say = Narrator(rules)
    assert list(misread_examples(say)) == []
    assert all(say.events([event.record() for phase in games[0] for event in phase.outcome.events]))
    assert all(role.name in say.rules_text(len(seats)) for role in rules.book.roles.values())


def test_nine_roles_in_ten_need_no_decision_of_the_masters():
    assert {file.stem for file in FOLDER.iterdir()} == TABLES.keys()
    books = [rules_of(name).book for name in TABLES]
    roles = [
        [book.abilities[key] for key in role.abilities] for book in books for role in book.roles.values()
    ]
    by_hand = [role for role in roles if any(ability.has("manual") for ability in role)]
    assert len(by_hand) <= len(roles) / 10
