"""A new game, from the form or from a game file, and second thoughts about a draft."""

from collections.abc import Callable
from contextlib import suppress

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from engine.rules import SetupError
from service.gamefiles.cards import players_of
from service.gamefiles.faults import BadInput, bad_row
from service.gamefiles.game_file import read_game_file
from service.gamefiles.roster import read_roster
from service.gamefiles.roster_text import roster_text
from service.gamefiles.text import LARGEST_FILE, text_of
from service.play.core.transaction import GameTransaction
from service.play.setup.appointed import appointed
from service.play.setup.create import LONGEST_TITLE, Plan, Player, create_game, revise_draft
from service.rulebooks.ready import RULESETS, rules_for
from service.store.models import GameStatus
from service.texts.narrator import Narrator
from service.web.context import Attempt, change, current_master, current_world, look, show_refusal
from service.web.setup.fields import CHOICES, refuse_faults, typed_calendar, typed_options
from service.web.setup.rules_form import RulesForm, rules_refusal, typed_rules
from service.web.setup.words import done, typed

pages = Blueprint("new_game", __name__, url_prefix="/games")

FIRST_RULESET = next(iter(RULESETS))


@pages.get("/new")
def blank() -> str:
    return _form(Plan("", FIRST_RULESET, ()))


@pages.post("/new")
def create() -> ResponseReturnValue:
    return _submit(_create) or (blank(), 422)


@pages.get("/<int:game_id>/edit")
def draft(game_id: int) -> ResponseReturnValue:
    with look(game_id) as tx:
        if tx.game.status != GameStatus.DRAFT:
            return redirect(f"/games/{game_id}/settings")
        return _form(_plan_of(tx), tx)


@pages.post("/<int:game_id>/edit")
def revise(game_id: int) -> ResponseReturnValue:
    def store(plan: Plan) -> int:
        with change(game_id) as tx:
            before = appointed(tx.game)
            revise_draft(tx, plan)
            kept = appointed(tx.game)
        done("draft_revised", kept=kept, lost=[name for name in before if name not in kept])
        return game_id

    with look(game_id) as tx:
        plan = _plan_of(tx)
    if stored := _submit(store):
        return stored
    with look(game_id) as tx:
        return _form(plan, tx), 422


@pages.get("/new/file")
def file_form() -> str:
    return render_template("web/setup/game_file.html", text=_uploaded_text("file") or typed("text"))


@pages.post("/new/file")
def create_from_file() -> ResponseReturnValue:
    def open_roster(_name: str) -> bytes:
        # Only what came with the request: a name in an uploaded file must not open the server's own files.
        if roster := _upload("roster_file"):
            return roster
        raise bad_row("roster_not_sent")

    try:
        with Attempt():
            plan = read_game_file(_upload("file") or typed("text"), open_roster)
            return redirect(f"/games/{_create(plan)}/deal")
    except BadInput as error:
        refuse_faults(error, "file")
    return file_form(), 422


def _create(plan: Plan) -> int:
    return create_game(current_world(), current_master().id, plan)


def _submit(store: Callable[[Plan], int]) -> ResponseReturnValue | None:
    """None if the form is refused. Every part is read first, so that all its faults show at once."""
    key = typed("rules") if typed("rules") in RULESETS else FIRST_RULESET
    rules = rules_for(key, {})
    calendar, options, entries = typed_calendar(), typed_options(rules), None
    try:
        entries = read_roster(_upload("roster_file") or request.form.get("roster", ""))
    except BadInput as error:
        refuse_faults(error, "roster")
    with Attempt():
        try:
            rules = typed_rules(key)
            if entries and calendar and options:
                players = players_of(entries, Narrator(rules, options.role_names))
                plan = Plan(typed("title"), key, players, rules.settings(), calendar, options)
                return redirect(f"/games/{store(plan)}/deal")
        except SetupError as error:
            show_refusal(rules_refusal(error, Narrator(rules)))
    return None


def _form(plan: Plan, tx: GameTransaction | None = None) -> str:
    # A browser empties a file field when the page returns, so what was in the file moves into the text.
    sent = _uploaded_text("roster_file") or request.form.get("roster")
    return render_template(
        "web/setup/new_game.html",
        tx=tx,
        plan=plan,
        roster=roster_text(plan.players) if sent is None else sent,
        rulesets=[
            RulesForm(rules_for(key, plan.settings if key == plan.ruleset else {})) for key in RULESETS
        ],
        longest_title=LONGEST_TITLE,
        choices=CHOICES,
    )


def _plan_of(tx: GameTransaction) -> Plan:
    game = tx.game
    players = [Player(seat.name, seat.email, tuple(seat.aliases), seat.note) for seat in game.seats]
    return Plan(game.title, game.ruleset, players, game.rules_settings, tx.calendar, tx.options)


def _upload(name: str) -> bytes:
    if not (file := request.files.get(name)):
        return b""
    file.stream.seek(0)
    return file.stream.read(LARGEST_FILE + 1)


def _uploaded_text(name: str) -> str:
    with suppress(BadInput):
        return text_of(_upload(name))
    return ""
