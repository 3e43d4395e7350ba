"""Nobody is punished for what the master or the service did."""

import pytest

from engine.orders import EXCUSE, REMOVE, REVIVE, Act, Order
from engine.rules import SetupError
from service.mail.ports import MailError, MailFault
from service.play.master import players, review
from service.play.master.intervene import intervene
from tests.support.club import address_of


@pytest.fixture
def strict(club):
    """One own goal or one miss removes a player."""
    return club.new_game(house_rules={"removal_after": 1})


@pytest.fixture
def strict_night(strict):
    strict.all_vote("Паша")
    strict.close_phase()
    return strict


def survives_the_round(game, name):
    if game.phase[0] == "day":
        game.close_phase()
        game.reply("Юля", "Шпионю за Димой")
    game.finish_round()
    return name in game.alive


def test_votes_against_a_removed_player_are_no_own_goals(club, strict):
    strict.post("Юля", "Голосую за Инну")
    voters = ["Юля", "Олег", "Катя"]
    strict.all_vote("Лена", but=voters)
    for name in voters:
        strict.post(name, "Голосую за Пашу")
    club.at("20:55")
    strict.do(intervene, Act(REMOVE, "Паша"))
    assert all("Автогола или пропуска за это не будет" in strict.last_letter(name) for name in voters)
    assert not any(order[0] in voters for order in strict.standing)
    assert survives_the_round(strict, "Юля")
    assert set(voters) <= set(strict.alive)
    assert not any("втогол" in post for post in strict.posts)


def test_a_vote_that_was_on_its_way_at_the_removal_is_no_own_goal(strict):
    strict.all_vote("Лена", but=["Катя"])
    strict.reply("Катя", "Голосую против Паши", work=False)
    strict.do(intervene, Act(REMOVE, "Паша"))
    assert survives_the_round(strict, "Катя")


def test_a_vote_that_was_under_review_at_the_removal_is_no_own_goal(strict):
    strict.all_vote("Лена", but=["Катя"])
    strict.post("Катя", "Голосую за Пашу или Диму")
    strict.do(intervene, Act(REMOVE, "Паша"))
    strict.on_message(*strict.held, review.accept, [Order("vote", ("Паша",))])
    assert survives_the_round(strict, "Катя")


def test_an_excused_voter_is_neither_threatened_with_an_own_goal_nor_posted_as_one(club, game):
    game.all_vote("Паша", but=["Юля"])
    game.do(intervene, Act(EXCUSE, "Юля", "vote"))
    club.at("18:30")
    assert "просто напоминание" in game.last_letter("Юля")
    game.close_phase()
    assert "втогол" not in game.posts[-1]


def test_a_refused_vote_does_not_come_to_life_with_the_player_whom_it_named(second_day):
    second_day.post("Юля", "Голосую против Димы")
    second_day.post("Юля", "Голосую против Паши")
    second_day.do(intervene, Act(REVIVE, "Паша"))
    assert second_day.standing == [["Юля", "vote", "Дима"]]


def test_no_miss_for_an_order_whose_refusal_never_left(club, strict_night):
    club.mail.send_error = lambda letter: MailError(MailFault.UNREACHABLE, "smtp")
    strict_night.reply("Юля", "Пропускаю")
    assert survives_the_round(strict_night, "Юля")


def test_no_miss_for_a_night_whose_letter_bounced(club, strict_night):
    opening = strict_night.letters("Юля")[-1]
    returned = f"------ This is a copy of the message ------\n\nMessage-ID: {opening.message_id}"
    headers = {
        "X-Failed-Recipients": address_of("Юля"),
        "Auto-Submitted": "auto-replied",
        "Return-Path": "<>",
    }
    club.deliver("mailer-daemon@example.com", returned, subject="Mail failure", headers=headers)
    assert survives_the_round(strict_night, "Юля")


def test_no_miss_for_the_phase_in_which_a_player_took_over(strict_night):
    strict_night.do(lambda tx: players.replace_player(tx, tx.seat("Юля"), "new@example.com"))
    assert survives_the_round(strict_night, "Юля")


def test_without_any_of_that_a_miss_counts(strict_night):
    assert not survives_the_round(strict_night, "Юля")


def test_todays_own_goal_is_forgiven_at_night(strict):
    strict.all_vote("Паша", but=["Олег"])
    strict.close_phase()
    strict.do(intervene, Act("forgive_own_goal", "Олег"))
    assert survives_the_round(strict, "Олег")


def test_an_own_goal_that_was_never_scored_cannot_be_forgiven(strict_night):
    with pytest.raises(SetupError):
        strict_night.do(intervene, Act("forgive_own_goal", "Олег"))


def test_a_substitute_seated_at_night_does_not_get_that_days_own_goal(strict):
    strict.all_vote("Паша", but=["Олег"])
    strict.close_phase()
    strict.do(lambda tx: players.replace_player(tx, tx.seat("Олег"), "new@example.com"))
    assert survives_the_round(strict, "Олег")
