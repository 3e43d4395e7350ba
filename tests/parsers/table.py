"""A table of players to read messages at."""

from functools import cache

from engine.state import Card
from parsers.document import Document
from parsers.markup import read_markup
from parsers.reader import Reader
from parsers.reading import Context
from service.rulebooks.ready import rules_for

PLAYERS = ("Юля", "Олег", "Паша", "Инна", "Дима", "Катя", "Сергей", "Наташа", "Миша", "Лена", "Игорь")
SENDER = "Инна"


@cache
def reader(rules="century", players=PLAYERS):
    return Reader(rules_for(rules, {}), players, {})


def in_thread(role=None, side="town"):
    return Context(SENDER, Card(side, role), "day", private=False)


def by_mail(role, side="town", phase="night", professions=()):
    return Context(SENDER, Card(side, role, professions), phase, private=True)


def read(message, context, players=PLAYERS, markup="plain"):
    rules = "century" if context.card.side in ("town", "mafia") else "spirits"
    document = message if isinstance(message, Document) else read_markup(message, markup)
    return reader(rules, players).read(document, context)


def said(orders):
    """Orders as they are written in these tests: "check Юля Олег; pass"."""
    return "; ".join(" ".join(order.as_list()) for order in orders)


def outcome(reading):
    return said(reading.orders) if reading.status == "clear" else reading.status


def codes(reading):
    return [doubt.code for doubt in reading.doubts]
