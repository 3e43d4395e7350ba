"""The PrivateChannel port for a member's account on an outside forum."""

import re
import time
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from html import escape
from textwrap import wrap
from typing import Any

from service.forums.board_markup import spell
from service.forums.client import web_address, without_session
from service.forums.dates import BoardZone, find_zone
from service.forums.faults import explain_for_messages
from service.forums.messages.fetching import fetch_messages
from service.forums.messages.folders import Folders
from service.forums.messages.mybb_folders import MybbFolders
from service.forums.messages.site_folders import SiteFolders
from service.forums.messages.stored_form import numbered_subject, numbers_in, open_stored
from service.forums.messages.xenforo_folders import XenForoFolders
from service.forums.ports import ForumError, ForumFault, Member, ThreadAddress
from service.forums.profile import profiles
from service.forums.session import ForumSession
from service.forums.thread import attempt_write, only_forum_errors
from service.forums.visit import Visit
from service.forums.xenforo_api import XenForoApi
from service.private_channel import Batch, ChannelError, ChannelFault, Credentials, Opened, Parcel

LONGEST_PART = 4500  # vBulletin takes 5,000 characters by default, the least of all.
_WHILE_FETCHING = dict.fromkeys(
    (ForumFault.UNREACHABLE, ForumFault.SERVER, ForumFault.FLOOD, ForumFault.UNCLEAR_WRITE),
    ChannelFault.OUTAGE,
)
_WHILE_SENDING = _WHILE_FETCHING | {
    ForumFault.FLOOD: ChannelFault.TOO_FAST,
    ForumFault.UNCLEAR_WRITE: ChannelFault.UNCLEAR,
    ForumFault.REFUSED: ChannelFault.DEFERRED,
    ForumFault.RECIPIENT_CLOSED: ChannelFault.CONTACT_CLOSED,
    ForumFault.RECIPIENT_FULL: ChannelFault.CONTACT_CLOSED,
}


@dataclass(frozen=True)
class InboxCheck:
    filled: float  # The share of the inbox's quota that is used.
    cannot_send: str | None  # Why, in words for the master.


def credentials_for(address: ThreadAddress, *, may_delete: bool = False) -> Credentials:
    """`address` is that of any page of the board, with its engine."""
    settings = {
        "url": address.url,
        "engine": address.engine,
        "timezone": address.timezone,
        "login": address.login,
        "may_delete": may_delete,
    }
    known_as = f"{address.login or ''} ({web_address(address.url).host})".strip()
    return Credentials(known_as, settings, address.password, address.api_key)


def address_of(credentials: Credentials) -> ThreadAddress:
    settings = credentials.settings
    url, engine, zone, login = (settings[name] for name in ("url", "engine", "timezone", "login"))
    return ThreadAddress(url, engine, zone, login, credentials.password, credentials.api_key)


