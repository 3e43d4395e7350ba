"""The public count shows what stands, and nothing that is private."""

import pytest

from service.play.flow.forecast import forecast
from service.play.flow.post_text import as_text
from service.play.flow.tally import REQUEST, tally
from tests.service.play.test_rulebook_messages import CARDS, RULEBOOK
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


def at_dusk(club, votes, **keys):
    game = club.new_game(CARDS, ruleset="custom", rulebook=RULEBOOK | keys)
    for name, text in votes.items():
        game.post(name, text)
    game.close_phase()
    return game


def count_lines(game):
    post = game.see(lambda tx: as_text(forecast(tx).post))
    return [line.partition(" (")[0] for line in post.partition("как они поданы\n")[2].splitlines()]


def test_the_leader_stands_first_in_the_post_and_in_the_masters_account(club):
    game = at_dusk(club, {"Юля": "Олег", "Олег": "Катя", "Паша": "Катя"})
    account = game.see(lambda tx: [line for line, _ in forecast(tx).account if line.startswith("Подсчёт")])
    assert count_lines(game)[:2] == ["Катя — 2", "Олег — 1"]
    assert [line.split()[1] for line in account] == ["Катя", "Олег"]


def test_abstainers_who_lead_stand_first(club):
    game = at_dusk(club, {"Юля": "Олег", "Олег": "Воздерживаюсь", "Паша": "Воздерживаюсь"})
    assert count_lines(game)[:2] == ["Против казни — 2", "Олег — 1"]


def test_an_own_goal_puts_its_author_ahead_of_an_equal(club):
    game = at_dusk(club, {"Юля": "Олег", "Олег": "Катя"}, day={"missed_vote": "own_goal"})
    assert count_lines(game)[:2] == ["Катя — 1", "Олег — 1"]


@pytest.mark.parametrize(("rule", "cause"), [("strike", "пропуски голосования"), ("own_goal", "автоголы")])
def test_a_removal_for_missed_votes_gives_its_cause(club, rule, cause):
    votes = dict.fromkeys(set(CARDS) - {"Вера"}, "Голосую за Пашу")
    game = at_dusk(club, votes, day={"missed_vote": rule}, removal_after=1)
    assert f"Из игры выводится Вера — мирный. Причина — {cause}." in game.see(lambda tx: forecast(tx).news)


def test_a_removal_for_missed_orders_gives_none(club):
    game = club.new_game(house_rules={"removal_after": 1})
    game.all_vote("Паша")
    game.close_phase()
    assert "Из игры выводится Юля — мирный житель." in game.see(lambda tx: forecast(tx).news)
