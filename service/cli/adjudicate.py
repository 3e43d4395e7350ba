"""`nochnik adjudicate`: plays scenarios through the engine that the live service uses."""

import errno
import json
import sys
from collections.abc import Iterator, Mapping
from functools import cache, partial
from pathlib import Path
from typing import Annotated, Any

import typer

from engine.rulebook.writing import as_written
from engine.rules import AnyRules, SetupError
from engine.scenario import Played, PlayedPhase, play
from service.cli.output import fail, new_app
from service.gamefiles.faults import BadInput
from service.gamefiles.rulebook_file import read_rulebook_file
from service.gamefiles.text import read_file
from service.rulebooks.ready import READY, rules_for
from service.texts.narrator import Narrator, setup_error
from service.texts.render import phrase, render
from service.userfiles import FileError, KeyPath, decode, line_of, load_yaml

# Finding a line means parsing the file again, which a big one is not worth: the key path says enough.
LARGEST_FILE_WITH_LINES = 200_000

app = new_app()


def _say(code: str, **facts: Any) -> str:
    return phrase("cli/adjudicate", code, **facts)


@app.command(help=_say("about"))
def adjudicate(
    file: Annotated[str, typer.Argument(help=_say("file_help"))],
    as_json: Annotated[bool, typer.Option("--json", help=_say("json_help"))] = False,
) -> None:
    source = _say("source", file=file)
    text, content = _read(file, source)
    several = isinstance(content, list)
    folder, faulty = Path(file).parent, False
    for index, scenario in enumerate(content if several else [content]):
        number = index + 1 if several else None
        try:
            played = play(scenario, partial(_rules, folder))
        except (SetupError, BadRulebookFile) as error:
            # The other scenarios go on, and each still has its own line of the answer.
            faulty = True
            message = "\n".join(
                _say("scenario_fault", source=source, number=number, line=line, cause=cause)
                for line, cause in _faults(error, text, (index,) if several else ())
            )
            typer.echo(message, err=True)
            if as_json and several:
                _print_json({"phases": [], "error": message})
            continue
        if as_json:
            _print_json(played.answer())
        else:
            typer.echo(("\n" if index else "") + _account(played, number))
    if faulty:
        raise typer.Exit(1)


class BadRulebookFile(Exception):
    """Its text names the file that `rules` points to, and that file's faults."""


def _rules(folder: Path, rules: Any, settings: Mapping[str, Any]) -> AnyRules:
    """A path is taken from the folder of the scenario's own file."""
    if isinstance(rules, str) and rules.strip().lower() not in READY:
        path = folder / rules.strip()
        # A bare word is a slip in a key, and is answered with the list of keys.
        rules = _rulebook_in(path) if path.suffix or "/" in rules else rules
    return rules_for(rules, settings)


@cache
def _rulebook_in(path: Path) -> dict[str, Any]:
    try:
        book = read_rulebook_file(read_file(path)).book
    except BadInput as error:
        raise BadRulebookFile(
            _say("file_fault", source=_say("source", file=str(path)), cause=error)
        ) from None
    assert book
    return as_written(book)


def _faults(error: Exception, text: str, start: tuple[int, ...]) -> Iterator[tuple[int | None, str]]:
    """Each with its line."""
    causes: list[tuple[KeyPath, str]] = [(("rules",), str(error))]
    if isinstance(error, SetupError):
        causes = [(fault.path, setup_error(fault)) for fault in (error, *error.others)]
    for path, cause in causes:
        yield (line_of(text, (*start, *path)) if len(text) <= LARGEST_FILE_WITH_LINES else None), cause


def _read(file: str, source: str) -> tuple[str, Any]:
    try:
        text = decode(sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes())
        content = load_yaml(text)
    except OSError as error:
        code = {errno.ENOENT: "no_file", errno.EISDIR: "folder"}.get(error.errno or 0, "unreadable")
        fail(_say("file_fault", source=source, cause=_say(code)))
    except FileError as error:
        fail(_say("file_fault", source=source, cause=str(error)))
    if not isinstance(content, list | dict):
        fail(_say("file_fault", source=source, cause=_say("no_scenario")))
    return text, content


def _print_json(answer: dict[str, Any]) -> None:
    # As bytes, because JSON is UTF-8 whatever the terminal's encoding.
    typer.echo(json.dumps(answer, ensure_ascii=False).encode(errors="backslashreplace"))


def _account(played: Played, number: int | None) -> str:
    narrator = Narrator(played.rules)
    return render(
        "cli/adjudicate_account.j2",
        say=narrator,
        number=number,
        cards=played.opening.cards,
        rounds=[_round_in_words(narrator, one) for one in played.rounds],
        winner=played.rounds[-1].outcome.state.winner if played.rounds else None,
    )


def _round_in_words(narrator: Narrator, played: PlayedPhase) -> dict[str, Any]:
    records = [event.record() for event in played.outcome.events]
    shared: dict[str, list[str]] = {"master": [], "everyone": []}
    private: dict[str | None, list[str]] = {}
    for record, line in zip(records, narrator.events(records), strict=True):
        if record.audience.scope in shared:
            shared[record.audience.scope].append(line)
        else:
            private.setdefault(record.audience.name, []).append(line)
    return {"phase": played.phase, "refused": played.refused, "private": private, **shared}
