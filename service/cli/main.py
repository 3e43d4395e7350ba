"""The entry point. A command's module is imported only when it runs, so that `parse` starts quickly."""

from importlib import import_module
from typing import Any

import typer

from service.cli.usage import Group
from service.texts.render import phrase

# Each is a module of this package with a Typer named `app`.
COMMANDS = (
    "serve",
    "demo",
    "game",
    "rules",
    "mailbox",
    "telegram",
    "master",
    "parse",
    "adjudicate",
    "forum",
    "worker",
    "doctor",
    "backup",
    "restore",
)


class LazyCommands(Group):
    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in COMMANDS:
            return None
        command = typer.main.get_command(import_module(f"service.cli.{cmd_name}").app)
        command.name = cmd_name
        return command


app = typer.Typer(
    cls=LazyCommands,
    help=phrase("cli/main", "about"),
    callback=lambda: None,
    add_completion=False,
    # A traceback with local variables could show a password or a role.
    pretty_exceptions_enable=False,
)


def run() -> None:
    app(prog_name="nochnik")
