"""A game's console has two kinds of route: pages that look at the game, and actions that change it."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import wraps
from typing import Any

from flask import Blueprint, flash, make_response, redirect, render_template
from flask.typing import ResponseReturnValue

from service.play.core.transaction import GameTransaction
from service.play.master.dry_run import NotAgreedError
from service.store.models import GameStatus
from service.texts.render import phrase
from service.web.console import act_preview
from service.web.context import Attempt, change, look, masters_only

blueprint = masters_only(Blueprint("console", __name__))
blueprint.app_errorhandler(NotAgreedError)(act_preview.ask_to_agree)
blueprint.before_app_request(act_preview.unseal_secrets)

GAME = "/games/<int:game_id>"
STARTED = (GameStatus.RUNNING, GameStatus.FINISHED)
DEALT = (GameStatus.DEALT, *STARTED)

View = Callable[..., ResponseReturnValue]


@dataclass(frozen=True)
class Done:
    text: str
    then: str  # Where he goes next, after /games/<id>.


def done(code: str, then: str = "", **facts: Any) -> Done:
    return Done(phrase("web/console/done", code, **facts), then)


def page(path: str, when: Collection[GameStatus] = DEALT) -> Callable[[View], View]:
    """The view gets the transaction in place of the game's id. Until `when`, the deal is shown instead."""

    def register(view: View) -> View:
        @wraps(view)
        def respond(game_id: int, **place: int) -> ResponseReturnValue:
            with look(game_id) as tx:
                if tx.game.status not in when:
                    return redirect(f"/games/{game_id}/deal")
                return view(tx, **place)

        blueprint.get(GAME + path, endpoint=_endpoint(view))(respond)
        return respond

    return register


def action(
    path: str,
    refused_on: View,
    shown_first: act_preview.When = False,
    then: Callable[[GameTransaction], object] | None = None,
) -> Callable[[Callable[..., Done]], View]:
    """The view gets the locked game. If it is refused, nothing is stored and that page says why.

    `shown_first` and `then` are those of `act_preview.shown_first`.
    """

    def register(view: Callable[..., Done]) -> View:
        @wraps(view)
        def respond(game_id: int, **place: int) -> ResponseReturnValue:
            with Attempt():
                with change(game_id) as tx, act_preview.shown_first(tx, shown_first, then):
                    result = view(tx, **place)
                flash(result.text)
                return redirect(f"/games/{game_id}{result.then}")
            response = make_response(refused_on(game_id, **place))
            if response.status_code == 200:
                response.status_code = 422
            return response

        blueprint.post(GAME + path, endpoint=_endpoint(view))(respond)
        return respond

    return register


def show(template: str, tx: GameTransaction, **facts: Any) -> str:
    home = f"/games/{tx.game.id}"
    return render_template(f"web/console/{template}.html", tx=tx, say=tx.narrator, home=home, **facts)


def _endpoint(view: Callable[..., object]) -> str:
    return f"{view.__module__.rpartition('.')[2]}_{view.__name__}"
