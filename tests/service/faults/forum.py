"""An outside forum on loopback that stamps posts by the club's clock, and can go down."""

from contextlib import contextmanager

from service.forums.ports import ThreadAddress
from service.play.setup.start import start_game
from service.play.setup.threads import attach_thread, link_account
from service.store.models import Purpose
from tests.service.forums.loopback import Answer, serving
from tests.service.forums.pretend import ACCOUNT, PretendBoard
from tests.service.forums.skins import XENFORO

FIRST_PLAYER_ACCOUNT = 100


class GameForum(PretendBoard):
    def __init__(self, club):
        self._club, self._accounts = club, {}
        self.is_down = False
        super().__init__(XENFORO, 1)

    def __call__(self, request):
        return Answer(status=503) if self.is_down else super().__call__(request)

    def add(self, count, body=None, **who):
        self.last_id += 1
        stamp = self._club.clock().replace(microsecond=0).isoformat()
        self.posts.append(
            {"id": self.last_id, "body": body or "Набор", "author": "Аня", "user": 5, "iso": stamp} | who
        )

    def host(self, **given):
        """A new game in this forum's thread."""
        game = self._club.new_game(start=False, **given)

        def move_in(tx):
            attach_thread(tx, self._club.world.vault, Purpose.TALK, ThreadAddress(self.url, **ACCOUNT))
            for account, seat in enumerate(tx.game.seats, FIRST_PLAYER_ACCOUNT):
                self._accounts[seat.name] = account
                link_account(tx, seat, str(account))
            start_game(tx)

        game.do(move_in)
        return game

    def write(self, name, text):
        self.add(1, text, author=name, user=self._accounts[name])

    def all_vote(self, game, candidate):
        """The candidate himself votes for the first of the others."""
        alive = game.alive
        for name in alive:
            self.write(
                name, candidate if name != candidate else next(other for other in alive if other != name)
            )

    @property
    def ours(self):
        return [post["body"] for post in self.posts if post["author"] == ACCOUNT["login"]]


@contextmanager
def forum_of(club):
    forum = GameForum(club)
    with serving(forum) as server:
        server.handle_error = lambda *_: None  # A killed client leaves in mid-answer.
        forum.url = server.url + XENFORO.thread
        yield forum
