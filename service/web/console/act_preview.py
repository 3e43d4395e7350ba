"""Shows the master what an act will do, and asks him before it is done."""

from collections.abc import Callable
from contextlib import AbstractContextManager

from flask import render_template, request

from service.play.core.transaction import GameTransaction
from service.play.master.dry_run import Effects, NotAgreedError, done_if_agreed
from service.web.context import look

AGREED = "agreed"
RENEWED = ("csrf_token", "once", AGREED)  # Every other field is sent again as it came.

When = bool | Callable[[Effects], object]


def shown_first(
    tx: GameTransaction, when: When = True, then: Callable[[GameTransaction], object] | None = None
) -> AbstractContextManager[None]:
    """Use it inside `change`. Whatever `when` says, an act that everyone would notice is shown first."""

    def needs_consent(effects: Effects) -> object:
        return effects.public or (when(effects) if callable(when) else when)

    return done_if_agreed(tx, request.form.get(AGREED), needs_consent, then)


def ask_to_agree(unagreed: NotAgreedError) -> str:
    home = f"/games/{unagreed.game_id}"
    came_from = (request.referrer or "").removeprefix(request.host_url.rstrip("/"))
    with look(unagreed.game_id) as tx:
        return render_template(
            "web/console/effects.html",
            tx=tx,
            effects=unagreed.effects,
            fingerprint=unagreed.fingerprint,
            fields=[(name, value) for name, value in request.form.items(multi=True) if name not in RENEWED],
            changed=AGREED in request.form,
            back=came_from if came_from.startswith(home) and came_from != request.path else home,
        )
