"""`nochnik game`: a game from its file to its start."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer
from sqlalchemy import select

from service.cli.data import DEFAULT_DATA_DIR, DataDir, ensure_master, opened
from service.cli.master import MasterLogin, chosen_master
from service.cli.output import fail, new_app
from service.gamefiles.chosen_rules import as_in_a_file
from service.gamefiles.export import game_file_text
from service.gamefiles.faults import BadInput
from service.gamefiles.game_file import read_game_file
from service.gamefiles.roster import entries_of, read_table
from service.gamefiles.similar_names import families
from service.gamefiles.text import LARGEST_WORKBOOK, read_file
from service.play.core.sources import routes_to
from service.play.core.transaction import GameTransaction, phase_title
from service.play.core.world import World
from service.play.delivery.envelope import personal_link
from service.play.outgoing.contacts import open_invitation
from service.play.setup.create import Plan, create_game
from service.play.setup.masters import games_of
from service.play.setup.start import send_cards, start_game
from service.rulebooks.ready import rules_for
from service.store.models import Channel, Game, GameStatus
from service.texts.narrator import Narrator
from service.texts.render import phrase


def say(code: str, /, **facts: Any) -> str:
    return phrase("cli/game", code, **facts)


app = new_app()
app.callback(help=say("about"))(lambda: None)

GameFile = Annotated[str, typer.Argument(help=say("file_help"))]
GameId = Annotated[int, typer.Argument(help=say("id_help"), min=0, max=2**31 - 1)]


@app.command(help=say("check_help"))
def check(file: GameFile) -> None:
    plan = _plan(file)
    rules = rules_for(plan.ruleset, plan.settings)
    narrator = Narrator(rules, plan.options.role_names)
    typer.echo(say("checked", plan=plan, say=narrator, usual=rules_for(as_in_a_file(rules), {})))
    typer.echo(say("roster", players=plan.players, say=narrator))
    _warn_of_names(plan)


@app.command(help=say("roster_help"))
def roster(
    file: Annotated[str, typer.Argument(help=say("roster_file_help"))],
    columns: Annotated[str | None, typer.Option(help=say("columns_help"))] = None,
) -> None:
    with _reading(file):
        table = read_table(_content(file), columns.split(",") if columns else None)
        if any(table.headings) or table.could_be_name:
            typer.echo(say("columns", table=table), err=True)
        typer.echo(say("roster", players=entries_of(table)))
        if table.left_out:
            typer.echo(say("left_out", rows=table.left_out), err=True)


@app.command(help=say("create_help"))
def create(
    file: GameFile,
    master: MasterLogin = None,
    start: Annotated[bool, typer.Option("--start", help=say("start_option"))] = False,
    data_dir: DataDir = DEFAULT_DATA_DIR,
) -> None:
    plan = _plan(file)
    with opened(data_dir) as world:
        ensure_master(world)
        with world.db.read() as session:
            master_id = chosen_master(session, master).id
        game_id = create_game(world, master_id, plan)
        _warn_of_names(plan)
        with world.look(game_id) as tx:
            typer.echo(say("created", tx=tx, starting=start))
        if start:
            _start(world, game_id)


@app.command("list", help=say("list_help"))
def list_games(
    master: Annotated[str | None, typer.Option(help=say("list_master_help"))] = None,
    data_dir: DataDir = DEFAULT_DATA_DIR,
) -> None:
    with opened(data_dir) as world, world.db.read() as session:
        everyones = select(Game).order_by(Game.id.desc())
        games = (
            games_of(session, chosen_master(session, master)) if master else session.scalars(everyones).all()
        )
        typer.echo(say("list", games=games, phase_title=phase_title))


@app.command(help=say("cards_help"))
def cards(game_id: GameId, data_dir: DataDir = DEFAULT_DATA_DIR) -> None:
    with opened(data_dir) as world:
        with world.change(_known(world, game_id)) as tx:
            send_cards(tx)
            report = [say("cards_sent", tx=tx), _delivery(tx)]
        typer.echo("\n".join(report))


@app.command(help=say("start_help"))
def start(game_id: GameId, data_dir: DataDir = DEFAULT_DATA_DIR) -> None:
    with opened(data_dir) as world:
        _start(world, _known(world, game_id))


@app.command(help=say("links_help"))
def links(
    game_id: GameId,
    telegram: Annotated[bool, typer.Option("--telegram", help=say("telegram_option"))] = False,
    data_dir: DataDir = DEFAULT_DATA_DIR,
) -> None:
    with opened(data_dir) as world, world.look(_known(world, game_id)) as tx:
        if tx.game.status == GameStatus.DRAFT:
            fail(say("no_links_yet", id=game_id))
        if telegram and not tx.game.master.account_on(Channel.TELEGRAM):
            fail(phrase("cli/telegram", "no_bot"))
        for seat in tx.game.seats:
            link = (open_invitation(seat) or say("already_joined")) if telegram else personal_link(tx, seat)
            typer.echo(f"{seat.name}\t{link}")


@app.command(help=say("export_help"))
def export(game_id: GameId, data_dir: DataDir = DEFAULT_DATA_DIR) -> None:
    with opened(data_dir) as world, world.db.read() as session:
        text = game_file_text(session.get_one(Game, _known(world, game_id)))
    typer.echo(
        text.encode(), nl=False
    )  # As bytes, so that the file is UTF-8 whatever the terminal's encoding.


def _start(world: World, game_id: int) -> None:
    with world.change(game_id) as tx:
        start_game(tx)
        report = [say("started", tx=tx, phase=phase_title(tx.phase)), _delivery(tx)]
    typer.echo("\n".join(report))


def _known(world: World, game_id: int) -> int:
    with world.db.read() as session:
        return game_id if session.get(Game, game_id) else fail(say("unknown_game", id=game_id))


def _delivery(tx: GameTransaction) -> str:
    unreached = [seat.name for seat in tx.game.seats if not routes_to(seat, tx.now)]
    return say("delivery", game=tx.game, unreached=unreached)


def _plan(file: str) -> Plan:
    def open_beside(name: str) -> bytes:
        return read_file(Path(file).parent / name)

    with _reading(file):
        return read_game_file(_content(file), open_beside, open_beside)


def _content(file: str) -> bytes:
    return sys.stdin.buffer.read(LARGEST_WORKBOOK + 1) if file == "-" else read_file(Path(file))


@contextmanager
def _reading(file: str) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        fail(say("bad_file", file=file, faults=str(error)))


def _warn_of_names(plan: Plan) -> None:
    aliases = {player.name: player.aliases for player in plan.players}
    for family in families(list(aliases), aliases):
        typer.echo(say("similar_names", family=family))
