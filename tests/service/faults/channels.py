"""The private channels behind one face, so that a fault is described once and tried on each."""

from contextlib import contextmanager

from tests.service.forums.pretend_messages import forum_messages
from tests.support.club import address_of
from tests.support.telegram import Telegram
from tests.support.telegram_club import ClubBot, chat_id


class ByMail:
    def __init__(self, club):
        self._club = club

    def seat(self, game, name):
        """Every seat of a test game has an address already."""

    def write(self, game, name, text):
        game.reply(name, text, work=False)

    def received(self, name):
        return [letter.text for letter in self._club.letters_to(address_of(name))]

    def go_down(self):
        self._club.dovecot.stop()
        self._club.smtp.stop()

    def come_back(self):
        self._club.dovecot.start()
        self._club.smtp.start()


class ByTelegram:
    def __init__(self, club, telegram):
        self._telegram = telegram
        self.seat = ClubBot(club, telegram).join

    def write(self, game, name, text):
        self._telegram.write(chat_id(name), text)

    def received(self, name):
        return self._telegram.texts(chat_id(name))

    def go_down(self):
        self._telegram.down = True

    def come_back(self):
        self._telegram.down = False


class ByForum:
    def __init__(self, forum):
        self._forum = forum
        self.seat = forum.seat

    def write(self, game, name, text):
        self._forum.write(name, text)

    def received(self, name):
        return [message.body for message in self._forum.letters_to(name)]

    def go_down(self):
        self._forum.is_down = True

    def come_back(self):
        self._forum.is_down = False


CHANNELS = ("mail", "telegram", "forum")


@contextmanager
def channel_of(club, kind):
    """`club` has real mail servers."""
    if kind == "mail":
        yield ByMail(club)
    elif kind == "telegram":
        with Telegram(club.clock) as telegram:
            yield ByTelegram(club, telegram)
    else:
        with forum_messages(club, "xenforo") as forum:
            yield ByForum(forum)
