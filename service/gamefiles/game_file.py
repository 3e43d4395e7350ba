"""Reads a game file into a Plan. docs/game-file.md is the format's reference."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from engine.rules import AnyRules, SetupError
from engine.settings import Path, mapping, text
from service.gamefiles.cards import key_of, players_of
from service.gamefiles.chosen_rules import chosen_rules, switches, with_settings
from service.gamefiles.entries import Entry
from service.gamefiles.faults import (
    BadInput,
    Fault,
    model_faults,
    rules_fault,
    rules_faults,
    say,
    unknown_key,
)
from service.gamefiles.player_list import KEY, read_players
from service.gamefiles.text import OpenFile
from service.gamefiles.yaml_file import read_yaml
from service.play.core.calendar import Calendar
from service.play.core.errors import PlayError
from service.play.core.options import Options
from service.play.setup.create import LONGEST_TITLE, Plan
from service.rulebooks.ready import RULESETS
from service.texts.cleaning import one_line
from service.texts.narrator import Narrator

OWN_KEYS = ("title", "rules", "calendar", "players", "roster_columns")
ROLE_WORDING = ("role_names", "role_descriptions")

M = TypeVar("M", bound=BaseModel)


def read_game_file(source: bytes | str, open_roster: OpenFile, open_rulebook: OpenFile | None = None) -> Plan:
    """A plan that can be dealt. Raises BadInput with every fault that it finds.

    The files that it names come only through these two, so an upload cannot reach the server's disk.
    """
    return read_yaml(source, lambda written: _plan(written, open_roster, open_rulebook), "no_game")


def _plan(written: dict[str, Any], open_roster: OpenFile, open_rulebook: OpenFile | None) -> Plan:
    faults: list[Fault] = []
    kinds = list(RULESETS.values())
    with _noting(faults):
        title = _title(written.get("title"))
    with _noting(faults):
        kinds = [chosen_rules(written.get("rules"), open_rulebook)]
        rules = with_settings(kinds[0], written)
    faults += _stray_keys(written, kinds)
    with _noting(faults):
        calendar = _model(Calendar, mapping(written.get("calendar"), ("calendar",)), ("calendar",))
    with _noting(faults):
        options = _options(written)
    with _noting(faults):
        placed = read_players(written.get("players"), open_roster, _columns(written.get("roster_columns")))
    if faults:
        raise BadInput(*faults)
    options = _with_role_keys(options, Narrator(rules))
    narrator = Narrator(rules, options.role_names)
    players = players_of([entry for _, entry in placed], narrator)
    plan = Plan(title, rules.key, players, rules.settings(), calendar, options)
    if faults := [*_stray_roles(options, Narrator(rules)), *_deal_faults(plan, narrator, placed)]:
        raise BadInput(*faults)
    return plan


@contextmanager
def _noting(faults: list[Fault]) -> Iterator[None]:
    """One part's fault does not hide another's."""
    try:
        yield
    except SetupError as error:
        faults += rules_faults(error)
    except BadInput as error:
        faults += error.faults


def _columns(written: Any) -> list[str] | None:
    if isinstance(written, list):
        return [str(column) for column in written]
    return None if written is None else str(written).split(",")


def _stray_keys(written: Mapping[str, Any], kinds: list[AnyRules]) -> Iterator[Fault]:
    known = [
        *OWN_KEYS,
        *dict.fromkeys(key for kind in kinds for key in kind.setting_keys),
        *Options.model_fields,
    ]
    sections = dict.fromkeys(Calendar.model_fields, "calendar")
    sections |= {rule.key: "house_rules" for kind in kinds for rule in kind.house_rules}
    for key in written:
        if key in sections:
            yield Fault(say("misplaced_key", section=sections[key]), (key,))
        elif key not in known:
            yield unknown_key((key,), known)


def _title(written: Any) -> str:
    title = "" if written is None else one_line(text(written, ("title",)))
    if not 0 < len(title) <= LONGEST_TITLE:
        raise BadInput(Fault(str(PlayError("bad_title", most=LONGEST_TITLE)), ("title",)))
    return title


def _options(written: Mapping[str, Any]) -> Options:
    given = {key: value for key, value in written.items() if key in Options.model_fields}
    given |= switches({key: given[key] for key in given if Options.model_fields[key].annotation is bool})
    if isinstance(places := given.get("votes_in"), str):
        given["votes_in"] = places.replace(",", " ").split()
    return _model(Options, given, ())


def _model(kind: type[M], written: Mapping[str, Any], path: Path) -> M:
    # A key left empty means the default, except that an empty deadline means none.
    given = {key: value for key, value in written.items() if value is not None or key == "deadline"}
    try:
        return kind.model_validate(given)
    except ValidationError as error:
        raise BadInput(*model_faults(error, path, kind.model_fields)) from None


def _with_role_keys(options: Options, narrator: Narrator) -> Options:
    wording: dict[str, dict[str, str]] = {key: getattr(options, key) for key in ROLE_WORDING}
    keyed = {
        key: {key_of(role, narrator.rules.roles, narrator.role): words for role, words in by_role.items()}
        for key, by_role in wording.items()
    }
    return options.model_copy(update=keyed)


def _stray_roles(options: Options, narrator: Narrator) -> Iterator[Fault]:
    roles = narrator.rules.roles
    names = [narrator.role(role) for role in roles]
    for key in ROLE_WORDING:
        yield from (unknown_key((key, role), names) for role in getattr(options, key) if role not in roles)


def _deal_faults(plan: Plan, narrator: Narrator, placed: list[tuple[Path, Entry]]) -> Iterator[Fault]:
    try:
        fixed = {player.name: player.card for player in plan.players if player.card}
        narrator.rules.deal([player.name for player in plan.players], 0, fixed)
    except SetupError as error:
        fault = rules_fault(narrator.in_names(error))
        places = {entry.name: path if path != KEY else (*KEY, entry.name) for path, entry in placed}
        if len(fault.path) == 2 and fault.path[0] in places and fault.path[1] in Entry.model_fields:
            yield replace(fault, path=(*places[str(fault.path[0])], fault.path[1]))
        else:
            yield fault if fault.path and fault.path[0] in plan.settings else replace(fault, path=KEY)
