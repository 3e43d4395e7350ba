"""The way in to outside forums: find the engine, and join the parts that it needs."""

from contextlib import closing
from datetime import UTC, datetime

from service.forums import dom
from service.forums.client import Client, Reply, web_address, without_session
from service.forums.dates import BoardZone, find_zone
from service.forums.decoding import decode_file
from service.forums.mybb_api import MybbThread
from service.forums.page import read_page
from service.forums.ports import Forum, ForumError, ForumFault, ForumPost, ThreadAddress
from service.forums.profile import Profile, profiles
from service.forums.refusals import diagnose, diagnose_foreign
from service.forums.session import Visitor
from service.forums.site import SiteThread
from service.forums.thread import Connection, OutsideThread, only_forum_errors
from service.forums.xenforo_api import KEY_HEADER, XenForoThread, is_xenforo_address

ENGINES: dict[str, str] = {key: profile.title for key, profile in profiles().items()}


def open_forum(address: ThreadAddress, *, insist_on_zone: bool = False) -> Forum:
    """Nothing is fetched, or checked, until the forum is used."""
    return OutsideThread(address, lambda: _connect(address, insist_on_zone))


def detect(address: ThreadAddress) -> str:
    """The key of the board's engine. Any of its pages will do, a login form too."""
    with only_forum_errors(), closing(Client(address.url)) as client:
        if address.api_key and is_xenforo_address(address.url):
            return "xenforo"  # Its pages may be behind a shield that the API is not.
        return _engine_of(client.get(without_session(address.url)), address.url)


def check_login(address: ThreadAddress) -> None:
    """Reading falls back to a guest's view, so only this tells of a wrong password. Raises ForumError."""
    with only_forum_errors():
        url, profile = str(web_address(address.url)), _profile(address.engine or detect(address))
        if profile.api == "xenforo" and address.api_key:
            return  # The login is not used.
        with closing(Visitor(Client(url), profile, address, BoardZone(UTC))) as visitor:
            visitor.thread(without_session(url), as_member=True)


def read_saved_page(
    content: bytes, saved_at: datetime, zone: BoardZone, engine: str | None = None
) -> tuple[ForumPost, ...]:
    with only_forum_errors():
        text, encoding = decode_file(content)
        reply = Reply("", text, encoding, saved_at.astimezone(UTC))
        page = read_page(reply, _profile(engine or _engine_of(reply)), zone)
        if not page.is_thread:
            raise diagnose(page)
        return page.posts


def _engine_of(reply: Reply, asked_for: str = "") -> str:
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


def _connect(address: ThreadAddress, insist_on_zone: bool) -> Connection:
    url = str(web_address(address.url))
    zone = find_zone(address.timezone)
    if zone is None:
        raise ForumError(ForumFault.LAYOUT, address.timezone)
    profile = _profile(address.engine or detect(address))
    if profile.api == "xenforo" and (key := (address.api_key or "").strip()):
        if not (key.isascii() and key.isprintable()):
            raise ForumError(ForumFault.PASSWORD)
        client = Client(url, {KEY_HEADER: key})
        api = XenForoThread(client, url)
        return Connection(profile, api, api, client.close)
    visitor = Visitor(Client(url), profile, address, BoardZone(zone, insist_on_zone))
    site = SiteThread(visitor, url)
    leaves = MybbThread(visitor, site, url) if profile.api == "mybb" else site
    return Connection(profile, leaves, site, visitor.close)
