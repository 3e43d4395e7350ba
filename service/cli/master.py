"""`nochnik master`: masters' accounts, and the way back in for one who has lost his password."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer
from sqlalchemy import select
from sqlalchemy.orm import Session

from service.cli.data import DEFAULT_DATA_DIR, DataDir, opened
from service.cli.output import fail, new_app
from service.play.setup.masters import add_master, find_master, games_of, new_password, set_password
from service.store.models import Master
from service.texts.render import phrase


def say(code: str, /, **facts: Any) -> str:
    return phrase("cli/master", code, **facts)


app = new_app()
app.callback(help=say("about"))(lambda: None)

MasterLogin = Annotated[str | None, typer.Option("--master", help=say("which_help"))]
Ask = Annotated[bool, typer.Option("--ask", help=say("ask_help"))]


@app.command(help=say("add_help"))
def add(
    login: Annotated[str, typer.Argument(help=say("login_help"))],
    email: Annotated[str | None, typer.Option(help=say("email_help"))] = None,
    ask: Ask = False,
    data_dir: DataDir = DEFAULT_DATA_DIR,
) -> None:
    _give_password(data_dir, ask, "added", lambda session, chosen: add_master(session, login, chosen, email))


@app.command(help=say("password_help"))
def password(
    login: Annotated[str | None, typer.Argument(help=say("which_help"))] = None,
    ask: Ask = False,
    data_dir: DataDir = DEFAULT_DATA_DIR,
) -> None:
    def reset(session: Session, chosen: str) -> Master:
        master = chosen_master(session, login)
        set_password(master, chosen)
        return master

    _give_password(data_dir, ask, "reset", reset)


@app.command("list", help=say("list_help"))
def list_masters(data_dir: DataDir = DEFAULT_DATA_DIR) -> None:
    with opened(data_dir) as world, world.db.read() as session:
        masters = session.scalars(select(Master).order_by(Master.id)).all()
        for master in masters:
            typer.echo(say("line", master=master, games=len(games_of(session, master))))
        if not masters:
            typer.echo(say("nobody"), err=True)  # So that a script can tell an empty list.


def chosen_master(session: Session, login: str | None) -> Master:
    """He need not be named while he is the only one."""
    if login:
        return find_master(session, login)
    masters = session.scalars(select(Master).order_by(Master.id)).all()
    if len(masters) != 1:
        fail(say("which", logins=[master.login for master in masters]) if masters else say("nobody"))
    return masters[0]


def _give_password(data_dir: Path, ask: bool, report: str, store: Callable[[Session, str], Master]) -> None:
    """One that he typed is never printed."""
    chosen = typed_password(say("prompt"), twice=True) if ask else new_password()
    with opened(data_dir) as world:
        with world.db.write() as session:
            login = store(session, chosen).login
        typer.echo(say(report, login=login, password=None if ask else chosen))


def typed_password(prompt: str, *, twice: bool = False, if_empty: str = "") -> str:
    """From the keyboard or from a pipe. An argument would stay in the shell's history."""
    if not sys.stdin.isatty():
        return sys.stdin.readline().rstrip("\r\n") or fail(if_empty or say("no_password"))
    typed: str = typer.prompt(prompt, hide_input=True)
    if twice and typed != typer.prompt(say("prompt_again"), hide_input=True):
        fail(say("passwords_differ"))
    return typed
