"""What stands beside a role's form: its card as the player will get it, and a phrase tried on the parser."""

from dataclasses import dataclass

from flask import Blueprint, request

from parsers.markup import read_markup
from parsers.reader import Reader
from parsers.reading import Context, Reading
from service.rulebooks.what_if import sample_table
from service.texts.doubts import explain, question
from service.web.editor.opened import OpenRulebook

pages = Blueprint("role_card", __name__)

LONGEST_PHRASE = 500


@dataclass(frozen=True)
class RoleCard:
    seat: str
    others: list[str]
    paragraphs: list[str]
    examples: list[str]
    phrase: str
    reading: Reading | None
    lines: list[str]  # The orders that were read, or why and what the player would be asked.


@pages.app_template_global()
def role_card(own: OpenRulebook, key: str) -> RoleCard:
    rules, say, table = own.rules, own.say, sample_table(own.rules, own.seats)
    seat = next(seat for seat, card in table.cards.items() if card.role == key)
    view, phrase = rules.view(table, seat), request.args.get("phrase", "").strip()[:LONGEST_PHRASE]
    reading, lines = None, []
    if phrase:
        reader, document = Reader(rules, view.seats, {}), read_markup(phrase, "plain")
        context = Context(seat, view.card, "day" if "by_day" in request.args else "night", private=True)
        reading = reader.read(document, context)
        if reading.status == "clear":
            lines = [say.order(order) for order in reading.orders]
        elif reading.status == "unsure":
            lines = [*explain(reading, say), question(reading, say)]
    others = [name for name in view.seats if name != seat]
    return RoleCard(seat, others, say.card(view).split("\n\n"), say.examples(view), phrase, reading, lines)
