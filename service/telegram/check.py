"""Tries a bot's settings. It never asks for updates, which would cut off the worker that is polling."""

from contextlib import closing, suppress

from service.private_channel import ChannelError, ChannelFault, Credentials
from service.telegram.bot_api import TOKEN, USUAL_API_URL, Bot, BotApi, failure
from service.telegram.reading import ROOM_COMMAND
from service.texts.cleaning import one_line
from service.texts.render import render

_TIMEOUT = 10.0


def typed_bot(token: str, api_url: str = "", proxy: str = "") -> Bot:
    """The token may be pasted together with the rest of BotFather's message."""
    found = max(TOKEN.findall(one_line(token)), key=len, default="")
    return Bot(found, api_url.strip().rstrip("/") or USUAL_API_URL, proxy.strip() or None)


def check_bot(bot: Bot) -> Credentials:
    """What to store, if the bot can be used. Raises ChannelError."""
    with closing(BotApi(bot, _TIMEOUT)) as api:
        me, webhook = api.call("getMe"), None
        if not isinstance(me, dict) or "username" not in me:
            raise failure(ChannelFault.OUTAGE, "not_the_api", status=200)
        with suppress(ChannelError):  # A relay may pass only the commonest methods.
            webhook = api.call("getWebhookInfo")["url"]
    if webhook:
        raise failure(ChannelFault.NEEDS_MASTER, "webhook")
    return bot.credentials(me["username"])


def set_menu(bot: Bot) -> None:
    """The menu only saves typing, so the bot is of use without it."""
    command = {"command": ROOM_COMMAND, "description": render("telegram/room_command.j2")}
    with closing(BotApi(bot, _TIMEOUT)) as api, suppress(ChannelError):
        api.call("setMyCommands", commands=[command])


def invitation_link(bot_name: str, secret: str) -> str:
    return f"https://t.me/{bot_name.removeprefix('@')}?start={secret}"
