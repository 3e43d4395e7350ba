"""Writes a game's set-up as a game file. It holds no dealt cards, codes, links or passwords."""

from datetime import time, timedelta
from typing import Any

from pydantic import BaseModel

from service.gamefiles.chosen_rules import as_in_a_file
from service.play.core.calendar import Calendar
from service.play.core.options import Options
from service.rulebooks.ready import rules_for
from service.store.models import Game, Seat
from service.texts.render import environment
from service.userfiles import dump_yaml


def game_file_text(game: Game) -> str:
    """`read_game_file` reads it back as the same game, not yet dealt. Defaults are left out."""
    written = {
        "title": game.title,
        **_rules(game),
        "calendar": _changed(Calendar.model_validate(game.calendar)),
        **_changed(Options.model_validate(game.options)),
        "players": [_player(seat) for seat in game.seats],
    }
    return dump_yaml({key: value for key, value in written.items() if value != {}})


def _rules(game: Game) -> dict[str, Any]:
    rules = rules_for(game.ruleset, game.rules_settings)
    written = as_in_a_file(rules)
    settings, usual = rules.settings(), rules_for(written, {}).settings()
    chosen = {
        key: value for key, value in settings["house_rules"].items() if value != usual["house_rules"].get(key)
    }
    others = {
        key: settings[key]
        for key in rules.setting_keys
        if key in settings and settings[key] != usual.get(key)
    }
    return {"rules": written, **others, "house_rules": chosen}


def _changed(model: BaseModel) -> dict[str, Any]:
    usual = type(model)().model_dump(mode="json")
    values = model.model_dump(mode="json").items()
    return {key: _as_typed(getattr(model, key)) or value for key, value in values if value != usual[key]}


def _as_typed(value: Any) -> str | None:
    """«2 ч» and «21:00», where the stored form is «7200s» and «21:00:00»."""
    if isinstance(value, timedelta):
        macros: Any = environment().get_template("gamefiles/durations.j2").module
        return str(macros.duration(value))
    return value.isoformat("seconds" if value.second else "minutes") if isinstance(value, time) else None


def _player(seat: Seat) -> dict[str, Any]:
    fields = {"name": seat.name, "email": seat.email, "aliases": list(seat.aliases), "note": seat.note}
    return {key: value for key, value in fields.items() if value}
