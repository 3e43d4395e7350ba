"""Reads each card's examples back through the parser, to find abilities that words cannot tell apart."""

from collections.abc import Iterator

from engine.orders import Action, Order
from engine.rules import AnyRules, SetupError
from engine.state import Card, View
from parsers.markup import read_markup
from parsers.reader import Reader
from parsers.reading import Context, Reading
from service.texts.narrator import PLACES, Narrator
from service.texts.stand_ins import stand_ins


def sample_view(rules: AnyRules, card: Card, seat: str) -> View:
    """What the holder of a card knows at a table of his own."""
    view: View = rules.view(rules.stage({"players": {seat: {"side": card.side, "role": card.role}}}), seat)
    return view


def misread_examples(narrator: Narrator) -> Iterator[SetupError]:
    """A warning for each ability whose example, on some card, is not read as that very order."""
    rules, (sender, *names) = narrator.rules, stand_ins(())[: len(PLACES) + 1]
    reader = Reader(rules, [name.nom for name in (sender, *names)], {})
    by_place = {place: name.nom for place, name in zip(PLACES, names, strict=True)}
    reported: set[str] = set()
    for card in _distinct_cards(rules):
        view = sample_view(rules, card, sender.nom)
        for action in rules.repertoire(card):
            if not action.effects or action.free_text or action.key in reported:
                continue
            context = Context(sender.nom, card, action.phases[0], private=not action.in_thread)
            meant = Order(action.key, tuple(by_place[param.key] for param in action.params))
            for text in narrator.examples_of(view, action, names) or action.words[:1]:
                reading = reader.read(read_markup(text, "plain"), context)
                if (reading.status, reading.orders) != ("clear", (meant,)):
                    reported.add(action.key)
                    yield _warning(narrator, card, action, text, reading)
                    break


def _distinct_cards(rules: AnyRules) -> list[Card]:
    return list({rules.repertoire(card): card for card in reversed(rules.cards)}.values())[::-1]


def _warning(narrator: Narrator, card: Card, action: Action, text: str, reading: Reading) -> SetupError:
    guesses = [order for orders in (reading.orders, *reading.candidates) for order in orders]
    others = [order.action for order in guesses if order.action != action.key]
    facts = {"ability": narrator.action(action.key), "holder": narrator.identity(card), "text": text}
    if others:
        return SetupError("confusable", ("abilities", action.key), other=narrator.action(others[0]), **facts)
    return SetupError("not_understood", ("abilities", action.key), **facts)
