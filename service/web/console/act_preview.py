"""Shows the master what an act will do, and asks him before it is done."""

import json
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, ExitStack

from flask import render_template, request
from werkzeug.datastructures import ImmutableMultiDict

from service.play.core.transaction import GameTransaction
from service.play.master.dry_run import Effects, NotAgreedError, done_if_agreed, done_in_all_if_agreed
from service.web.context import current_master, current_world, logged_in_master, look

AGREED, SEALED = "agreed", "sealed"
SECRETS = ("password", "api_key", "token", "proxy")  # No page holds these, so they are sent again sealed.
RENEWED = ("csrf_token", "once", AGREED, SEALED, *SECRETS)  # Every other field is sent again as it came.

When = bool | Callable[[Effects], object]


def shown_first(
    tx: GameTransaction, when: When = True, then: Callable[[GameTransaction], object] | None = None
) -> AbstractContextManager[None]:
    """Use it inside `change`. Whatever `when` says, an act that everyone would notice is shown first."""

    def needs_consent(effects: Effects) -> object:
        return effects.public or (when(effects) if callable(when) else when)

    return done_if_agreed(tx, request.form.get(AGREED), needs_consent, then)


def shown_first_in_all(games: Sequence[GameTransaction]) -> AbstractContextManager[None]:
    """The `Consent` for an act on one of his accounts."""
    return done_in_all_if_agreed(games, request.form.get(AGREED))


def ask_to_agree(unagreed: NotAgreedError) -> str:
    game_id = (request.view_args or {}).get("game_id")
    home = f"/games/{game_id}" if game_id else "/".join(request.path.split("/")[:2])
    came_from = (request.referrer or "").removeprefix(request.host_url.rstrip("/"))
    with ExitStack() as stack:
        games = {each: stack.enter_context(look(each)) for each in filter(None, {game_id, *unagreed.effects})}
        return render_template(
            "web/console/effects.html",
            **({"tx": games[game_id]} if game_id else {}),
            shown=[(games[each], effects) for each, effects in unagreed.effects.items()],
            names_games=list(unagreed.effects) != [game_id],
            fingerprint=unagreed.fingerprint,
            fields=_fields_to_send_again(),
            changed=AGREED in request.form,
            back=came_from if came_from.startswith(home) and came_from != request.path else home,
        )


def unseal_secrets() -> None:
    """Before a request: puts them back into the form, if they were sealed for this master and this form."""
    master = request.method == "POST" and SEALED in request.form and logged_in_master()
    if not master:
        return
    unsealed, tag = current_world().vault.unseal(request.form[SEALED]), _tag(master.id)
    if unsealed.startswith(tag):
        secrets = json.loads(unsealed.removeprefix(tag))
        request.form = ImmutableMultiDict([*request.form.items(multi=True), *secrets.items()])


def _fields_to_send_again() -> list[tuple[str, str]]:
    fields = [(name, value) for name, value in request.form.items(multi=True) if name not in RENEWED]
    if secrets := {name: request.form[name] for name in SECRETS if request.form.get(name)}:
        fields.append((SEALED, current_world().vault.seal(_tag(current_master().id) + json.dumps(secrets))))
    return fields


def _tag(master_id: int) -> str:
    return f"form {master_id} {request.path} "
