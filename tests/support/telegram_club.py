"""A club's bot on the stand-in for Telegram, and players who use it."""

from datetime import timedelta

from service.play.outgoing.contacts import open_invitation
from service.play.setup.bot import connect_bot
from tests.support.club import TABLE

MASTERS_CHAT = 900


def chat_id(name):
    return 100 + list(TABLE).index(name)


class ClubBot:
    def __init__(self, club, telegram):
        self.club, self.telegram = club, telegram
        _, self.alarms_link = connect_bot(club.world, club.master_id, telegram.bot)

    def follow(self, user, link):
        self.say(user, f"/start {link.rpartition('=')[2]}")

    def join(self, game, name):
        self.follow(chat_id(name), game.see(lambda tx: open_invitation(tx.seat(name))))

    def say(self, user, text=None, **fields):
        message = self.telegram.write(user, text, **fields)
        self.fetch()
        return message

    def fetch(self):
        """Lets time pass until the bot is polled."""
        self.club.at(self.club.clock() + timedelta(seconds=31))

    def last(self, name):
        return self.telegram.texts(chat_id(name))[-1]
