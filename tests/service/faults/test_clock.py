"""The real worker finds that time has passed without it, or has gone backwards."""

from datetime import timedelta

import pytest

from service.play.master.timekeeping import resume
from service.upkeep.health import last_heartbeat
from tests.service.faults.live import has_nothing_to_do, wait_until, working
from tests.support.club import MASTER_EMAIL

YEAR = timedelta(days=365)


def settle(club):
    wait_until(lambda: "stopped" in club.alarms() and has_nothing_to_do(club.world))


def assert_nobody_suffered(club, game):
    assert game.see(lambda tx: [phase.status for phase in tx.game.phases]) == ["open"]
    assert len(game.alive) == 7
    assert any("на паузу" in letter.text for letter in club.letters_to(MASTER_EMAIL))


def test_a_service_that_was_down_over_a_deadline_and_the_night_waits_for_the_master(club):
    game = club.new_game(options={"autopilot": True})
    club.at("20:00")
    club.clock.jump_to(club.moment("07:00"))
    with working(club.world):
        settle(club)
    assert_nobody_suffered(club, game)

    game.do(resume)
    game.post("Юля", "Голосую против Паши")
    assert game.standing == [["Юля", "vote", "Паша"]]


@pytest.mark.parametrize("jump", [YEAR, -YEAR], ids=["ahead", "back"])
def test_a_jump_of_a_year_pauses_the_game_and_it_plays_on_once_the_clock_is_mended(club, jump):
    game = club.new_game(options={"autopilot": True})
    true_time, deadline = club.clock(), game.deadline
    with working(club.world):
        club.clock.jump_to(true_time + jump)
        settle(club)
        assert_nobody_suffered(club, game)
        club.clock.jump_to(true_time + timedelta(minutes=10))
        wait_until(lambda: last_heartbeat(club.world) == club.clock())
    game.do(resume)
    assert game.deadline == deadline
    game.all_vote("Паша")
    game.close_phase()
    assert game.phase == ("night", 1, "open")
    assert len(game.standing) == 7
