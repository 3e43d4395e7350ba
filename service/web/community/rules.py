"""A game's rules, for anyone."""

from flask import Blueprint

from service.play.setup.public_rules import rules_of
from service.web.players.layout import game_page
from service.web.players.personal_links import look

pages = Blueprint("rules", __name__)


@pages.get("/g/<slug>/rules")
def show(slug: str) -> str:
    with look(slug) as tx:
        return game_page("rules", tx, rules=rules_of(tx))
