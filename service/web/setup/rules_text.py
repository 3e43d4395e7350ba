"""The master's say in the public rules: whether the line-up is open, and a text of his own."""

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from service.play.core.calendar import Calendar
from service.play.core.errors import PlayError
from service.play.core.options import Options
from service.play.setup.public_rules import LONGEST_RULES, public_rules
from service.play.setup.settings import change_options
from service.play.setup.signup import planned, require_undealt
from service.texts.narrator import Narrator
from service.web.context import Attempt, change, look
from service.web.setup.signup import change_signup, look_at_signup
from service.web.setup.words import done, typed

pages = Blueprint("rules_text", __name__)


@pages.get("/games/<int:game_id>/settings/rules")
def of_game(game_id: int) -> str:
    with look(game_id) as tx:
        return _page(tx.narrator, tx.calendar, tx.options, len(tx.game.seats), tx=tx)


@pages.post("/games/<int:game_id>/settings/rules")
def save_for_game(game_id: int) -> ResponseReturnValue:
    with Attempt(), change(game_id) as tx:
        change_options(tx, _typed(tx.narrator, tx.options, len(tx.game.seats)))
        return redirect(request.path)
    return of_game(game_id), 422


@pages.get("/signups/<int:signup_id>/rules")
def of_signup(signup_id: int) -> ResponseReturnValue:
    with look_at_signup(signup_id) as (_, signup):
        if signup.game:
            return redirect(f"/games/{signup.game.id}/settings/rules")
        plan = planned(signup)
        return _page(plan.narrator(), plan.calendar, plan.options, None, signup=signup)


@pages.post("/signups/<int:signup_id>/rules")
def save_for_signup(signup_id: int) -> ResponseReturnValue:
    with Attempt(), change_signup(signup_id) as (_, signup):
        require_undealt(signup)
        plan = planned(signup)
        signup.options = _typed(plan.narrator(), plan.options, None).model_dump(mode="json")
        return redirect(request.path)
    return of_signup(signup_id)


def _page(
    narrator: Narrator, calendar: Calendar, options: Options, seats: int | None, **whose: object
) -> str:
    return render_template(
        "web/setup/rules_text.html",
        options=options,
        text=options.rules_text or narrator.rules_text(seats, options.open_lineup),
        rules=public_rules(narrator, calendar, options, seats),
        **whose,
    )


def _typed(narrator: Narrator, options: Options, seats: int | None) -> Options:
    """A text that he left as it was generated is not stored, so it goes on following the rules."""
    text = "" if "regenerate" in request.form else typed("text")
    if len(text) > LONGEST_RULES:
        raise PlayError("rules_too_long", most=LONGEST_RULES)
    if text.split() in (narrator.rules_text(seats, is_open).split() for is_open in (True, False)):
        text = ""
    open_lineup = "open_lineup" in request.form
    done("rules_saved", check_lineup=bool(text) and options.open_lineup and not open_lineup)
    return options.model_copy(update={"rules_text": text, "open_lineup": open_lineup})
