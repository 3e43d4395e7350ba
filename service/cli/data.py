"""How a command gets at the stored data."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated

import typer
from sqlalchemy import select

from engine.rules import SetupError
from service.cli.output import fail
from service.play.core.errors import PlayError
from service.play.core.world import World
from service.play.setup.masters import FIRST_LOGIN, add_master, new_password
from service.private_channel import ChannelError
from service.store.models import Installation, Master
from service.texts.narrator import setup_error
from service.texts.render import phrase
from service.upkeep.storage_errors import storage_trouble
from service.wiring import open_world

DEFAULT_DATA_DIR = Path("nochnik-data")

DataDir = Annotated[
    Path, typer.Option("--data-dir", envvar="NOCHNIK_DATA_DIR", help=phrase("cli/data", "data_dir"))
]


@contextmanager
def explained(data_dir: Path) -> Iterator[None]:
    """Ends the command with a message, not a traceback, for every failure that its user can mend."""
    try:
        yield
    except PlayError as error:
        fail(str(error))
    except ChannelError as error:
        fail(error.why)
    except SetupError as error:
        fail(setup_error(error))
    except Exception as error:
        if trouble := storage_trouble(error, data_dir):
            fail(str(trouble))
        raise


@contextmanager
def opened(data_dir: Path) -> Iterator[World]:
    with explained(data_dir), closing(open_world(data_dir)) as world:
        yield world


def ensure_master(world: World) -> None:
    """On an empty installation: creates the first master, and prints how to log in."""
    with world.db.write() as session:
        session.scalars(select(Installation).with_for_update()).one()  # Two first starts take turns.
        if session.scalar(select(Master.id).limit(1)):
            return
        password = new_password()
        add_master(session, FIRST_LOGIN, password)
    typer.echo(phrase("cli/data", "first_master", login=FIRST_LOGIN, password=password))
