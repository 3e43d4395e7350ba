"""The master's mailbox. Settings are stored only once they have been seen to work."""

from dataclasses import replace
from typing import get_args

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from service.mail.check import check_account, explain
from service.mail.ports import MailAccount, Security, Server
from service.mail.providers import PROVIDERS, provider_at, provider_for
from service.play.core.errors import PlayError
from service.play.outgoing.alarms import open_alarms
from service.play.setup.accounts import disconnect_account
from service.play.setup.addresses import clean_address
from service.play.setup.mailbox import connect_mailbox
from service.store.models import Master
from service.web.console.act_preview import shown_first_in_all
from service.web.context import Attempt, current_master, current_world, show_refusal
from service.web.setup.words import done, refuse, typed

pages = Blueprint("mailbox", __name__, url_prefix="/mailbox")

OWN_SERVERS = "own"


@pages.get("")
def show() -> str:
    with current_world().db.read() as db:
        master = db.get_one(Master, current_master().id)
        return render_template(
            "web/setup/mailbox.html",
            mailbox=master.mailbox,
            providers=PROVIDERS,
            chosen=_preset_of(_stored_account()),
            alarms=open_alarms(db, master),
        )


@pages.post("")
def connect() -> ResponseReturnValue:
    with Attempt():
        account, limit = _typed_account(), typed("daily_limit")
        if limit and not _number(limit):
            refuse("bad_daily_limit")
        elif account and _works(account):
            provider = provider_at(account.smtp)
            usual = provider.daily_limit if provider else None
            connect_mailbox(
                current_world(), current_master().id, account, _number(limit) or usual, shown_first_in_all
            )
            done("mailbox_connected", address=account.address)
            return redirect("/mailbox")
    return show(), 422


@pages.post("/check")
def check() -> ResponseReturnValue:
    account = _stored_account()
    if account and not _works(account):
        return show(), 422
    if account:
        done("mailbox_works")
    return redirect("/mailbox")


@pages.post("/disconnect")
def disconnect() -> ResponseReturnValue:
    world = current_world()
    with world.db.read() as db:
        mailbox = db.get_one(Master, current_master().id).mailbox
    if mailbox:
        disconnect_account(world, mailbox.id, shown_first_in_all)
        done("mailbox_disconnected")
    return redirect("/mailbox")


def _works(account: MailAccount) -> bool:
    explanations = dict.fromkeys(explain(error, account) for error in check_account(account))
    for explanation in explanations:
        show_refusal(explanation)
    return not explanations


def _stored_account() -> MailAccount | None:
    world = current_world()
    with world.db.read() as db:
        mailbox = db.get_one(Master, current_master().id).mailbox
        return world.connections.account(mailbox) if mailbox else None


def _preset_of(account: MailAccount | None) -> str:
    """The choice on the form that gives this account's servers. Empty: by its address."""
    if account is None:
        return ""
    for provider in PROVIDERS:
        if (provider.imap, provider.smtp, account.address) == (account.imap, account.smtp, account.login):
            return "" if provider is provider_for(account.address) else provider.key
    return OWN_SERVERS


def _typed_account() -> MailAccount | None:
    """None if something is missing; the page says what."""
    address, stored = clean_address(typed("address")), _stored_account()
    if address is None:
        raise PlayError("bad_email", email="")
    account = _at_own_servers(address, stored) if typed("provider") == OWN_SERVERS else _at_provider(address)
    if account is None or account.password:
        return account
    # Otherwise whoever found the console open could have the stored password sent to a server of his own.
    if stored and (stored.imap, stored.smtp, stored.ca_file) == (account.imap, account.smtp, account.ca_file):
        return replace(account, password=stored.password)
    refuse("password_needed", moved=bool(stored))
    return None


def _at_provider(address: str) -> MailAccount | None:
    provider = next((each for each in PROVIDERS if each.key == typed("provider")), provider_for(address))
    if provider is None:
        refuse("unknown_provider", domain=address.rpartition("@")[2])
        return None
    return MailAccount(address, address, typed("password"), provider.imap, provider.smtp)


def _at_own_servers(address: str, stored: MailAccount | None) -> MailAccount | None:
    imap, smtp = _server("imap"), _server("smtp")
    if not (imap and smtp):
        return None
    # A path on the server's disk is the admin's business.
    ca_file = typed("ca_file") if current_master().admin else stored and stored.ca_file
    password = request.form.get("password", "")
    return MailAccount(address, typed("login") or address, password, imap, smtp, ca_file or None)


def _server(protocol: str) -> Server | None:
    host, port = typed(f"{protocol}_host").lower(), _number(typed(f"{protocol}_port"))
    securities: tuple[Security, ...] = get_args(Security)
    security = next((each for each in securities if each == typed(f"{protocol}_security")), None)
    if host and port and security:
        return Server(host, port, security)
    refuse("server_needed", protocol=protocol)
    return None


def _number(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) < 7 else None
