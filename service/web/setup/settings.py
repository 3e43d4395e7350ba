"""What may change once a game exists: its options, its calendar and its co-hosts."""

from flask import Blueprint, abort, redirect, render_template
from flask.typing import ResponseReturnValue

from service.play.core.transaction import GameTransaction
from service.play.setup.masters import add_cohost, remove_cohost
from service.play.setup.settings import change_calendar, change_options, rename_game
from service.store.models import GameStatus
from service.web.console.act_preview import shown_first
from service.web.context import Attempt, change, current_master, look
from service.web.setup.fields import CHOICES, typed_calendar, typed_options
from service.web.setup.rules_form import RulesForm
from service.web.setup.words import done, typed

pages = Blueprint("settings", __name__, url_prefix="/games/<int:game_id>/settings")


@pages.get("")
def show(game_id: int) -> str:
    with look(game_id) as tx:
        return render_template(
            "web/setup/settings.html", tx=tx, ruleset=RulesForm(tx.rules, tx.rules.key), choices=CHOICES
        )


@pages.post("")
def save(game_id: int) -> ResponseReturnValue:
    """One form, so that no button loses what was typed beside another, even with no script."""
    with Attempt(), change(game_id) as tx, shown_first(tx, when=False):
        options = typed_options(RulesForm(tx.rules, tx.rules.key), tx.options)
        calendar = tx.calendar if tx.game.status == GameStatus.FINISHED else typed_calendar()
        if options and calendar:
            rescheduled = calendar != tx.calendar
            if typed("title") != tx.game.title:
                rename_game(tx, typed("title"))
            if options != tx.options:
                change_options(tx, options)
            if rescheduled:
                change_calendar(tx, calendar)
            return _back(game_id, "settings_saved", next_phases=rescheduled and tx.running)
    return show(game_id), 422


@pages.post("/cohosts")
def invite(game_id: int) -> ResponseReturnValue:
    with Attempt(), change(game_id) as tx:
        _require_owner(tx)
        add_cohost(tx, typed("login"))
        return _back(game_id, "cohost_added")
    return show(game_id), 422


@pages.post("/cohosts/remove")
def dismiss(game_id: int) -> ResponseReturnValue:
    with change(game_id) as tx:
        _require_owner(tx)
        remove_cohost(tx, typed("login"))
        return _back(game_id, "cohost_removed")


def _require_owner(tx: GameTransaction) -> None:
    if tx.game.master_id != current_master().id:
        abort(403)


def _back(game_id: int, code: str, **facts: object) -> ResponseReturnValue:
    done(code, **facts)
    return redirect(f"/games/{game_id}/settings")
