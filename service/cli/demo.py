"""`nochnik demo`: a game with scripted players, to host by hand or to watch."""

import logging
import os
import secrets
import shlex
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, time
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

import typer

from engine.rules import AnyRules
from service.cli.data import explained
from service.cli.output import fail, new_app
from service.demo.clock import MovableClock
from service.demo.script import Script, script_for
from service.gamefiles.faults import BadInput
from service.gamefiles.rulebook_file import read_rulebook_file
from service.gamefiles.text import read_file
from service.play.setup.masters import FIRST_LOGIN
from service.rulebooks.ready import READY, RULESETS
from service.rulebooks.review import fitting_tables
from service.texts.render import phrase
from service.wiring import DEFAULT_PORT, utc_now

HOST = "127.0.0.1"
EXTRA = ("aiosmtpd", "pymap", "trustme")
MORNING = time(5, tzinfo=UTC)  # Whenever it is started, the first day is a whole one and ends today.
LARGEST_SEED = 2**62


def say(code: str, /, **facts: Any) -> str:
    return phrase("cli/demo", code, **facts)


app = new_app()


@app.command(help=say("about"))
def demo(
    auto: Annotated[bool, typer.Option("--auto", help=say("auto"))] = False,
    rules: Annotated[str, typer.Option(help=say("rules", known=READY))] = "century",
    seed: Annotated[int | None, typer.Option(help=say("seed"))] = None,
    transcript: Annotated[Path | None, typer.Option(help=say("transcript"))] = None,
    port: Annotated[int | None, typer.Option(min=0, max=65535, help=say("port", usual=DEFAULT_PORT))] = None,
    data_dir: Annotated[Path | None, typer.Option(help=say("data_dir"))] = None,
) -> None:
    if missing := [name for name in EXTRA if find_spec(name) is None]:
        fail(say("no_extra", missing=missing))
    script = script_for(_rules(rules))
    seed = secrets.randbelow(10_000) if seed is None else seed
    if abs(seed) > LARGEST_SEED:
        fail(say("seed_too_large"))
    with _cleaning_up_on_sigterm(), _own_folder(data_dir) as folder, explained(folder):
        # The demo's modules need the extra, and `nochnik --help` must work without it.
        from service.demo.demo_game import DemoError

        begins = say("begins", title=script.title, rules=shlex.quote(rules), seed=seed)
        try:
            if auto:
                _watch(folder, script, seed, begins, transcript)
            else:
                _host(folder, script, seed, begins, transcript, _usual_port() if port is None else port)
        except DemoError as error:
            fail(str(error))


def _rules(given: str) -> AnyRules:
    """A ready-made game's key, a rulebook written in braces, or the path of one."""
    if (key := given.strip().lower()) in RULESETS:
        return RULESETS[key]
    inline = given.lstrip().startswith("{")
    if not inline and not os.path.lexists(given):
        fail(say("unknown_rules", given=given, known=READY))
    try:
        rules = read_rulebook_file(given if inline else read_file(Path(given)))
    except BadInput as error:
        fail(say("bad_rules", faults=str(error)))
    if not fitting_tables(rules):
        fail(say("no_table"))
    return rules


def _watch(folder: Path, script: Script, seed: int, begins: str, transcript: Path | None) -> None:
    from service.demo.auto import START, play_to_the_end
    from service.demo.demo_game import dealt_demo
    from service.demo.transcript import transcribed

    with dealt_demo(folder, script, seed, MovableClock(START)) as game, transcribed(game, transcript):
        typer.echo(begins)
        winner = play_to_the_end(game, typer.echo)
    typer.echo(f"winner: {winner}")


def _host(folder: Path, script: Script, seed: int, begins: str, transcript: Path | None, port: int) -> None:
    from service.demo.demo_game import dealt_demo
    from service.demo.live import LiveDemo
    from service.demo.pages import demo_app
    from service.demo.transcript import transcribed
    from service.running import run_service

    clock = MovableClock(datetime.combine(utc_now().date(), MORNING), running=True)
    with dealt_demo(folder, script, seed, clock) as game, transcribed(game, transcript):
        live = LiveDemo(game)
        console, entrance = demo_app(live)

        def greet(url: str) -> None:
            logging.getLogger().setLevel(logging.WARNING)  # Or the password would scroll away.
            typer.echo(begins)
            live.begin()
            typer.echo(say("ready", url=url, login=FIRST_LOGIN, password=game.password))
            _open_browser(url + entrance)

        with live.players_moving():
            run_service(game.world, console, HOST, port, greet)


@contextmanager
def _own_folder(asked: Path | None) -> Iterator[Path]:
    """Never one with anything in it: that may be a real installation, and the demo moves the clock."""
    if asked is None:
        with TemporaryDirectory(prefix="nochnik-demo-") as folder:
            yield Path(folder)
        return
    with explained(asked):
        asked.mkdir(mode=0o700, parents=True, exist_ok=True)
        if any(asked.iterdir()):
            fail(say("folder_in_use", folder=asked))
    yield asked


@contextmanager
def _cleaning_up_on_sigterm() -> Iterator[None]:
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


def _usual_port() -> int:
    """Or any, if a real console is running there."""
    with suppress(OSError), socket.create_server((HOST, DEFAULT_PORT)):
        return DEFAULT_PORT
    return 0


def _open_browser(url: str) -> None:
    # With no screen, Python would start a text browser in our own terminal.
    if sys.platform in ("darwin", "win32") or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
        # Some browsers return only when they are closed.
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
