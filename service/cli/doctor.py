"""`nochnik doctor`: what is wrong, and how to mend it."""

from typing import Annotated

import typer

from service.cli.data import DEFAULT_DATA_DIR, DataDir, explained, opened
from service.cli.output import new_app
from service.store.vault import create_key
from service.texts.render import phrase
from service.upkeep.doctor import examine
from service.upkeep.folder import DataFolder

app = new_app()


@app.command(help=phrase("cli/doctor", "about"))
def doctor(
    new_key: Annotated[bool, typer.Option("--new-key", help=phrase("cli/doctor", "new_key"))] = False,
    data_dir: DataDir = DEFAULT_DATA_DIR,
) -> None:
    folder = DataFolder(data_dir)
    if folder.is_new:
        typer.echo(phrase("cli/doctor", "new_folder", folder=data_dir.resolve()))
    if new_key:
        with explained(data_dir):
            folder.create()
            create_key(folder.key_file)
    troubles = 0
    with opened(data_dir) as world:
        for part, findings in examine(world):
            typer.echo(phrase("cli/doctor", "part", part=part, findings=findings))
            troubles += sum(finding.verdict == "trouble" for finding in findings)
    typer.echo(phrase("cli/doctor", "summary", troubles=troubles))
    raise typer.Exit(1 if troubles else 0)
