"""What has happened: the phases, the messages, the log and the teams' rooms."""

from dataclasses import dataclass
from typing import Any

from flask import request

from engine.events import Audience
from service.play.core.transaction import GameTransaction
from service.store.json_columns import load_records
from service.store.models import BoardPost, LogEntry, Message, Status
from service.web.console.message_cards import cards_for
from service.web.console.paging import newest
from service.web.console.routing import blueprint, page, show
from service.web.console.standing import JudgedOrders

HERE = "/history"


@dataclass(frozen=True)
class WordedEvents:
    """Stored events in words, by who was told."""

    account: list[str]
    news: list[str]
    private: list[tuple[Audience, str]]


@blueprint.app_template_global()
def told(tx: GameTransaction, events: list[Any]) -> WordedEvents:
    records = load_records(events)
    lines = list(zip((record.audience for record in records), tx.narrator.events(records), strict=True))
    return WordedEvents(
        account=[line for audience, line in lines if audience.scope == "master"],
        news=[line for audience, line in lines if audience.scope == "everyone"],
        private=[(audience, line) for audience, line in lines if audience.name],
    )


@blueprint.app_template_global()
def teams_with_rooms(tx: GameTransaction) -> set[str]:
    return {view.room for view in map(tx.view, tx.game.seats) if view.room}


@page(HERE)
def phases(tx: GameTransaction) -> str:
    return show("history", tx, phases=[p for p in tx.game.all_phases if p.outcomes or p.interventions])


@page(f"{HERE}/messages")
def messages(tx: GameTransaction) -> str:
    seat = next((seat for seat in tx.game.seats if str(seat.id) == request.args.get("seat")), None)
    with_talk = bool(request.args.get("talk"))
    whose = Message.seat_id == seat.id if seat else Message.game_id == tx.game.id
    statuses = [status for status in Status if with_talk or status != Status.IGNORED]
    found = newest(tx.session, Message, *(whose & (Message.status == status) for status in statuses))
    cards = cards_for(JudgedOrders(tx), found.rows)
    return show("messages", tx, cards=cards, older=found.older, seat=seat, with_talk=with_talk)


@page(f"{HERE}/log")
def log(tx: GameTransaction) -> str:
    return show("log", tx, entries=newest(tx.session, LogEntry, LogEntry.game_id == tx.game.id))


@page(f"{HERE}/room")
def room(tx: GameTransaction) -> str:
    keys = {*tx.rules.sides, *teams_with_rooms(tx)}
    rooms = ((BoardPost.game_id == tx.game.id) & (BoardPost.side == key) for key in keys)
    return show("room", tx, posts=newest(tx.session, BoardPost, *rooms))
