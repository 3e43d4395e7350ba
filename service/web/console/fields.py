"""From a console form's fields to the values that the use cases take."""

import re
from datetime import UTC, datetime

from flask import abort, request
from pydantic import TypeAdapter, ValidationError

from engine.orders import Act, Order
from service.play.core.transaction import GameTransaction
from service.texts.render import phrase
from service.web.console.routing import blueprint
from service.web.context import LARGEST_ID, Refused

_ORDERS = TypeAdapter(list[Order])


def text(name: str) -> str:
    return request.form.get(name, "").replace("\0", " ").strip()


def row_id(written: str) -> int:
    if not re.fullmatch(r"[0-9]{1,10}", written) or int(written) > LARGEST_ID:
        abort(400)
    return int(written)


def number(name: str) -> int:
    return row_id(text(name))


def numbers(name: str) -> list[int]:
    return [row_id(written) for written in request.form.getlist(name)]


def moment(tx: GameTransaction, name: str) -> datetime | None:
    """A time with no zone is in the game's."""
    if not (written := text(name)):
        return None
    try:
        given = datetime.fromisoformat(written)
        return given.replace(tzinfo=given.tzinfo or tx.calendar.zone).astimezone(UTC)
    except (ValueError, OverflowError):
        raise refusal("bad_moment") from None


@blueprint.app_template_filter()
def pack_orders(orders: list[Order]) -> str:
    """A candidate's button carries the orders themselves: the reading may change before he clicks."""
    return _ORDERS.dump_json(list(orders)).decode()


def orders(tx: GameTransaction) -> list[Order]:
    """A candidate, or the editor's choice of an action for each slot."""
    if packed := text("orders"):
        try:
            return _ORDERS.validate_json(packed)
        except ValidationError:
            abort(400)
    slots = dict.fromkeys(action.slot.key for action in tx.rules.actions.values())
    return [Order(key, _arguments(key)) for slot in slots if (key := text(f"slot-{slot}"))]


def _arguments(action: str) -> tuple[str, ...]:
    return tuple(text(name) for name in request.form if name.startswith(f"arg-{action}-") and text(name))


def act(tx: GameTransaction) -> Act:
    if not (kind := text("kind")):
        raise refusal("no_act")
    value = text(f"value-{kind}")
    if not value and any(it.key == kind and it.choices and not it.needs_seat for it in tx.rules.acts):
        raise refusal("no_choice")
    return Act(kind, text(f"seat-{kind}") or None, value or None)


@blueprint.app_template_filter()
def stage(tx: GameTransaction) -> str:
    """Names the point that the game has reached, for a form that makes sense only there."""
    return f"{tx.game.status}-{tx.phase.id if tx.game.phases else 0}"


def require_same_stage(tx: GameTransaction) -> None:
    """A page left open must not close the next phase, nor a second click take back a second morning."""
    if text("stage") != stage(tx):
        raise refusal("moved_on")


def refusal(code: str) -> Refused:
    return Refused(phrase("web/console/refusals", code))
