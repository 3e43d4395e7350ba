"""The master's Telegram bot. Settings are stored only once they have been seen to work."""

from dataclasses import replace
from urllib.parse import urlsplit

from flask import Blueprint, redirect, render_template
from flask.typing import ResponseReturnValue

from service.play.outgoing.alarms import account_topic, open_alarms
from service.play.outgoing.contacts import link_of
from service.play.setup.accounts import disconnect_account
from service.play.setup.bot import connect_bot, stop_alarms, stored_bot
from service.private_channel import ChannelError
from service.store.models import Channel, Master
from service.telegram.bot_api import USUAL_API_URL, Bot
from service.telegram.check import check_bot, typed_bot
from service.web.console.act_preview import shown_first_in_all
from service.web.context import Attempt, current_master, current_world, show_refusal
from service.web.setup.words import done, refuse, typed

pages = Blueprint("telegram", __name__, url_prefix="/telegram")


@pages.get("")
def show() -> str:
    bot = _stored()
    with current_world().db.read() as db:
        master = db.get_one(Master, current_master().id)
        account = master.account_on(Channel.TELEGRAM)
        chat = next((contact for contact in master.contacts if account and contact.is_on(account)), None)
        topics = (account_topic(account, "fetch"), account_topic(account, "send")) if account else ()
        return render_template(
            "web/setup/telegram.html",
            account=account,
            chat=chat,
            alarms_link=link_of(chat) if chat else None,
            alarms=[alarm for alarm in open_alarms(db, master) if alarm.topic in topics],
            api_url=bot.api_url if bot and bot.api_url != USUAL_API_URL else "",
            proxy_host=urlsplit(bot.proxy).hostname if bot and bot.proxy else None,
        )


@pages.post("")
def connect() -> ResponseReturnValue:
    try:
        with Attempt():
            if bot := _typed_bot():
                name, _ = connect_bot(current_world(), current_master().id, bot, shown_first_in_all)
                done("bot_connected", name=name)
                return redirect("/telegram")
    except ChannelError as error:
        show_refusal(error.why)
    return show(), 422


@pages.post("/check")
def check() -> ResponseReturnValue:
    try:
        if bot := _stored():
            done("bot_works", name=check_bot(bot).address)
    except ChannelError as error:
        show_refusal(error.why)
        return show(), 422
    return redirect("/telegram")


@pages.post("/alarms/stop")
def stop_my_alarms() -> ResponseReturnValue:
    stop_alarms(current_world(), current_master().id)
    return redirect("/telegram")


@pages.post("/disconnect")
def disconnect() -> ResponseReturnValue:
    with current_world().db.read() as db:
        account = db.get_one(Master, current_master().id).account_on(Channel.TELEGRAM)
    if account:
        disconnect_account(current_world(), account.id, shown_first_in_all)
        done("bot_disconnected")
    return redirect("/telegram")


def _stored() -> Bot | None:
    return stored_bot(current_world(), current_master().id)


def _typed_bot() -> Bot | None:
    """None if the token is missing; the page says why. Empty secret fields keep what is stored."""
    bot, stored = typed_bot(typed("token"), typed("api_url"), typed("proxy")), _stored()
    if stored and not bot.proxy and not typed("no_proxy"):
        bot = replace(bot, proxy=stored.proxy)
    if typed("token"):
        return bot
    # Otherwise whoever found the console open could have the stored token sent to a server of his own.
    if stored and stored.api_url == bot.api_url:
        return replace(bot, token=stored.token)
    refuse("token_needed", moved=bool(stored))
    return None
