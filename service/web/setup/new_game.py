"""The one form of a game: new, repeated, open for sign-up, or a draft that he has second thoughts about."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from engine.rules import SetupError
from service.gamefiles.cards import players_of
from service.gamefiles.roster_text import roster_text
from service.play.core.transaction import GameTransaction
from service.play.setup.appointed import appointed
from service.play.setup.create import LONGEST_TITLE, Plan, Player, add_game, revise_draft
from service.play.setup.repeat import next_plan, plan_of
from service.play.setup.seating import keep_reserve
from service.play.setup.signup import enlist, open_signup, planned, revise_signup
from service.store.models import Admission, GameStatus, Master
from service.texts.narrator import Narrator
from service.web.context import Attempt, change, current_master, current_world, look, show_refusal
from service.web.setup.fields import CHOICES, typed_calendar, typed_options
from service.web.setup.roster_form import RosterForm, typed_roster
from service.web.setup.rules_form import RulesForm, rules_on_offer, rules_refusal
from service.web.setup.signup import change_signup, look_at_signup
from service.web.setup.words import done, refuse, typed

pages = Blueprint("new_game", __name__)

BOTH = ["GET", "POST"]

Store = Callable[[Plan, Sequence[Player]], str]  # Given the plan and its reserve. Returns where to go.


@pages.route("/games/new", methods=BOTH)
def create() -> ResponseReturnValue:
    return _form(Plan("", "", ()), _store_new, "new")


@pages.route("/games/<int:game_id>/repeat", methods=BOTH)
def repeat(game_id: int) -> ResponseReturnValue:
    with look(game_id) as tx:
        plan = next_plan(tx, with_players="players" in request.args)
    return _form(plan, _store_new, "repeat")


@pages.route("/games/<int:game_id>/edit", methods=BOTH)
def revise(game_id: int) -> ResponseReturnValue:
    def store(plan: Plan, reserve: Sequence[Player]) -> str:
        with change(game_id) as tx:
            before = appointed(tx.game)
            revise_draft(tx, plan)
            if reserve:
                keep_reserve(tx, reserve)
            kept = appointed(tx.game)
        done("draft_revised", kept=kept, lost=[name for name in before if name not in kept])
        return f"/games/{game_id}/deal"

    with look(game_id) as tx:
        if request.method != "POST" and tx.game.status != GameStatus.DRAFT:
            return redirect(f"/games/{game_id}/settings")
        plan = plan_of(tx)
    return _form(plan, store, "draft", back=f"/games/{game_id}/deal")


@pages.route("/signups/<int:signup_id>/edit", methods=BOTH)
def revise_before_the_deal(signup_id: int) -> ResponseReturnValue:
    def store(plan: Plan, _reserve: Sequence[Player]) -> str:
        with change_signup(signup_id) as (_, signup):
            revise_signup(signup, plan)
        done("signup_revised")
        return f"/signups/{signup_id}"

    with look_at_signup(signup_id) as (_, signup):
        if signup.game:
            return redirect(f"/games/{signup.game.id}/edit")
        plan = planned(signup)
    return _form(plan, store, "signup", back=f"/signups/{signup_id}")


def _store_new(plan: Plan, reserve: Sequence[Player]) -> str:
    world = current_world()
    with world.db.write() as db:
        master, now = db.get_one(Master, current_master().id), world.now()
        if _signing_up():
            signup = open_signup(db, master, now, plan)
            for player in reserve:
                enlist(signup, now, player, Admission.RESERVE)
            return f"/signups/{signup.id}"
        game = add_game(db, master, now, plan)
        if reserve:
            keep_reserve(GameTransaction(db, game, now), reserve)
        return f"/games/{game.id}/deal"


def _signing_up() -> bool:
    return typed("players") == "signup"


def _form(plan: Plan, store: Store, purpose: str, back: str | None = None) -> ResponseReturnValue:
    roster, offer, status = RosterForm(roster_text(plan.players)), rules_on_offer(plan), 200
    if request.method == "POST":
        roster = typed_roster(roster.text, optional=purpose == "signup" or _signing_up())
        chosen = next((each for each in offer if each.key == typed("rules")), None)
        if chosen is None:
            refuse("rules_are_gone")
        elif place := _submit(plan, chosen, roster, store):
            return redirect(place)
        status = 422
    page = render_template(
        "web/setup/new_game.html",
        purpose=purpose,
        back=back,
        plan=plan,
        roster=roster,
        rulesets=offer,
        longest_title=LONGEST_TITLE,
        choices=CHOICES,
    )
    return page, status


def _submit(before: Plan, chosen: RulesForm, roster: RosterForm, store: Store) -> str | None:
    """None if the form is refused. Every part is read first, so that all its faults show at once."""
    rules = chosen.rules
    calendar, options = typed_calendar(), typed_options(chosen, before.options)
    with Attempt():
        try:
            rules = chosen.typed_rules()
            if roster.entries is not None and calendar and options:
                if before.ruleset and before.narrator().title() != chosen.say.title():
                    # His own text was about another game.
                    options = options.model_copy(update={"rules_text": ""})
                plan = Plan(typed("title"), rules.key, (), rules.settings(), calendar, options)
                players, reserve = (
                    players_of(each, plan.narrator()) for each in (roster.entries, roster.reserve)
                )
                return store(replace(plan, players=players), reserve)
        except SetupError as error:
            show_refusal(rules_refusal(error, Narrator(rules)))
    return None
