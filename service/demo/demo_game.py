"""An installation of its own, with local mail servers and a dealt game."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import event

from service.demo.clock import MovableClock
from service.demo.mail_log import MailLog
from service.demo.script import Script
from service.demo.servers import LocalMail
from service.play.core.world import World
from service.play.setup.create import Plan, Player, create_game
from service.play.setup.mailbox import connect_mailbox
from service.play.setup.masters import FIRST_LOGIN, add_master, new_password
from service.texts.render import phrase
from service.wiring import open_world

MASTER_EMAIL = "host@home.test"


class DemoError(Exception):
    """The demo cannot go on. Its text says why, in Russian."""

    def __init__(self, code: str, **facts: object) -> None:
        super().__init__(phrase("cli/demo", code, **facts))


@dataclass(frozen=True)
class DemoGame:
    world: World
    clock: MovableClock
    mail: LocalMail
    mail_log: MailLog
    script: Script
    seed: int
    game_id: int
    password: str  # The master's.


@contextmanager
def dealt_demo(folder: Path, script: Script, seed: int, clock: MovableClock) -> Iterator[DemoGame]:
    mail_log, password = MailLog(), new_password()
    # Named outright, or the environment could point the demo at a real installation's database.
    database_url = f"sqlite:///{folder.resolve() / 'nochnik.db'}"
    with (
        LocalMail(folder, clock, on_letter=mail_log.record) as mail,
        closing(open_world(folder, clock, database_url)) as world,
    ):
        _spare_the_disk(world)
        with world.db.write() as session:
            master_id = add_master(session, FIRST_LOGIN, password, MASTER_EMAIL).id
        connect_mailbox(world, master_id, mail.account)
        players = [Player(each.name.nom, each.email, note=each.note) for each in script.cast]
        game_id = create_game(
            world, master_id, Plan(script.title, script.ruleset, players, script.settings), seed
        )
        yield DemoGame(world, clock, mail, mail_log, script, seed, game_id, password)


def _spare_the_disk(world: World) -> None:
    """A demo need not outlive a power cut, and a slow disk would take most of its time."""
    event.listen(world.db.engine, "connect", lambda sqlite, _: sqlite.execute("PRAGMA synchronous = OFF"))
    world.db.engine.dispose()
