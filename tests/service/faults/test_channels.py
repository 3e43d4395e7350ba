"""Each private channel fails in the same ways. A test moves the frozen clock on to end a back-off."""

import os
import signal
from datetime import timedelta

import pytest

from service.forums.messages.channel import ForumMessages
from service.mail.channel import MailChannel
from service.play.master.players import replace_player, write_to
from service.telegram.channel import TelegramChannel
from service.upkeep.folder import DataFolder
from service.upkeep.restore import restore
from service.wiring import open_world
from service.worker.jobs import work_until_idle
from tests.service.faults.channels import CHANNELS, channel_of
from tests.service.faults.kills import PROCESSES
from tests.service.faults.live import sit_out
from tests.service.upkeep.test_restore import back_up

ADAPTERS = {"mail": MailChannel, "telegram": TelegramChannel, "forum": ForumMessages}
SPYING = ["Юля", "spy", "Дима"]


@pytest.fixture(params=CHANNELS)
def kind(request):
    return request.param


@pytest.fixture
def channel(club, night, kind):
    """Юля's, in the first night."""
    with channel_of(club, kind) as channel:
        channel.seat(night, "Юля")
        yield channel


def receipts(channel):
    return [text for text in channel.received("Юля") if "Принято" in text]


def test_with_a_channel_down_across_the_deadline_the_game_waits_and_then_takes_the_order(
    club, night, channel
):
    club.at("22:50")
    channel.write(night, "Юля", "Шпионю за Димой")
    channel.go_down()
    sit_out(club, 16, step=2)
    assert (night.phase, "waiting" in club.alarms()) == (("night", 1, "open"), True)

    channel.come_back()
    sit_out(club, 12, step=2)
    assert (SPYING in night.standing, len(receipts(channel))) == (True, 1)
    # Others may have been unable to move, so the night does not close on them.
    assert (night.phase, list(club.alarms())) == (("night", 1, "open"), ["stopped"])


def test_a_short_outage_at_the_deadline_gives_the_time_back(club, night, channel):
    club.at("22:59")
    channel.go_down()
    sit_out(club, 2)
    channel.come_back()
    sit_out(club, 2)
    channel.write(night, "Юля", "Шпионю за Димой")
    sit_out(club, 1)
    assert (SPYING in night.standing, night.held) == (True, {})


def test_a_letter_written_during_an_outage_comes_once(club, night, channel):
    channel.go_down()
    night.do(lambda tx: write_to(tx, [tx.seat("Юля")], "Держитесь!"))
    channel.come_back()
    sit_out(club, 2)
    assert sum("Держитесь!" in text for text in channel.received("Юля")) == 1
    assert club.alarms() == {}


def test_a_replaced_player_is_cut_off(club, night, channel):
    night.do(lambda tx: replace_player(tx, tx.seat("Юля"), "new@example.com"))
    channel.write(night, "Юля", "Шпионю за Димой")
    sit_out(club, 1)
    assert (SPYING in night.standing, receipts(channel)) == (False, [])


def _die_after(folder, now, adapter, method):
    act = getattr(adapter, method)

    def act_and_die(*arguments):
        result = act(*arguments)
        if method == "send" or result.arrivals:
            os.kill(os.getpid(), signal.SIGKILL)
        return result

    setattr(adapter, method, act_and_die)
    work_until_idle(open_world(folder, lambda: now))


@pytest.mark.parametrize("method", ["fetch", "send"])
def test_a_worker_killed_before_it_could_record_an_exchange_loses_nothing(club, night, channel, kind, method):
    channel.write(night, "Юля", "Шпионю за Димой")
    club.at(club.clock() + timedelta(seconds=1), work=False)
    process = PROCESSES.Process(
        target=_die_after, args=(club.world.data_dir, club.clock(), ADAPTERS[kind], method)
    )
    process.start()
    process.join()
    assert process.exitcode == -signal.SIGKILL

    sit_out(club, 2)
    assert (SPYING in night.standing, night.held) == (True, {})
    # Only a forum has a folder of sent messages to look in.
    assert len(receipts(channel)) == (2 if method == "send" and kind != "forum" else 1)


def test_a_restore_reads_again_what_came_after_the_backup(club, night, channel, tmp_path):
    back_up(club, tmp_path / "backup.zip")
    channel.write(night, "Юля", "Шпионю за Димой")
    sit_out(club, 1)
    club.world.close()
    restore(DataFolder(club.world.data_dir), tmp_path / "backup.zip", club.clock())
    club.world = open_world(club.world.data_dir, club.clock)
    sit_out(club, 1)
    assert (SPYING in night.standing, len(receipts(channel))) == (True, 1)
