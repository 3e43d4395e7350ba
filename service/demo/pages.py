"""What the demo adds to the console: its bar, and a look into the players' mailboxes."""

import secrets
from typing import Any

from flask import Blueprint, Flask, Response, abort, current_app, redirect, render_template, request
from flask.typing import ResponseReturnValue

from service.demo.live import LiveDemo
from service.play.flow.forecast import forecast
from service.play.setup.masters import FIRST_LOGIN, find_master
from service.store.models import PhaseStatus
from service.web.app import create_app
from service.web.context import log_in, logged_in_master, look, masters_only

blueprint = masters_only(Blueprint("demo", __name__, url_prefix="/demo"))

# A letter's styles are inline, as mail programs need them.
LETTER_POLICY = "default-src 'none'; style-src 'unsafe-inline'; sandbox; frame-ancestors 'none'"


def demo_app(demo: LiveDemo) -> tuple[Flask, str]:
    """The application, and a path that logs the master in once, for the browser that we open."""
    app, tickets = create_app(demo.game.world), [secrets.token_urlsafe(18)]
    app.extensions["demo"] = demo
    app.register_blueprint(blueprint)
    app.context_processor(_bar)
    entrance = f"/demo/enter/{tickets[0]}"

    @app.get("/demo/enter/<ticket>")
    def enter(ticket: str) -> ResponseReturnValue:
        if tickets and secrets.compare_digest(ticket.encode(), tickets[0].encode()):
            tickets.clear()
            with demo.game.world.db.read() as session:
                log_in(find_master(session, FIRST_LOGIN))
        return redirect(f"/games/{demo.game.game_id}")

    return app, entrance


@blueprint.post("/skip")
def skip() -> ResponseReturnValue:
    game_id = _demo().game.game_id
    with look(game_id):  # Another master may not move this game's clock.
        phase_id = request.form.get("phase", 0, type=int)
    _demo().skip(phase_id, request.form.get("status", ""))
    return redirect(f"/games/{game_id}")


@blueprint.get("/letters")
@blueprint.get("/letters/<int:number>")
def letters(number: int = 1) -> str:
    game = _demo().game
    with look(game.game_id) as tx:
        seat = next((seat for seat in tx.game.seats if seat.number == number), None) or abort(404)
        correspondence = [
            (index, logged)
            for index, logged in enumerate(game.mail_log.letters)
            if seat.email in (logged.recipient, logged.sender)
        ]
        return render_template("demo/web/letters.html", tx=tx, seat=seat, letters=correspondence[::-1])


@blueprint.get("/letters/html/<int:index>")
def letter_as_html(index: int) -> Response:
    game = _demo().game
    with look(game.game_id):
        found = game.mail_log.letters[index : index + 1]
    if not found or found[0].sender != game.mail.account.address:
        abort(404)
    return Response(found[0].part("html"), headers={"Content-Security-Policy": LETTER_POLICY})


def _demo() -> LiveDemo:
    demo: LiveDemo = current_app.extensions["demo"]
    return demo


def _bar() -> dict[str, Any]:
    game, master = _demo().game, logged_in_master()
    with game.world.look(game.game_id) as tx:
        if not master or master.id != tx.game.master_id or not tx.game.phases:
            return {}
        phase = tx.phase
        closed = tx.running and phase.status == PhaseStatus.CLOSED
        facts = {
            "game": tx.game,
            "now": tx.when(tx.now.replace(second=0)),
            "phase": phase,
            "confirmed": closed and phase.confirmed == forecast(tx).fingerprint,
            "autopilot": tx.options.autopilot,
        }
    return {"banner": "demo/web/bar.html", "demo": facts}
