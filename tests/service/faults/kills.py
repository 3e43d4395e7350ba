"""Plays a whole game while its worker is killed again and again.

One player uses Telegram, one the forum's messages, one his page and the rest mail. Telegram is down across
the first night's deadline.

`python -m tests.service.faults.kills 200` goes on until there have been that many kills.
"""

import multiprocessing
import random
import re
import signal
import sys
from collections import Counter, defaultdict
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import timedelta
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import select

from service.mail import seat_codes
from service.play.core import codes
from service.play.intake.pages import send_order
from service.store.models import Message, Reason
from tests.service.faults import victim
from tests.service.faults.channels import CHANNELS, channel_of
from tests.service.faults.forum import forum_of
from tests.service.faults.live import PATIENCE, LiveClub, live_club
from tests.support.club import MASTER_EMAIL

PROCESSES = multiprocessing.get_context("forkserver")
PROCESSES.set_forkserver_preload(["tests.service.faults.warm"])
LONGEST_FUSES = {"intake": 70, "settlement": 6, "delivery": 20}  # So that each gets its share of the kills.
KILLS_IN_A_STEP = 3
NIGHT_ONE = ("Юля", "Лена", "Катя", "Паша")
# What differs between two installations however well they work.
PARTICULARS = re.compile(
    rf"{seat_codes.CODE}|/[lg]/[\w-]+|start=[\w-]+|127\.0\.0\.1:\d+|{codes.MARK.pattern}"
)


class ShotClub(LiveClub):
    """Once it has a `chance`, all its work is done by processes that get killed."""

    chance = None

    def __init__(self, *args):
        super().__init__(*args)
        self.kills = Counter()

    def work(self):
        self.at(self.clock() + timedelta(seconds=1), work=False)
        if self.chance is None:
            super().work()
        else:
            self._work_under_fire()

    def _work_under_fire(self):
        note = self.world.data_dir / "stage"
        for attempt in count():
            armed = LONGEST_FUSES if attempt < KILLS_IN_A_STEP else {}
            lengths = {stage: self.chance.randrange(longest) for stage, longest in armed.items()}
            fuse = victim.Fuse(lengths, self.chance.choice((0, self.chance.uniform(0, 0.02))), note)
            process = PROCESSES.Process(target=victim.work, args=(self.world.data_dir, self.clock(), fuse))
            process.start()
            process.join(PATIENCE + 10)
            process.kill()
            if process.exitcode == 0:
                return
            assert process.exitcode == -signal.SIGKILL, "the worker failed by itself"
            self.kills[note.read_text()] += 1


@dataclass
class GameReport:
    winner: str
    outcomes: list
    messages: list
    posts: list
    letters: dict  # Every copy that went to a player: by Message-ID, or by its text where there is none.
    alarms: dict
    kills: Counter

    @property
    def distinct_letters(self):
        return sorted(copies[0] for copies in self.letters.values())

    @property
    def repeats(self):
        return sum(len(copies) - 1 for copies in self.letters.values())


def play(folder, seed=None):
    """With no seed, nothing is killed."""
    with ExitStack() as stack:
        club = stack.enter_context(live_club(folder, ShotClub))
        forum = stack.enter_context(forum_of(club))
        mail, telegram, messages = (stack.enter_context(channel_of(club, kind)) for kind in CHANNELS)
        club.chance = None if seed is None else random.Random(seed)
        game = forum.host()
        telegram.seat(game, "Юля")
        messages.seat(game, "Лена")

        forum.all_vote(game, "Дима")
        game.close_phase()
        messages.write(game, "Лена", "Лена стреляет в Инну")
        mail.write(game, "Катя", "Стреляю в Олега")
        game.do(lambda tx: send_order(tx, tx.seat("Паша"), "Краду голос у Лены"))
        club.at("22:59")
        telegram.write(game, "Юля", "Шпионю за Леной")
        telegram.go_down()
        club.at("22:59:40")
        game.close_phase()
        assert game.phase == ("night", 1, "open")
        telegram.come_back()
        club.at("23:02")
        assert {sender for sender, action, *_ in game.standing if action != "vote"} == set(NIGHT_ONE)
        game.finish_round()

        forum.all_vote(game, "Лена")
        game.close_phase()
        telegram.write(game, "Юля", "Шпионю за Олегом")
        club.work()
        game.finish_round()
        return _record(club, game, forum, {"Юля": telegram, "Лена": messages})


def assert_same_game(shot, calm):
    assert (shot.winner, shot.outcomes) == (calm.winner, calm.outcomes)
    assert shot.messages == calm.messages
    assert shot.posts == calm.posts
    # A letter that came twice under two Message-IDs would be one too many here.
    assert shot.distinct_letters == calm.distinct_letters
    assert all(len(set(copies)) == 1 for copies in shot.letters.values())
    assert shot.repeats <= shot.kills.total()
    assert shot.alarms == {}


def _record(club, game, forum, channels):
    letters = defaultdict(list)
    for name, channel in channels.items():
        for text in channel.received(name):
            letters[name, text].append(PARTICULARS.sub("", f"{name}\n{text}"))
    # How soon the master is alarmed of the outage depends on how many tries the kills cut short.
    for letter in (letter for letter in club.mail.sent if letter.to != MASTER_EMAIL):
        letters[letter.message_id].append(
            PARTICULARS.sub("", f"{letter.to}\n{letter.subject}\n{letter.text}")
        )
    with club.world.look(game.id) as tx:
        outcomes = [(o.orders, o.events, o.state) for phase in tx.game.phases for o in phase.outcomes]
        players = (
            message for message in tx.session.scalars(select(Message)) if message.reason != Reason.HOST
        )
        messages = sorted(
            (m.stamp, m.author, m.text, m.status, [order.parts for order in m.orders]) for m in players
        )
        posts = [PARTICULARS.sub("", post) for post in forum.ours]
        return GameReport(tx.state.winner, outcomes, messages, posts, letters, club.alarms(), club.kills)


def main(wanted):
    kills, repeats, games = Counter(), 0, 0
    with TemporaryDirectory() as folder:
        calm = play(Path(folder, "calm"))
        while kills.total() < wanted:
            games += 1
            shot = play(Path(folder, str(games)), seed=games)
            assert_same_game(shot, calm)
            kills, repeats = kills + shot.kills, repeats + shot.repeats
    print(f"{kills.total()} kills in {games} games: {dict(kills)}")
    print(f"each game: {len(calm.messages)} messages, {len(calm.letters)} letters, {len(calm.posts)} posts")
    print(f"all as in the undisturbed game; letters that came twice: {repeats}")


if __name__ == "__main__":
    main(int(sys.argv[1]))
