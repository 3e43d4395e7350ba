"""`nochnik parse`: reads a message with the parser that the live service uses."""

import json
import sys
from collections.abc import Collection
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal

import typer
from pydantic import BaseModel, Field, ValidationError

from engine.orders import PhaseKind
from engine.rules import AnyRules, SetupError
from engine.state import Card
from parsers.document import MAX_LETTER_BYTES, Markup
from parsers.letters import read_letter
from parsers.markup import read_markup
from parsers.reader import Reader
from parsers.reading import Context, Reading
from service.cli.output import fail, new_app
from service.gamefiles.faults import BadInput
from service.gamefiles.rulebook_file import read_rulebook_file
from service.gamefiles.text import read_file
from service.rulebooks.ready import RULESETS, rules_for
from service.texts.doubts import explain, question, trace_lines
from service.texts.narrator import Narrator, setup_error
from service.texts.render import phrase, render

app = new_app()


class ParseInput(BaseModel):
    """One line of input."""

    rules: str | dict[str, Any] = "century"
    phase: PhaseKind
    players: list[str] = Field(min_length=1)
    aliases: dict[str, list[str]] | None = None
    sender: str | None = None
    side: str | None = None
    role: str | None = None
    profession: str | None = None
    professions: Any = None
    text: str | None = None
    markup: Markup | None = None
    eml: str | None = None
    channel: Literal["mail", "forum"] | None = None


class InputError(Exception):
    """Its text is for the user."""


def _say(code: str, **facts: Any) -> str:
    return phrase("cli/parse", code, **facts)


def _option(name: str) -> Any:
    return typer.Option(f"--{name}", help=_say(f"{name}_help"))


@app.command(help=_say("about"))
def parse(
    text: Annotated[str | None, typer.Argument(help=_say("text_help"))] = None,
    players: Annotated[list[str] | None, _option("players")] = None,
    rules: Annotated[str, _option("rules")] = "century",
    phase: Annotated[str | None, _option("phase")] = None,
    sender: Annotated[str | None, _option("sender")] = None,
    side: Annotated[str | None, _option("side")] = None,
    role: Annotated[str | None, _option("role")] = None,
    profession: Annotated[str | None, _option("profession")] = None,
    channel: Annotated[str | None, _option("channel")] = None,
    markup: Annotated[str, _option("markup")] = "plain",
    jsonl: Annotated[bool, _option("jsonl")] = False,
    explained: Annotated[bool, _option("explain")] = False,
) -> None:
    if jsonl:
        for line in sys.stdin.buffer:
            if line.strip():
                # As bytes, because JSON is UTF-8 whatever the terminal's encoding.
                typer.echo(
                    json.dumps(_answer_line(line, explained), ensure_ascii=False).encode(
                        errors="backslashreplace"
                    )
                )
        return
    if text is None or not players:
        fail(_say("usage"))
    has_card = bool(role or side or profession)
    fields = {
        "text": text,
        "players": [name.strip() for listed in players for name in listed.split(",") if name.strip()],
        "phase": phase or ("night" if has_card else "day"),
        "channel": channel or ("mail" if has_card else None),
    }
    card = {"sender": sender, "side": side, "role": role, "profession": profession}
    try:
        reading, narrator = read_message(
            {"rules": _key_or_rulebook(rules), "markup": markup, **fields, **card}
        )
    except InputError as error:
        fail(str(error))
    typer.echo(
        render(
            "cli/parse_answer.j2",
            status=reading.status,
            orders=[narrator.order(order) for order in reading.orders],
            reasons=explain(reading, narrator),
            question=question(reading, narrator),
            trace=trace_lines(reading, narrator) if explained else [],
        )
    )


def _key_or_rulebook(rules: str) -> str | dict[str, Any]:
    if rules in RULESETS or not Path(rules).is_file():
        return rules
    try:
        return dict(read_rulebook_file(read_file(Path(rules))).settings()["rulebook"])
    except BadInput as error:
        raise InputError(str(error)) from error


def _answer_line(line: bytes, explained: bool) -> dict[str, Any]:
    try:
        reading, narrator = read_message(_decoded(line))
    except InputError as error:
        return {"status": "error", "orders": [], "error": str(error)}
    answer: dict[str, Any] = {
        "status": reading.status,
        "orders": [order.as_list() for order in reading.orders],
    }
    if reading.status == "unsure":
        answer["reasons"] = explain(reading, narrator)
        answer["candidates"] = [[order.as_list() for order in orders] for orders in reading.candidates]
    if explained:
        answer["trace"] = trace_lines(reading, narrator)
    return answer


def _decoded(line: bytes) -> dict[str, Any]:
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise InputError(_say("not_json"))
    return fields


def read_message(fields: dict[str, Any]) -> tuple[Reading, Narrator]:
    """Raises InputError."""
    try:
        message = ParseInput.model_validate(fields)
        reader, narrator, context = prepare(message)
        return _read(message, reader, context), narrator
    except ValidationError as error:
        fault = error.errors()[0]
        code = "missing" if fault["type"] == "missing" else "bad_value"
        raise InputError(_say(code, key=fault["loc"][0] if fault["loc"] else "")) from error
    except SetupError as error:
        raise InputError(setup_error(error)) from error


def prepare(message: ParseInput) -> tuple[Reader, Narrator, Context]:
    tx = [message.rules, message.professions, message.players, message.aliases or {}]
    reader, narrator = _table(json.dumps(tx))
    return reader, narrator, _context(message, narrator.rules)


@lru_cache(maxsize=256)
def _table(described: str) -> tuple[Reader, Narrator]:
    key, professions, players, aliases = json.loads(described)
    rules = rules_for(key, {"professions": professions})
    return Reader(rules, players, aliases), Narrator(rules)


def _context(message: ParseInput, rules: AnyRules) -> Context:
    _check("sender", message.sender, message.players)
    _check("side", message.side, rules.sides)
    _check("role", message.role, rules.roles)
    _check("profession", message.profession, rules.professions)
    by_mail = message.eml is not None or message.phase == "night"
    private = message.channel == "mail" if message.channel else by_mail
    card = _card(message, rules) if private else Card(rules.sides[0])
    return Context(message.sender or message.players[0], card, message.phase, private)


def _card(message: ParseInput, rules: AnyRules) -> Card:
    """With no side given, the first that has the role."""
    professions = (message.profession,) if message.profession else ()
    for side in [message.side] if message.side else rules.sides:
        card = Card(side, message.role, professions)
        try:
            rules.repertoire(card)
        except LookupError:
            continue
        return card
    raise InputError(_say("no_card", side=message.side or rules.sides[0], role=message.role or "—"))


def _check(key: str, value: str | None, choices: Collection[str]) -> None:
    if value is not None and value not in choices:
        raise InputError(_say("not_one_of", key=key, value=value, choices=choices))


def _read(message: ParseInput, reader: Reader, context: Context) -> Reading:
    if message.eml is None:
        if message.text is None:
            raise InputError(_say("no_text"))
        document = read_markup(message.text, message.markup or "plain")
        return reader.as_it_is(document, context) or reader.read(document, context)
    try:
        with Path(message.eml).open("rb") as file:
            letter = read_letter(file.read(MAX_LETTER_BYTES + 1))
    except (OSError, ValueError) as error:
        raise InputError(_say("unreadable", path=message.eml)) from error
    if letter.automatic:
        return Reading("none")
    reading = reader.read(letter.document, context)
    if letter.is_away_notice(reading):
        return Reading("none")
    return reader.as_it_is(letter.document, context) or reading
