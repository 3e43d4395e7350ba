"""`nochnik adjudicate`: plays scenarios through the engine that the live service uses."""

import errno
import json
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from engine.rules import SetupError
from engine.scenario import Played, PlayedPhase, play
from service.cli.output import fail, new_app
from service.rulebooks.ready import rules_for
from service.texts.narrator import Narrator, setup_error
from service.texts.render import phrase, render
from service.userfiles import FileError, decode, line_of, load_yaml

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
    faulty = False
    for index, scenario in enumerate(content if several else [content]):
        number = index + 1 if several else None
        try:
            played = play(scenario, rules_for)
        except SetupError as error:
            # The other scenarios go on, and each still has its own line of the answer.
            faulty = True
            path = (index, *error.path) if several else error.path
            line = line_of(text, path) if len(text) <= LARGEST_FILE_WITH_LINES else None
            message = _say(
                "scenario_fault", source=source, number=number, line=line, cause=setup_error(error)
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
