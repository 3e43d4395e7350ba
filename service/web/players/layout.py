"""What every page of a game shows around its content. None of it depends on a role."""

from functools import partial
from typing import Any

from flask import render_template, request

from service.play.core.transaction import GameTransaction
from service.play.delivery.envelope import next_deadline
from service.web.context import LARGEST_ID
from service.web.players.personal_links import has_seen_card, page_address, visitor_seat
from service.web.players.post_markup import passages


def game_page(template: str, tx: GameTransaction, /, **facts: Any) -> str:
    """Templates make every address with `at(path, **query)`, which keeps the visitor in his seat."""
    me = visitor_seat(tx)
    return render_template(
        f"web/players/{template}.html",
        tx=tx,
        me=me,
        at=partial(page_address, tx, me),
        is_newcomer=bool(me and tx.plays(me) and not has_seen_card(me)),
        deadline=next_deadline(tx),
        has_votes=tx.rules.has_ballot,
        passages=passages,
        **facts,
    )


def asked_number(name: str) -> int | None:
    """A number in the address, brought within what the database can compare."""
    number = request.args.get(name, type=int)
    return None if number is None else min(max(number, 0), LARGEST_ID)
