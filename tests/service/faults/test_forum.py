from datetime import timedelta

from service.play.master.timekeeping import resume
from tests.support.club import MASTER_EMAIL, TABLE


def sit_out_until(club, time):
    end = club.moment(time)
    while club.clock() < end:
        club.at(club.clock() + timedelta(minutes=2))


def test_votes_posted_before_a_forum_went_down_count_when_it_is_back(club, forum):
    game = forum.host()
    club.at("20:58")
    forum.all_vote(game, "Паша")
    forum.is_down = True
    sit_out_until(club, "21:10")
    assert game.phase == ("day", 1, "open")
    assert forum.url in club.alarms()["waiting"]
    assert any(forum.url in letter.text for letter in club.letters_to(MASTER_EMAIL))

    forum.is_down = False
    sit_out_until(club, "21:20")
    assert len(game.standing) == len(TABLE)
    if "stopped" in club.alarms():
        game.do(resume)
    game.close_phase()  # The time was given back, since someone may have wanted to change his vote.
    assert game.phase == ("night", 1, "open")
    assert game.deadline >= club.clock() + timedelta(hours=1)
    assert club.alarms() == {}


def test_those_whom_a_forums_outage_kept_from_voting_get_more_time(club, forum):
    game = forum.host()
    forum.write("Юля", "Голосую против Паши")
    club.at("20:50")
    forum.is_down = True
    sit_out_until(club, "21:10")
    forum.is_down = False
    sit_out_until(club, "21:20")
    assert (game.phase, list(club.alarms())) == (("day", 1, "open"), ["stopped"])

    game.do(resume)
    forum.write("Олег", "Голосую против Паши")
    sit_out_until(club, "21:25")
    assert game.standing == [["Олег", "vote", "Паша"], ["Юля", "vote", "Паша"]]


def test_a_morning_post_waits_for_the_forum_and_the_day_waits_for_the_post(club, forum):
    game = forum.host()
    forum.all_vote(game, "Паша")
    game.close_phase()
    game.close_phase()
    game.confirm()
    posts, forum.is_down = len(forum.ours), True
    sit_out_until(club, "23:40")
    assert game.phase == ("day", 2, "open")
    assert game.see(lambda tx: tx.phase.announced_at) is None

    forum.is_down = False
    sit_out_until(club, "23:55")
    assert len(forum.ours) == posts + 1
    assert game.see(lambda tx: tx.phase.announced_at) is not None
    assert club.alarms() == {}


def test_a_post_whose_answer_was_lost_is_not_written_again(club, forum):
    game = forum.host()
    forum.all_vote(game, "Паша")
    posts = len(forum.ours)

    def accept_and_crash(text):
        forum.accept(text)
        forum.on_reply, forum.is_down = forum.accept, True

    forum.on_reply = accept_and_crash
    game.close_phase()
    forum.is_down = False
    sit_out_until(club, "21:10")
    assert len(forum.ours) == posts + 1
