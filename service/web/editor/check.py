"""The page that tries a rulebook out: warnings, games of random moves, and its rules in words."""

from flask import Blueprint, render_template

from service.play.setup.public_rules import paragraphs
from service.rulebooks.review import review
from service.texts.render import phrase
from service.web.editor.opened import opened
from service.web.editor.words import sentence

pages = Blueprint("check", __name__, url_prefix="/<int:rulebook_id>/check")


@pages.get("")
def show(rulebook_id: int) -> str:
    own = opened(rulebook_id)
    found = review(own.rules, own.seats)
    return render_template(
        "web/editor/check.html",
        own=own,
        cautions=list(dict.fromkeys(map(sentence, found.warnings))),
        tables=found.tables and phrase("rules/review", "tables", tables=found.tables),
        trials=found.trials and phrase("rules/review", "trials", say=own.say, trials=found.trials),
        no_measure=phrase("rules/review", "no_measure"),
        rules_text=paragraphs(own.say.rules_text(own.seats)),
    )
