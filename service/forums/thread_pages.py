"""Reading a thread from its end.

The walk goes backwards because a deletion moves posts to earlier pages: one who walks
backwards then meets a post twice, where one who walks forwards would miss it.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from service.forums.ports import ForumError, ForumFault, ForumPost

MAX_PAGES = 2000


@dataclass(frozen=True, slots=True)
class ThreadPage:
    """A page of a thread. Its places are addresses that only its `ThreadPages` understand."""

    posts: tuple[ForumPost, ...]
    earlier: str | None  # The page before this one.
    later: str | None = None  # The farthest page after this one that is known.
    bookmarks: tuple[str, ...] = ()  # Ways back to the end of the thread, the shortest first.
    withheld: tuple[str, ...] = ()
    home: str = ""  # An address of the thread that names no one post.


class ThreadPages(Protocol):
    def open(self, place: str | None) -> ThreadPage:
        """With no place, any page of the thread."""


def walk_back(
    pages: ThreadPages, bookmarks: Sequence[str], is_old: Callable[[ForumPost], bool] | None
) -> ThreadPage:
    """The thread's end, joined, from a page with an old post; with no test for that, the last page."""
    page = _last_page(pages, bookmarks)
    seen = [page]
    visited: set[str] = set()
    while page.earlier is not None and not _is_far_enough(page, is_old):
        page = _step(pages, page.earlier, visited)
        if page.posts and page.posts == seen[-1].posts and page.earlier is not None:
            raise ForumError(ForumFault.LAYOUT)  # The board ignores our page numbers.
        seen.append(page)
    return _joined(seen)


def latest_posts(pages: ThreadPages, most_pages: int) -> ThreadPage:
    """The thread's last pages, however old they are."""
    seen = [_last_page(pages, ())]
    visited: set[str] = set()
    while (earlier := seen[-1].earlier) and len(seen) < most_pages:
        seen.append(_step(pages, earlier, visited))
    return _joined(seen)


def _joined(last_first: list[ThreadPage]) -> ThreadPage:
    posts: dict[str, ForumPost] = {}
    for page in reversed(last_first):
        for post in page.posts:
            posts.setdefault(post.id, post)
    withheld = tuple(body for page in last_first for body in page.withheld)
    return replace(
        last_first[0], posts=tuple(posts.values()), earlier=last_first[-1].earlier, withheld=withheld
    )


def _is_far_enough(page: ThreadPage, is_old: Callable[[ForumPost], bool] | None) -> bool:
    if is_old is None:
        return bool(page.posts)
    # Many boards repeat the opening post at the top of every page, so the top one proves nothing.
    return any(map(is_old, page.posts[1:]))


def _last_page(pages: ThreadPages, bookmarks: Sequence[str]) -> ThreadPage:
    page = _any_page(pages, bookmarks)
    visited: set[str] = set()
    while page.later is not None:
        page = _step(pages, page.later, visited)
    return page


def _any_page(pages: ThreadPages, bookmarks: Sequence[str]) -> ThreadPage:
    for bookmark in bookmarks:
        try:
            return pages.open(bookmark)
        except ForumError as error:
            # Deleted posts can take their page with them.
            if error.fault not in (ForumFault.NO_THREAD, ForumFault.BAD_URL):
                raise
    return pages.open(None)


def _step(pages: ThreadPages, place: str, visited: set[str]) -> ThreadPage:
    if place in visited:
        raise ForumError(ForumFault.LAYOUT)
    if len(visited) >= MAX_PAGES:
        raise ForumError(ForumFault.TOO_LARGE)
    visited.add(place)
    return pages.open(place)
