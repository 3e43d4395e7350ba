"""Three promises that hold in any game, whatever happens in it.

Nobody is punished for a phase in which he moved in time or had too little of it. What the master was shown
is what goes out. Between outcomes the public pages depend on no private message but a proved vote.

NOCHNIK_SEEDS=FIRST:LAST plays more games than the usual one for each ruleset.
"""

import os
import random

import pytest

from tests.service.play.random_game import RandomGame
from tests.service.web.console.tables import ELEVEN

STEPS = 90
SEEDS = range(*map(int, os.environ.get("NOCHNIK_SEEDS", "0:1").split(":")))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("ruleset", ["century", "classic", "city"])
def test_the_promises_hold_through_a_random_game(club, ruleset, seed):
    lot = random.Random(seed)
    switches = ("autopilot", "close_on_majority", "close_when_all_moved")
    options = {switch: lot.random() < 0.25 for switch in switches}
    cards = ELEVEN if ruleset == "century" else dict.fromkeys(ELEVEN)
    game = club.new_game(cards, ruleset=ruleset, options=options, house_rules={"removal_after": 4})
    played = RandomGame(club, game, seed)
    try:
        played.play(STEPS)
    finally:
        print(options, *played.trace, sep="\n")  # Shown if the test fails.
    assert played.witness.checked_outcomes