class ForumMessages:
    def __init__(self, credentials: Credentials) -> None:
        self._address = address_of(credentials)
        self._may_delete = bool(credentials.settings.get("may_delete"))
        self._profile = profiles()[self._address.engine or ""]
        self._connection: tuple[Visit, Folders] | None = None

    def fetch(self, cursor: dict[str, Any], since: datetime, senders: Collection[str]) -> Batch:
        with self._turn(_WHILE_FETCHING) as (_, folders):
            arrivals, cursor, inbox = fetch_messages(
                folders, cursor, since, senders, may_delete=self._may_delete
            )
        outage = explain_for_messages(ForumError(ForumFault.INBOX_FULL)) if inbox.is_full else ""
        return Batch(tuple(arrivals), cursor, outage=outage)

    def wait(self, seconds: float) -> bool:
        """A board cannot tell us of news."""
        time.sleep(seconds)
        return False

    def open(self, raw: bytes, ours: Sequence[str] = ()) -> Opened:
        return open_stored(raw)

    def send(self, parcel: Parcel) -> tuple[str, ...]:
        texts = _parts(parcel.text)
        numbers = tuple(f"{(int(parcel.token, 16) + part) % 10**10:010}" for part in range(len(texts)))
        with self._turn(_WHILE_SENDING) as (visit, folders):
            visit.require_pause_over()
            # The flood limit may have cut a long letter short between two of its parts.
            sent = _sent_numbers(folders) if parcel.tried_since or len(texts) > 1 else set()
            for number, text in zip(numbers, texts, strict=True):
                if number not in sent:
                    self._send_once(visit, folders, parcel, number, text)
        return numbers

    def check(self) -> InboxCheck:
        """For the master who has just typed the password. Raises ChannelError if the inbox cannot be read."""
        with self._turn(_WHILE_FETCHING) as (visit, folders):
            visit.allow_another_login()
            filled = folders.inbox(lambda row: True).filled
            try:
                folders.require_writable()
            except ForumError as error:
                return InboxCheck(filled, explain_for_messages(error))
        return InboxCheck(filled, None)

    def find_member(self, name: str) -> Member | None:
        with self._turn(_WHILE_FETCHING) as (_, folders):
            return folders.find_member(name)

    def profile_address(self, member_id: str) -> str:
        with self._turn(_WHILE_FETCHING) as (_, folders):
            return folders.profile_address(member_id)

    def close(self) -> None:
        if self._connection:
            # It is reopened when the master types the password anew, and that deserves a new try.
            self._connection[0].allow_another_login()
            self._connection[0].leave()
            self._connection = None

    def _send_once(self, visit: Visit, folders: Folders, parcel: Parcel, number: str, text: str) -> None:
        """It counts as sent only when it is found among the sent ones, whatever the board answered."""
        visit.require_pause_over()
        subject, body = (
            numbered_subject(parcel.subject, number),
            spell(_as_html(text, parcel.links), self._profile.dialect),
        )
        with only_forum_errors(ForumFault.UNCLEAR_WRITE):
            refusal = attempt_write(visit, lambda: folders.send(parcel.to, subject, body))
            if refusal and refusal.fault == ForumFault.FLOOD:
                raise refusal
            try:
                arrived = number in _sent_numbers(folders)
            except ForumError as error:
                raise ForumError(ForumFault.UNCLEAR_WRITE, error.detail, error.retry_after) from None
        if not arrived:
            raise refusal or ForumError(ForumFault.UNCLEAR_WRITE)

    @contextmanager
    def _turn(self, faults: dict[ForumFault, ChannelFault]) -> Iterator[tuple[Visit, Folders]]:
        try:
            with only_forum_errors():
                self._connection = self._connection or self._connect()
                with self._connection[0].turn:
                    yield self._connection
        except ForumError as error:
            fault = faults.get(error.fault, ChannelFault.NEEDS_MASTER)
            raise ChannelError(fault, explain_for_messages(error), error.retry_after) from None

    def _connect(self) -> tuple[Visit, Folders]:
        address, profile, zone = self._address, self._profile, find_zone(self._address.timezone)
        if zone is None or not profile.has_messages:
            raise ForumError(ForumFault.LAYOUT)
        visit, url = Visit.join(address), without_session(address.url.strip())
        if profile.api == "xenforo" and address.api_key:
            return visit, XenForoFolders(XenForoApi(visit, address))
        session = ForumSession(visit, profile, address, BoardZone(zone))
        return visit, SiteFolders(session, profile.messages, url) if profile.messages else MybbFolders(
            session, url
        )


def _sent_numbers(folders: Folders) -> set[str]:
    return {number for subject in folders.sent_subjects() for number in numbers_in(subject)}


def _parts(text: str) -> list[str]:
    return wrap(text, LONGEST_PART, replace_whitespace=False, break_on_hyphens=False) or [text]


def _as_html(text: str, links: Sequence[str]) -> str:
    pieces = ((word, escape(word)) for word in re.split(r"(\s+)", text))
    html = "".join(f'<a href="{safe}">{safe}</a>' if word in links else safe for word, safe in pieces)
    return "".join(f"<p>{paragraph}</p>" for paragraph in html.split("\n\n")).replace("\n", "<br>")
