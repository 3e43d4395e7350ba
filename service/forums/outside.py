"""The way in to outside forums: find the engine, and join the parts that it needs."""

import re
from contextlib import closing
from datetime import UTC, datetime
from email import message_from_bytes

from parsers.markup.charsets import decode
from service.forums import dom
from service.forums.client import HttpClient, HttpReply, web_address, without_session
from service.forums.dates import BoardZone, find_zone
from service.forums.mybb_api import MybbThread
from service.forums.page import read_page
from service.forums.ports import ForumError, ForumFault, ForumPost, ThreadAddress
from service.forums.profile import Profile, profiles
from service.forums.refusals import diagnose, diagnose_foreign
from service.forums.session import ForumSession
from service.forums.site_thread import SiteThread
from service.forums.thread import OutsideThread, ThreadAccess, only_forum_errors
from service.forums.visit import Visit
from service.forums.xenforo_api import XenForoApi
from service.forums.xenforo_thread import XenForoThread, is_xenforo_address

ENGINES: dict[str, str] = {key: profile.title for key, profile in profiles().items()}
# An editor that saves the page in another encoding leaves this as it was.
_CHARSET_LABEL = re.compile(rb"<meta[^<>]{0,200}charset", re.IGNORECASE)


def open_forum(address: ThreadAddress, *, insist_on_zone: bool = False) -> OutsideThread:
    """Nothing is fetched, or checked, until the forum is used."""
    return OutsideThread(address, lambda: _connect(address, insist_on_zone))


def detect(address: ThreadAddress) -> str:
    """The key of the board's engine. Any of its pages will do, a login form too."""
    with only_forum_errors(), closing(HttpClient(address.url)) as client:
        if address.api_key and is_xenforo_address(address.url):
            return "xenforo"  # Its pages may be behind a shield that the API is not.
        return _engine_of(client.get(without_session(address.url)), address.url)


def check_login(address: ThreadAddress) -> None:
    """Reading falls back to a guest's view, so only this tells of a wrong password. Raises ForumError."""
    with only_forum_errors():
        url, profile = str(web_address(address.url)), _profile(address.engine or detect(address))
        visit = Visit.join(address)
        try:
            with visit.turn:
                visit.allow_another_login()
                if profile.api == "xenforo" and address.api_key:
                    XenForoApi(visit, address).require_member()
                else:
                    session = ForumSession(visit, profile, address, BoardZone(UTC))
                    session.thread(without_session(url), as_member=True)
        finally:
            visit.leave()


def read_saved_page(
    content: bytes, saved_at: datetime, zone: BoardZone, engine: str | None = None
) -> tuple[ForumPost, ...]:
    with only_forum_errors():
        text, encoding, garbled = decode(_CHARSET_LABEL.sub(b"<meta ", _unpacked(content)), file=True)
        if garbled:
            raise ForumError(ForumFault.GARBLED)
        reply = HttpReply("", text, encoding, saved_at.astimezone(UTC))
        page = read_page(reply, _profile(engine or _engine_of(reply)), zone)
        if not page.is_thread:
            raise diagnose(page)
        return page.posts


def _unpacked(content: bytes) -> bytes:
    """A browser may save a page with its pictures as one MHTML file."""
    parts = message_from_bytes(content).walk() if content.startswith((b"From:", b"MIME-Version:")) else ()
    pages = (part.get_payload(decode=True) for part in parts if part.get_content_type() == "text/html")
    return next((page for page in pages if isinstance(page, bytes)), content)


def _engine_of(reply: HttpReply, asked_for: str = "") -> str:
    root = dom.parse(reply.text)
    marked = [key for key, profile in profiles().items() if dom.first(root, profile.detect)]
    marked = marked or [
        key
        for key, profile in profiles().items()
        if profile.detect_address and profile.detect_address.search(asked_for)
    ]
    if not marked:
        raise diagnose_foreign(reply, ForumFault.UNKNOWN_ENGINE)
    # A theme ported from another engine keeps some of its marks.
    return max(marked, key=lambda key: len(dom.select(root, profiles()[key].post.each)))


def _profile(engine: str) -> Profile:
    if engine not in profiles():
        raise ForumError(ForumFault.UNKNOWN_ENGINE)
    return profiles()[engine]


def _connect(address: ThreadAddress, insist_on_zone: bool) -> ThreadAccess:
    url = str(web_address(address.url))
    zone = find_zone(address.timezone)
    if zone is None:
        raise ForumError(ForumFault.LAYOUT, address.timezone)
    profile = _profile(address.engine or detect(address))
    visit = Visit.join(address)
    if profile.api == "xenforo" and address.api_key:
        thread = XenForoThread(XenForoApi(visit, address), url)
        return ThreadAccess(profile, thread, thread, visit)
    session = ForumSession(visit, profile, address, BoardZone(zone, insist_on_zone))
    site = SiteThread(session, url)
    pages = MybbThread(session, site, url) if profile.api == "mybb" else site
    return ThreadAccess(profile, pages, site, visit)
