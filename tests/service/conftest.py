import pytest

from tests.support.club import Club, ClubGame
from tests.support.compiled_once import share_what_is_compiled
from tests.support.snapshots import played_once

share_what_is_compiled()


@pytest.fixture
def club(tmp_path):
    club = Club(tmp_path / "data")
    yield club
    club.world.close()


@pytest.fixture
def game(club):
    """«Великолепный век» at 08:00 on day 1, with the table of `tests.support.club.TABLE`."""
    return ClubGame(club, played_once(club, lambda: club.new_game().id))


@pytest.fixture
def night(game):
    """The same game just after nightfall, with all the votes against Паша."""

    def play():
        game.all_vote("Паша")
        game.close_phase()

    played_once(game.club, play)
    return game


@pytest.fixture
def second_day(night):
    """Паша was hanged, and Юля spied on Олег."""

    def play():
        night.reply("Юля", "Шпионю за Олегом")
        night.finish_round()
        night.club.at("23:35")

    played_once(night.club, play)
    return night
