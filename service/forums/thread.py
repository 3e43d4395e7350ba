"""The Forum port for a thread on an outside board, whichever way its posts are fetched and sent."""

import logging
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Protocol

from service.forums import dom
from service.forums.board_markup import spell
from service.forums.ports import FetchedPosts, ForumError, ForumFault, ForumPost, ThreadAddress
from service.forums.profile import Profile, profiles
from service.forums.thread_pages import ThreadPage, ThreadPages, latest_posts, walk_back
from service.forums.visit import Visit

log = logging.getLogger(__name__)


class PostWriter(Protocol):
    def require_writable(self) -> None:
        """Raises ForumError if no try could succeed."""

    def send(self, text: str) -> ForumError | None:
        """The board's refusal, if it gave one. Raises only if nothing was written, or UNCLEAR_WRITE."""


@dataclass(frozen=True, slots=True)
class ThreadAccess:
    profile: Profile
    pages: ThreadPages
    sender: PostWriter
    visit: Visit


@contextmanager
def only_forum_errors(fault: ForumFault = ForumFault.LAYOUT) -> Iterator[None]:
    """A board can send anything at all, and the caller must always get an error that it can explain."""
    try:
        yield
    except ForumError:
        raise
    except Exception as error:
        # Only the type: the message may quote a form, and so a password.
        log.warning("A board's answer could not be handled: %s", type(error).__name__)
        raise ForumError(fault) from error


def attempt_write(visit: Visit, write: Callable[[], ForumError | None]) -> ForumError | None:
    """The board's refusal, or an unclear end. Either way the caller must look whether it was written."""
    try:
        refusal = write()
    except ForumError as error:
        if error.fault != ForumFault.UNCLEAR_WRITE:
            raise
        refusal = error
    visit.note_write(refusal)
    return refusal


class OutsideThread:
    def __init__(self, address: ThreadAddress, connect: Callable[[], ThreadAccess]) -> None:
        self._address = address
        self._connect = connect
        self._connection: ThreadAccess | None = None
        self._bookmarks: tuple[str, ...] = ()

    def read_tail(self, cursor: dict[str, Any]) -> FetchedPosts:
        with self._turn():
            if cursor.get("url") != self._address.url:
                return self._fetch(None)  # A cursor left from another address would lead to its thread.
            self._bookmarks = self._bookmarks or tuple(cursor["bookmarks"])
            return self._fetch(_seen_up_to(cursor["last"]))

    def read_since(self, moment: datetime) -> FetchedPosts:
        # A post in the moment's own minute may be stamped with the start of that minute.
        start = moment.replace(second=0, microsecond=0)
        with self._turn():
            return self._fetch(lambda post: post.posted_at < start)

    def read_latest(self, most_pages: int) -> ThreadPage:
        with self._turn() as connection:
            return latest_posts(connection.pages, most_pages)

    def publish(self, html: str) -> ForumPost:
        with self._turn() as connection:
            connection.sender.require_writable()
            ending = _last_line(html)
            if not ending:
                raise ForumError(ForumFault.REFUSED)  # It could not be found again.
            text = spell(html, connection.profile.dialect)
            before = self._walk(None)
            with only_forum_errors(ForumFault.UNCLEAR_WRITE):
                refusal = attempt_write(connection.visit, lambda: connection.sender.send(text))
                return self._read_back(ending, before, refusal)

    def source(self, html: str) -> str:
        with only_forum_errors():
            profile = profiles().get(self._address.engine or "") or self._connected().profile
            return spell(html, profile.paste_dialect or profile.dialect)

    def close(self) -> None:
        if self._connection:
            # A thread is reopened when the master types the password anew, and that deserves a new try.
            self._connection.visit.allow_another_login()
            self._connection.visit.leave()
            self._connection = None

    @contextmanager
    def _turn(self) -> Iterator[ThreadAccess]:
        with only_forum_errors(), self._connected().visit.turn:
            yield self._connected()

    def _connected(self) -> ThreadAccess:
        if self._connection is None:
            self._connection = self._connect()
        return self._connection

    def _fetch(self, is_old: Callable[[ForumPost], bool] | None) -> FetchedPosts:
        end = self._walk(is_old)
        cursor = {"url": self._address.url, "bookmarks": list(end.bookmarks), "last": _last_post(end)}
        return FetchedPosts(end.posts, cursor)

    def _walk(self, is_old: Callable[[ForumPost], bool] | None) -> ThreadPage:
        end = walk_back(self._connected().pages, self._bookmarks, is_old)
        self._bookmarks = end.bookmarks
        return end

    def _read_back(self, ending: str, before: ThreadPage, refusal: ForumError | None) -> ForumPost:
        try:
            after = self._walk(_seen_up_to(_last_post(before)))
        except ForumError as error:
            # What passed for a refusal may have been this same trouble, met just after the write.
            if refusal and refusal.fault == ForumFault.AWAITS_APPROVAL:
                raise refusal from None
            raise ForumError(ForumFault.UNCLEAR_WRITE, error.detail, error.retry_after) from None
        known = {post.id: _letters(post.body).count(ending) for post in before.posts}
        last_known = max((index for index, post in enumerate(after.posts) if post.id in known), default=0)
        # A board may merge our post into our previous one, so the last known post is looked at too.
        for post in after.posts[last_known:]:
            if _letters(post.body).count(ending) > known.get(post.id, 0):
                return post
        if any(ending in _letters(body) for body in after.withheld if body not in before.withheld):
            raise ForumError(ForumFault.AWAITS_APPROVAL)
        raise refusal or ForumError(ForumFault.UNCLEAR_WRITE)


def _last_post(end: ThreadPage) -> dict[str, str] | None:
    return {"id": end.posts[-1].id, "posted_at": end.posts[-1].posted_at.isoformat()} if end.posts else None


def _seen_up_to(last: dict[str, str] | None) -> Callable[[ForumPost], bool]:
    if last is None:
        return lambda post: False
    # The time stands in for the post if that has been deleted.
    moment = datetime.fromisoformat(last["posted_at"])
    return lambda post: post.id == last["id"] or post.posted_at < moment


def _last_line(html: str) -> str:
    """Boards change smilies, links and rude words, so a post is known by the letters of its last line."""
    lines = map(_letters, re.split(r"<br\s*/?>|</p>", html))
    return next((line for line in reversed(list(lines)) if line), "")


def _letters(markup: str) -> str:
    text = re.sub(r"(?i)\[/?(?:b|url|plain)\b[^\[\]]*\]", "", dom.parse(markup).text())
    return "".join(filter(str.isalnum, text)).casefold()
