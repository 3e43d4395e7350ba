import os
import signal
from itertools import count

import pytest

from service.forums.thread import OutsideThread
from service.mail.smtp import SmtpSender
from service.wiring import open_world
from service.worker.jobs import work_until_idle
from tests.service.faults.kills import PROCESSES, assert_same_game, play
from tests.support.club import TABLE, address_of


def test_a_game_whose_worker_is_killed_at_random_ends_as_an_undisturbed_one(tmp_path):
    calm, shot = play(tmp_path / "calm"), play(tmp_path / "shot", seed=0)
    assert calm.winner == "town"
    assert shot.kills.total() >= 10
    assert_same_game(shot, calm)


def _die_after_three_letters(folder, now):
    world = open_world(folder, lambda: now)
    send, sent = SmtpSender.send, count()
    SmtpSender.send = lambda *args: send(*args) if next(sent) < 3 else os.kill(os.getpid(), signal.SIGKILL)
    work_until_idle(world)


def test_a_worker_killed_after_three_letters_of_a_morning_sends_the_rest_and_posts_once(club, night):
    night.reply("Юля", "Шпионю за Димой")
    night.close_phase()
    night.confirm()
    letters, posts = len(club.mail.sent), len(night.posts)
    club.at("23:30", work=False)
    process = PROCESSES.Process(target=_die_after_three_letters, args=(club.world.data_dir, club.clock()))
    process.start()
    process.join()
    assert (process.exitcode, len(club.mail.sent)) == (-signal.SIGKILL, letters + 3)

    club.work()
    assert sorted(letter.to for letter in club.mail.sent[letters:]) == sorted(map(address_of, TABLE))
    assert len(night.posts) == posts + 1
    assert night.see(lambda tx: [len(phase.outcomes) for phase in tx.game.phases]) == [0, 1, 0]


def _die_on_posting(folder, now, written):
    publish = OutsideThread.publish

    def publish_and_die(*args):
        if written:
            publish(*args)
        os.kill(os.getpid(), signal.SIGKILL)

    OutsideThread.publish = publish_and_die
    work_until_idle(open_world(folder, lambda: now))


@pytest.mark.parametrize("written", [False, True], ids=["just before", "just after"])
def test_a_worker_killed_as_it_posts_leaves_one_post(club, forum, written):
    """Posts are few, so random shots seldom land here."""
    game = forum.host()
    forum.all_vote(game, "Паша")
    posts = len(forum.ours)
    club.at("21:01", work=False)
    process = PROCESSES.Process(target=_die_on_posting, args=(club.world.data_dir, club.clock(), written))
    process.start()
    process.join()
    assert (process.exitcode, len(forum.ours)) == (-signal.SIGKILL, posts + written)

    club.work()
    assert len(forum.ours) == posts + 1
