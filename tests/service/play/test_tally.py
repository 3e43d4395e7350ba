"""The public count shows what stands, and nothing that is private."""

import pytest

from service.play.flow.tally import REQUEST, tally
from tests.support.club import address_of


def ballot(game, name):
    ballots = game.see(lambda tx: tally(tx, tx.round[0]).ballots)
    return next((ballot.status, ballot.candidate) for ballot in ballots if ballot.voter == name)


def test_the_standing_vote_is_shown_while_a_question_is_open(game):
    game.post("Юля", "Голосую за Пашу")
    game.post("Юля", "Голосую за Диму или Лену")
    assert (list(game.held.values()), ballot(game, "Юля")) == (["unsure"], ("cast", "Паша"))


def test_a_vote_in_question_with_none_standing_is_being_clarified(game):
    game.post("Юля", "Голосую за Диму или Лену")
    assert ballot(game, "Юля") == ("unsure", None)


def test_a_letter_that_anyone_could_have_forged_does_not_show(club, game):
    club.deliver(address_of("Юля"), "Голосую за Диму")
    assert (list(game.held.values()), ballot(game, "Юля")) == (["unverified"], ("missing", None))


def test_a_letter_for_one_of_two_games_shows_in_neither(club, game):
    second = club.new_game(title="Вторая")
    club.deliver(address_of("Юля"), "Голосую за Диму")
    assert ballot(game, "Юля") == ballot(second, "Юля") == ("missing", None)


@pytest.mark.parametrize(
    ("text", "asks"),
    [
        ("счёт", True),
        ("Привет\n...голоса?!\nпока", True),
        ("Ночник, какой счёт?", True),
        ("голоса за окном", False),
    ],
)
def test_a_request_for_the_count_is_known(text, asks):
    assert bool(REQUEST.search(text)) == asks
