"""«Великолепный век» becomes a rulebook, which each of its games stores. States and events follow."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

Json = dict[str, Any]

ABILITY_OF_ROLE = {
    "concubine": "block",
    "guard": "guard",
    "hypnotist": "hypnotize",
    "executioner": "execute",
    "advocate": "defend",
    "avenger": "avenge",
    "vizier": "check",
    "poisoner": "poison",
    "mamluk": "shoot",
    "pickpocket": "steal",
    "spy": "spy",
}
PARAMS = {
    "shooter": "performer",
    "victim": "target",
    "voter": "target",
    "candidate": "second",
    "targets": "target",
}


def upgrade() -> None:
    games = sa.table("games", sa.column("id"), sa.column("ruleset"), sa.column("rules_settings", sa.JSON))
    phases = sa.table("phases", sa.column("id"), sa.column("game_id"))
    for game_id, ruleset, old in op.get_bind().execute(sa.select(games)).all():
        settings = new_settings(ruleset, old)
        state = partial(new_state, settings)
        its_phases = sa.select(phases.c.id).where(phases.c.game_id == game_id).scalar_subquery()
        _rewrite("games", "rules_settings", sa.column("id") == game_id, partial(new_settings, ruleset))
        _rewrite("games", "deal", sa.column("id") == game_id, state)
        _rewrite("phases", "state", sa.column("game_id") == game_id, state)
        _rewrite("outcomes", "state", sa.column("phase_id").in_(its_phases), state)
        events = partial(_new_events, settings)
        _rewrite("phases", "interventions", sa.column("game_id") == game_id, events)
        _rewrite("outcomes", "events", sa.column("phase_id").in_(its_phases), events)
        _rewrite("messages", "reading", sa.column("game_id") == game_id, _new_reading)


def _rewrite(name: str, column: str, where: sa.ColumnElement[bool], change: Callable[[Any], Any]) -> None:
    table, connection = sa.table(name, sa.column("id"), sa.column(column, sa.JSON)), op.get_bind()
    for row_id, old in connection.execute(sa.select(table).where(where)).all():
        if old and (new := change(old)) != old:
            connection.execute(sa.update(table).where(table.c.id == row_id).values({column: new}))


def new_settings(ruleset: str, settings: Json) -> Json:
    if ruleset != "century":
        return settings
    book = json.loads(Path(__file__).with_name("century_rulebook.json").read_text(encoding="utf-8"))
    house = {key: min(it, 1000) if type(it) is int else it for key, it in settings["house_rules"].items()}
    day, abilities = book["day"], book["abilities"]
    day |= {key: house[key] for key in ("deadline_inclusive", "vote_changes", "edited_vote")}
    day |= {"self_vote": "strike" if house["self_vote_strike"] else "own_goal", "tie": house["unbroken_tie"]}
    book["removal_after"] = house["removal_after"]
    book["night"]["victims_act"] = house["eliminated_act"]
    book["sides"]["mafia"]["wins"] = "parity" if house["mafia_wins_at"] == "parity" else "last"
    abilities["steal"]["transfer"] = house["stolen_vote"] == "transferred"
    abilities["defend"]["covers"] = house["advocate_covers"]
    return settings | {"rulebook": book}


def new_state(settings: Json, old: Json) -> Json:
    cards = [card | {"lent": []} for card in old["cards"]]
    state: Json = old | {"format": 2, "cards": cards, "also_won": [], "last_words": []}
    if "rulebook" not in settings:
        return state
    roles, number = {card["seat"]: card["role"] for card in cards}, old["phase"][1]
    last_orders, named, spent = (state.pop(key) for key in ("last_orders", "named", "spent"))
    records = {}
    for seat, role in roles.items():
        if (ability := ABILITY_OF_ROLE.get(role)) and seat in named:
            last_night = seat in last_orders and last_orders[seat][0] == ability
            records[seat] = {
                ability: [named[seat], number - 1 if last_night else -1, spent.get(seat, 0), False]
            }
    theft = "theft" if settings["house_rules"]["stolen_vote"] == "transferred" else "weight"
    kinds = {"defend": ("covered", None), "steal": (theft, 0), "poison": ("dose", 0)}
    lingering = [
        [kinds[action][0], number, action, author, target, kinds[action][1]]
        for action, author, target in state.pop("effects")
    ]
    return state | {
        "dealt": roles,
        "held": [],
        "left": [],
        "hanged": [],
        "records": records,
        "team_records": {},
        "armour_used": {seat: count for seat, count in spent.items() if roles[seat] == "armored"},
        "pardons_used": {},
        "abstentions": {},
        "lingering": lingering,
        "last_departure": 0,
    }


def _new_events(settings: Json, events: list[Json]) -> list[Json]:
    return [event | _new_event(settings, event["kind"], event["facts"]) for event in events]


def _new_event(settings: Json, kind: str, facts: Json) -> Json:
    if kind in ("side_learned", "role_learned"):
        what = kind.removesuffix("_learned")
        finding = {"action": "check" if what == "side" else "spy", "what": what, "targets": [facts["target"]]}
        return {"kind": "finding", "facts": finding | {"answer": facts[what], "own": what == "role"}}
    added: Json = {}
    if kind in ("order_worked", "order_failed"):
        added = {"effect": settings["rulebook"]["abilities"][facts["action"]]["do"], "moved_to": None}
    elif kind in ("hanged", "removed"):
        added = {"role": None}
    elif kind == "killed":
        added = {"role": None, "causes": [], "actions": [], "by_day": False}
    elif kind == "fell":
        added = {"how": "delayed" if facts["cause"] == "poison" else "kill"}
    elif kind == "no_result":
        added = {"action": "spy"}
    elif kind == "charges_left":
        added = {"action": None}  # It was not stored, and this game's words do not name it.
    return {"facts": facts | added}


def _new_reading(reading: Json) -> Json:
    doubts = [doubt | {"param": PARAMS.get(doubt["param"], doubt["param"])} for doubt in reading["doubts"]]
    return reading | {"doubts": doubts}
