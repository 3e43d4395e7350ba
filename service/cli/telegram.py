"""`nochnik telegram`: connects a master's bot, once it has been seen to work."""

from typing import Annotated, Any

import typer

from service.cli.data import DEFAULT_DATA_DIR, DataDir, ensure_master, opened
from service.cli.master import MasterLogin, chosen_master, typed_password
from service.cli.output import fail, new_app
from service.play.setup.bot import connect_bot, stored_bot
from service.telegram.check import check_bot, typed_bot
from service.texts.render import phrase


def say(code: str, /, **facts: Any) -> str:
    return phrase("cli/telegram", code, **facts)


app = new_app()
app.callback(help=say("about"))(lambda: None)


@app.command("set", help=say("set_help"))
def set_bot(
    api_url: Annotated[str, typer.Option(help=say("api_url_help"))] = "",
    proxy: Annotated[str, typer.Option(help=say("proxy_help"))] = "",
    master: MasterLogin = None,
    data_dir: DataDir = DEFAULT_DATA_DIR,
) -> None:
    with opened(data_dir) as world:
        ensure_master(world)
        with world.db.read() as session:
            master_id = chosen_master(session, master).id
        token = typed_password(say("prompt"), if_empty=say("no_token"))
        name, link = connect_bot(world, master_id, typed_bot(token, api_url, proxy))
    typer.echo(say("connected", name=name, link=link))


@app.command(help=say("check_help"))
def check(master: MasterLogin = None, data_dir: DataDir = DEFAULT_DATA_DIR) -> None:
    with opened(data_dir) as world:
        with world.db.read() as session:
            master_id = chosen_master(session, master).id
        bot = stored_bot(world, master_id) or fail(say("no_bot"))
        typer.echo(say("works", name=check_bot(bot).address))
