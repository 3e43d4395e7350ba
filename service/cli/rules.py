"""`nochnik rules`: prints a ready-made rulebook, and reads a master's own back to him."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

import typer

from engine.rules import SetupError
from service.cli.output import fail, new_app
from service.gamefiles.faults import BadInput, Fault, rules_fault
from service.gamefiles.rulebook_file import read_rulebook_file
from service.gamefiles.text import LARGEST_FILE, read_file, text_of
from service.rulebooks.ready import RULESETS, ready_text
from service.rulebooks.review import TABLES, review
from service.texts.narrator import Narrator
from service.texts.render import phrase
from service.userfiles import line_of

LIBRARY = "library"
KEYS = [*(key for key, rules in RULESETS.items() if rules.book), LIBRARY]


def say(code: str, /, **facts: Any) -> str:
    return phrase("cli/rules", code, **facts)


app = new_app()
app.callback(help=say("about"))(lambda: None)


@app.command(help=say("show_help"))
def show(key: Annotated[str, typer.Argument(help=say("key_help", known=KEYS))]) -> None:
    if (known := key.strip().lower()) not in KEYS:
        fail(say("not_a_rulebook" if known in RULESETS else "unknown_key", given=key, known=KEYS))
    # As bytes, so that a redirected copy is UTF-8 whatever the terminal's encoding.
    typer.echo(ready_text(known).encode(), nl=False)


@app.command(help=say("check_help"))
def check(
    file: Annotated[str, typer.Argument(help=say("file_help"))],
    players: Annotated[int | None, typer.Option(min=1, max=TABLES[-1], help=say("players_help"))] = None,
) -> None:
    try:
        text = text_of(sys.stdin.buffer.read(LARGEST_FILE + 1) if file == "-" else read_file(Path(file)))
        rules = read_rulebook_file(text)
    except BadInput as error:
        fail(say("faults", file=file, faults=str(error)))
    narrator, found = Narrator(rules), review(rules, players)
    if players and players not in found.tables:
        fail(say("faults", file=file, faults=_placed(text, found.warnings[:1])[0]))
    typer.echo(narrator.rules_text(found.seats))
    typer.echo("\n" + say("verdict", say=narrator, found=found, warnings=_placed(text, found.warnings)))


def _placed(text: str, errors: Iterable[SetupError]) -> list[Fault]:
    return [
        Fault(rules_fault(it).cause, it.path, line_of(text, it.path) if it.path else None) for it in errors
    ]
