from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.support.browser import visitor, words


class Viewer:
    """Someone at a browser, on one game's pages: a player who has opened his link, or a spectator."""

    def __init__(self, client, game, name=None):
        self.client = client
        self.home = game.see(lambda tx: f"/g/{tx.game.slug}")
        self.query = {}
        if name:
            self.link = game.see(lambda tx: f"/l/{tx.seat(name).link}")
            self.query = dict(parse_qsl(urlsplit(client.get(self.link).location).query))

    def at(self, path=""):
        """As the links and forms of his own tab give it."""
        return f"{self.home}{path}{'&' if '?' in path else '?'}{urlencode(self.query)}"

    def get(self, path=""):
        return self.client.get(self.at(path))

    def read(self, path=""):
        return words(self.get(path))

    def select(self, path, selector):
        return LexborHTMLParser(self.get(path).text).css(selector)

    def post(self, text):
        return self.client.send(self.at(), text=text)

    def order(self, text):
        return self.client.send(self.at("/me"), form="order", text=text)

    def whisper(self, text):
        return self.client.send(self.at("/me"), form="talk", text=text)

    def answer(self, text, question=0):
        key = self.select("/me", ".question")[question].css_first("[name=form]").attributes["value"]
        return self.client.send(self.at("/me"), form=key, text=text)


@pytest.fixture
def reader(app):
    """`reader(game, name)` is a player, and `reader(game)` a spectator. Each has a browser of his own."""
    return lambda game, name=None, client=None: Viewer(client or visitor(app), game, name)
