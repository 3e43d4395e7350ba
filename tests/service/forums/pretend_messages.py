"""A pretend board that also has private messages. Each engine's pages are in `message_pages.py`.

with forum_messages(club) as forum:      # phpBB, on the club's clock, connected as the master's account
    forum.seat(game, "Юля")              # her letters now go there
    forum.write("Юля", "Слежу за Олегом")
    forum.letters_to("Юля")[-1].body
    forum.is_down = True
"""

from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from service.forums.messages.channel import credentials_for
from service.forums.ports import Member, ThreadAddress
from service.play.outgoing.contacts import prefer
from service.play.setup.accounts import connect_account
from service.play.setup.forum_contacts import set_forum_contacts
from service.store.models import Account, Channel
from tests.service.forums.loopback import Answer, serving
from tests.service.forums.message_pages import ENGINES, HOST
from tests.service.forums.pretend import ACCOUNT, PretendBoard


@dataclass
class PrivateMessage:
    id: int
    conversation: int  # The id of its first message.
    sender: int
    to: int
    subject: str
    body: str
    sent_at: datetime
    edited: bool = False
    opened: bool = False
    place: str = "on its way"  # Then "inbox", "held" or "deleted".


@dataclass
class BoardSettings:
    """The board's settings, and its members'."""

    flood: timedelta = timedelta(0)  # For posts and messages together.
    capacity: int = 50
    host_is_new: bool = False
    switched_off: set = field(default_factory=set)
    full: set = field(default_factory=set)


class MessageBoard(PretendBoard):
    def __init__(self, engine, clock):
        self.pages = ENGINES[engine](self)
        super().__init__(self.pages.skin, 1, clock)
        self.members = {ACCOUNT["login"]: HOST}
        self.messages = []
        self.rules = BoardSettings()
        self.is_down = False
        self.after_sending = lambda answer: answer  # A test may spoil the answer to a message that went.
        self._wrote_at = None

    def __call__(self, request):
        if self.is_down:
            return Answer(status=503)
        if self.pages.knows(request):
            return self.pages.answer(request)
        return super().__call__(request)

    def id_of(self, name):
        return self.members.setdefault(name, 100 + len(self.members))

    def name_of(self, member):
        return next((name for name, known in self.members.items() if known == int(member)), None)

    def write(self, name, text, subject="Ход", reply_to=None):
        """A member writes to the host."""
        if reply_to:
            subject = reply_to.subject if self.pages.has_conversations else f"Re: {reply_to.subject}"
        return self._add(self.id_of(name), HOST, subject, text, reply_to)

    def letters_to(self, name):
        return [message for message in self.messages if message.to == self.id_of(name)]

    def accept(self, text):
        return self.say(self.pages.words["flood"]) if self._floods() else super().accept(text)

    def refusal_for(self, member):
        if self.rules.host_is_new:
            return "new"
        return "off" if self.name_of(member) in self.rules.switched_off else None

    def send(self, member, subject, text):
        """The host writes. Returns the refusal's key, or None."""
        refusal = self.refusal_for(member) or ("full" if self.name_of(member) in self.rules.full else None)
        if refusal := refusal or ("flood" if self._floods() else None):
            return refusal
        self._add(HOST, int(member), subject, text, None)
        return None

    def address(self, url):
        secrets = {"api_key": "key"} if self.pages.by_api else ACCOUNT
        return ThreadAddress(url + self.skin.thread, self.skin.engine, **secrets)

    def _add(self, sender, to, subject, text, reply_to):
        number = len(self.messages) + 1
        conversation = reply_to.conversation if reply_to and self.pages.has_conversations else number
        now = self.clock().replace(microsecond=0)
        self.messages.append(PrivateMessage(number, conversation, sender, to, subject, text, now))
        return self.messages[-1]

    def _floods(self):
        if self._wrote_at and self.clock() - self._wrote_at < self.rules.flood:
            return True
        self._wrote_at = self.clock()
        return False


class ClubForum(MessageBoard):
    account_id = url = None

    def seat(self, game, *names):
        def give_contacts(tx):
            account = tx.session.get_one(Account, self.account_id)
            members = {tx.seat(name): Member(str(self.id_of(name)), name) for name in names}
            set_forum_contacts(tx, account, members)
            for seat in members:
                prefer(seat, seat.contacts[-1])

        game.do(give_contacts)


@contextmanager
def forum_messages(club, engine="phpbb", may_delete=False):
    """On phpBB each form takes 1.1 s, unless `service.forums.forms.sleep` is patched."""
    forum = ClubForum(engine, club.clock)
    with serving(forum) as server:
        server.handle_error = lambda *_: None  # A killed client leaves in mid-answer.
        forum.url = server.url + forum.skin.thread
        credentials = credentials_for(forum.address(server.url), may_delete=may_delete)
        forum.account_id = connect_account(
            club.world, club.master_id, Channel.FORUM, credentials, can_send=engine != "mybb"
        )
        yield forum
