"""Reads a game file into a Plan. docs/game-file.md is the format's reference."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from engine.rules import AnyRules, SetupError
from engine.settings import Path, mapping, text
from service.gamefiles.cards import key_of, players_of, side_key
from service.gamefiles.entries import Entry
from service.gamefiles.faults import BadInput, Fault, bad_row, model_faults, rules_fault, say, unknown_key
from service.gamefiles.player_list import KEY, read_players
from service.gamefiles.text import OpenFile, text_of
from service.play.core.calendar import Calendar
from service.play.core.errors import PlayError
from service.play.core.options import Options
from service.play.setup.create import LONGEST_TITLE, Plan
from service.rulebooks.ready import RULESETS, rules_for
from service.texts.cleaning import one_line
from service.texts.narrator import Narrator
from service.userfiles import FileError, line_of, load_yaml

OWN_KEYS = ("title", "rules", "calendar", "players", "roster_columns")
ROLE_WORDING = ("role_names", "role_descriptions")
YES_OR_NO = {"да": True, "нет": False}

M = TypeVar("M", bound=BaseModel)


def read_game_file(source: bytes | str, open_roster: OpenFile) -> Plan:
    """A plan that can be dealt. Raises BadInput with every fault that it finds."""
    content = text_of(source)
    try:
        written = load_yaml(content)
    except FileError as error:
        raise BadInput(Fault(str(error))) from None
    if not isinstance(written, dict):
        raise bad_row("no_game")
    try:
        return _plan(written, open_roster)
    except BadInput as error:
        placed = (replace(fault, line=_line(content, written, fault.path)) for fault in error.faults)
        raise BadInput(*placed) from None


def _plan(written: dict[str, Any], open_roster: OpenFile) -> Plan:
    ruleset = key_of(str(written.get("rules") or ""), RULESETS, lambda key: Narrator(RULESETS[key]).title())
    faults = list(_stray_keys(written, ruleset))
    with _noting(faults):
        title = _title(written.get("title"))
    with _noting(faults):
        rules = _rules(ruleset, written)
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
        faults.append(rules_fault(error))
    except BadInput as error:
        faults += error.faults


def _rules(ruleset: str, written: Mapping[str, Any]) -> AnyRules:
    if ruleset not in RULESETS:
        titles = [f"«{Narrator(rules).title()}» ({key})" for key, rules in RULESETS.items()]
        raise BadInput(Fault(say("unknown_rules", value=ruleset, titles=titles), ("rules",)))
    narrator = Narrator(RULESETS[ruleset])
    settings = {**written, "house_rules": _switches(written.get("house_rules"))}
    if isinstance(table := written.get("table"), dict):
        settings["table"] = {side_key(side, narrator): seats for side, seats in table.items()}
    try:
        return rules_for(ruleset, settings)
    except SetupError as error:
        if error.code == "unknown_key" and error.path[0] == "table":
            raise BadInput(unknown_key(error.path, [*map(narrator.side, narrator.rules.sides)])) from None
        raise narrator.in_names(error) from None


def _columns(written: Any) -> list[str] | None:
    if isinstance(written, list):
        return [str(column) for column in written]
    return None if written is None else str(written).split(",")


def _stray_keys(written: Mapping[str, Any], ruleset: str) -> Iterator[Fault]:
    kinds = [RULESETS[ruleset]] if ruleset in RULESETS else list(RULESETS.values())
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


def _switches(written: Any) -> Any:
    if not isinstance(written, dict):
        return written
    return {key: YES_OR_NO.get(str(value).lower(), value) for key, value in written.items()}


def _options(written: Mapping[str, Any]) -> Options:
    given = {key: value for key, value in written.items() if key in Options.model_fields}
    given |= _switches({key: given[key] for key in given if Options.model_fields[key].annotation is bool})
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


def _line(content: str, written: Mapping[str, Any], path: Path) -> int | None:
    """A key that is missing has no line."""
    return line_of(content, path) if path and path[0] in written else None
