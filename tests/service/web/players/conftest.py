import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.support.browser import visitor, words


class Reader:
    """Someone at a browser, on one game's pages: a player who has opened his link, or a spectator."""

    def __init__(self, client, game, name=None):
        self.client = client
        self.home = game.see(lambda tx: f"/g/{tx.game.slug}")
        if name:
            self.link = game.see(lambda tx: f"/l/{tx.seat(name).link}")
            client.get(self.link)

    def get(self, path=""):
        return self.client.get(self.home + path)

    def read(self, path=""):
        return words(self.get(path))

    def select(self, path, selector):
        return LexborHTMLParser(self.get(path).text).css(selector)

    def post(self, text):
        return self.client.send(self.home, text=text)

    def order(self, text):
        return self.client.send(self.home + "/me", form="order", text=text)

    def whisper(self, text):
        return self.client.send(self.home + "/me", form="talk", text=text)

    def answer(self, text, question=0):
        key = self.select("/me", ".question")[question].css_first("[name=form]").attributes["value"]
        return self.client.send(self.home + "/me", form=key, text=text)


@pytest.fixture
def reader(app):
    """`reader(game, name)` is a player, and `reader(game)` a spectator. Each has a browser of his own."""
    return lambda game, name=None, client=None: Reader(client or visitor(app), game, name)
