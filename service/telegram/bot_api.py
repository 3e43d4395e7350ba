"""Calls to Telegram's Bot API, and what each kind of failure means for the queue."""

import json
import logging
import re
import time
from dataclasses import dataclass, field
from datetime import timedelta
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

import httpx

from service.private_channel import ChannelError, ChannelFault, Credentials
from service.texts.cleaning import one_line
from service.texts.render import phrase

# At lower levels the library logs each URL, and the token is part of it.
logging.getLogger("httpx").setLevel(logging.WARNING)

USUAL_API_URL = "https://api.telegram.org"
TOKEN = re.compile(r"(?<!\d)\d{1,20}:[\w-]{1,100}", re.ASCII)

_TIMEOUT = 20.0
_LARGEST_ANSWER = 16 * 1024 * 1024
_LONGEST_DETAIL = 200
_LONGEST_PAUSE = 24 * 3600
_NEVER_SENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError, httpx.PoolTimeout)


@dataclass(frozen=True, slots=True)
class Bot:
    token: str = field(repr=False)
    api_url: str = USUAL_API_URL
    proxy: str | None = field(default=None, repr=False)  # It may hold a password, so it is sealed too.

    @classmethod
    def of(cls, credentials: Credentials) -> "Bot":
        return cls(credentials.password or "", credentials.settings["api_url"], credentials.api_key or None)

    def credentials(self, username: str) -> Credentials:
        return Credentials(f"@{username}", {"api_url": self.api_url}, self.token, self.proxy)

    @property
    def id(self) -> str:
        return self.token.partition(":")[0]


def failure(
    fault: ChannelFault, code: str, retry_after: timedelta | None = None, **facts: Any
) -> ChannelError:
    return ChannelError(fault, phrase("telegram/faults", code, **facts), retry_after)


class BotApi:
    def __init__(self, bot: Bot, timeout: float = _TIMEOUT) -> None:
        self._bot = bot
        self._timeout = timeout
        self._client: httpx.Client | None = None

    def call(self, method: str, **parameters: Any) -> Any:
        """The method's result. Raises ChannelError, whose words never hold the token."""
        given = {name: value for name, value in parameters.items() if value is not None}
        sending = method == "sendMessage"
        client = self._connected()
        try:
            status, answer = self._exchange(client, method, given)
        except Exception as error:  # Besides httpx's own errors, a proxy's library raises others.
            self.close()
            if sending and isinstance(error, httpx.TransportError) and not isinstance(error, _NEVER_SENT):
                raise failure(ChannelFault.UNCLEAR, "unconfirmed") from None
            host = urlsplit(self._bot.api_url).hostname
            raise failure(
                ChannelFault.OUTAGE, "unreachable", host=host, proxy=bool(self._bot.proxy)
            ) from None
        if not isinstance(answer, dict) or "ok" not in answer:
            raise failure(ChannelFault.OUTAGE, "not_the_api", status=status)
        if not answer["ok"]:
            raise self._refusal(answer, sending=sending)
        return answer.get("result")

    def close(self) -> None:
        if self._client is not None:
            self._client.close()
        self._client = None

    def _exchange(self, client: httpx.Client, method: str, parameters: dict[str, Any]) -> tuple[int, Any]:
        url = f"{self._bot.api_url}/bot{self._bot.token}/{method}"
        patience = self._timeout + parameters.get("timeout", 0)
        give_up, body = time.monotonic() + 2 * patience, bytearray()
        with client.stream("POST", url, json=parameters, timeout=patience) as response:
            for chunk in response.iter_bytes():
                body += chunk
                if len(body) > _LARGEST_ANSWER or time.monotonic() > give_up:
                    raise httpx.ReadTimeout("the answer does not end")
        try:
            return response.status_code, json.loads(body)
        except ValueError:
            return response.status_code, None

    def _connected(self) -> httpx.Client:
        if self._client is None:
            local = _check_settings(self._bot)
            try:
                self._client = httpx.Client(proxy=self._bot.proxy, trust_env=not local)
            except (ValueError, httpx.InvalidURL):
                raise failure(ChannelFault.NEEDS_MASTER, "bad_proxy") from None
        return self._client

    def _refusal(self, answer: dict[str, Any], *, sending: bool) -> ChannelError:
        code = answer.get("error_code")
        detail = one_line(str(answer.get("description", "")).replace(self._bot.token, "***"))[
            :_LONGEST_DETAIL
        ]
        if code == 429:
            seconds = min(int((answer.get("parameters") or {}).get("retry_after", 5)), _LONGEST_PAUSE)
            return failure(ChannelFault.TOO_FAST, "too_fast", timedelta(seconds=seconds))
        if code in (401, 404):
            return failure(ChannelFault.NEEDS_MASTER, "token_refused")
        if code == 409:
            return failure(ChannelFault.NEEDS_MASTER, "webhook" if "webhook" in detail else "second_poller")
        if sending and (code == 403 or "chat not found" in detail):
            return failure(ChannelFault.CONTACT_CLOSED, "blocked")
        fault = ChannelFault.REFUSED if sending and code == 400 else ChannelFault.OUTAGE
        return failure(fault, "refused", detail=detail)


def _check_settings(bot: Bot) -> bool:
    """Refuses what would expose the token. Returns whether the API is on this machine."""
    if not TOKEN.fullmatch(bot.token):
        raise failure(ChannelFault.NEEDS_MASTER, "bad_token")
    try:
        url = httpx.URL(bot.api_url)
    except httpx.InvalidURL:
        raise failure(ChannelFault.NEEDS_MASTER, "bad_api_url") from None
    local = _is_loopback(url.host)
    protected = url.scheme == "https" or (url.scheme == "http" and local and not bot.proxy)
    if not (url.host and protected) or url.query or url.userinfo or url.fragment:
        raise failure(ChannelFault.NEEDS_MASTER, "bad_api_url")
    return local


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
