"""What every page of a game shows around its content. None of it depends on a role."""

from typing import Any

from flask import render_template

from service.play.core.transaction import GameTransaction
from service.play.delivery.envelope import next_deadline
from service.web.players.personal_links import visitor_seat
from service.web.players.post_markup import passages


def game_page(template: str, tx: GameTransaction, /, **facts: Any) -> str:
    return render_template(
        f"web/players/{template}.html",
        tx=tx,
        home=f"/g/{tx.game.slug}",
        me=visitor_seat(tx),
        deadline=next_deadline(tx),
        has_votes=tx.rules.has_ballot,
        passages=passages,
        **facts,
    )
