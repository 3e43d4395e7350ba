"""Plays a whole game while its worker is killed again and again.

`python -m tests.service.faults.kills 200` goes on until there have been that many kills.
"""

import multiprocessing
import random
import re
import signal
import sys
from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import timedelta
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import select

from service.mail import seat_codes
from service.play.core import codes
from service.store.models import Message, Reason
from tests.service.faults import victim
from tests.service.faults.forum import forum_of
from tests.service.faults.live import PATIENCE, LiveClub, live_club

PROCESSES = multiprocessing.get_context("forkserver")
PROCESSES.set_forkserver_preload(["tests.service.faults.warm"])
LONGEST_FUSES = {"intake": 70, "settlement": 6, "delivery": 20}  # So that each gets its share of the kills.
KILLS_IN_A_STEP = 3
# What differs between two installations however well they work.
PARTICULARS = re.compile(rf"{seat_codes.CODE}|/[lg]/[\w-]+|127\.0\.0\.1:\d+|{codes.MARK.pattern}")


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
class Record:
    winner: str
    outcomes: list
    messages: list
    posts: list
    letters: dict  # Every copy that was handed to SMTP, by Message-ID.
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
    with live_club(folder, ShotClub) as club, forum_of(club) as forum:
        club.chance = None if seed is None else random.Random(seed)
        game = forum.host()
        _round(game, forum, "Дима", {"Юля": "Шпионю за Леной", "Лена": "Лена стреляет в Катю"})
        _round(game, forum, "Лена", {"Юля": "Шпионю за Олегом", "Паша": "Краду голос у Инны"})
        return _record(club, game, forum)


def assert_same_game(shot, calm):
    assert (shot.winner, shot.outcomes) == (calm.winner, calm.outcomes)
    assert shot.messages == calm.messages
    assert shot.posts == calm.posts
    # A letter that came twice under two Message-IDs would be one too many here.
    assert shot.distinct_letters == calm.distinct_letters
    assert all(len(set(copies)) == 1 for copies in shot.letters.values())
    assert shot.repeats <= shot.kills.total()
    assert shot.alarms == {}


def _round(game, forum, hanged, orders):
    forum.all_vote(game, hanged)
    game.close_phase()
    for name, text in orders.items():
        game.reply(name, text, work=False)
        game.club.at(game.club.clock() + timedelta(seconds=1), work=False)
    game.club.work()
    game.finish_round()


def _record(club, game, forum):
    letters = defaultdict(list)
    for letter in club.mail.sent:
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
        return Record(tx.state.winner, outcomes, messages, posts, letters, club.alarms(), club.kills)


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
    print(f"all as in the undisturbed game; letters repeated under the same Message-ID: {repeats}")


if __name__ == "__main__":
    main(int(sys.argv[1]))
