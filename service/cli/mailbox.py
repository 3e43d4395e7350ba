"""`nochnik mailbox`: connects a master's mailbox, once its settings have been seen to work."""

import re
from pathlib import Path
from typing import Annotated, Any, cast

import typer

from service.cli.data import DEFAULT_DATA_DIR, DataDir, ensure_master, opened
from service.cli.master import MasterLogin, chosen_master, typed_password
from service.cli.output import fail, new_app
from service.mail.check import check_account, explain
from service.mail.ports import MailAccount, Security, Server
from service.mail.providers import provider_at, provider_for
from service.play.setup.addresses import clean_address
from service.play.setup.mailbox import connect_mailbox
from service.texts.render import phrase

SERVER = re.compile(r"(?:(tls|starttls|plain)://)?(?:\[([\da-f:]+)\]|([^\s:/]+))(?::(\d{1,5}))?")
USUAL_PORTS = {
    "imap": {"tls": 993, "starttls": 143, "plain": 143},
    "smtp": {"tls": 465, "starttls": 587, "plain": 25},
}


def say(code: str, /, **facts: Any) -> str:
    return phrase("cli/mailbox", code, **facts)


app = new_app()
app.callback(help=say("about"))(lambda: None)


@app.command("set", help=say("set_help"))
def set_mailbox(
    address: Annotated[str, typer.Argument(help=say("address_help"))],
    imap: Annotated[str | None, typer.Option(help=say("imap_help"))] = None,
    smtp: Annotated[str | None, typer.Option(help=say("smtp_help"))] = None,
    login: Annotated[str | None, typer.Option(help=say("login_help"))] = None,
    ca_file: Annotated[Path | None, typer.Option(help=say("ca_file_help"))] = None,
    daily_limit: Annotated[int | None, typer.Option(help=say("daily_limit_help"), min=1, max=10**6)] = None,
    master: MasterLogin = None,
    data_dir: DataDir = DEFAULT_DATA_DIR,
) -> None:
    with opened(data_dir) as world:
        address = clean_address(address) or fail(say("no_address"))
        preset = provider_for(address)
        incoming = _server("imap", imap) if imap else preset and preset.imap
        outgoing = _server("smtp", smtp) if smtp else preset and preset.smtp
        if not (incoming and outgoing):
            fail(say("servers_needed", domain=address.rpartition("@")[2]))
        ensure_master(world)
        with world.db.read() as session:
            master_id = chosen_master(session, master).id
        password = typed_password(say("prompt", address=address))
        # The worker may be started from another folder.
        authority = str(ca_file.resolve()) if ca_file else None
        account = MailAccount(address, login or address, password, incoming, outgoing, authority)
        if faults := _faults(account):
            fail(say("not_connected", faults=faults))
        provider = provider_at(outgoing)
        connect_mailbox(
            world, master_id, account, daily_limit or (provider.daily_limit if provider else None)
        )
        typer.echo(say("connected", address=address))


@app.command(help=say("check_help"))
def check(master: MasterLogin = None, data_dir: DataDir = DEFAULT_DATA_DIR) -> None:
    with opened(data_dir) as world, world.db.read() as session:
        mailbox = chosen_master(session, master).mailbox or fail(say("no_mailbox"))
        account = world.connections.account(mailbox)
    if faults := _faults(account):
        fail("\n".join(faults))
    typer.echo(say("works", address=account.address))


def _faults(account: MailAccount) -> list[str]:
    return list(dict.fromkeys(explain(error, account) for error in check_account(account)))


def _server(protocol: str, written: str) -> Server:
    """The port follows from the protection, or the protection from the port."""
    found = SERVER.fullmatch(written.strip().lower()) or fail(say("bad_server", written=written))
    port = int(found[4]) if found[4] else None
    security = found[1] or ("starttls" if port in (25, 143, 587) else "tls")
    return Server(found[2] or found[3], port or USUAL_PORTS[protocol][security], cast(Security, security))
