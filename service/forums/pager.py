"""The links between a thread's pages. They are known by their printed numbers, whatever their addresses."""

import re

from selectolax.lexbor import LexborNode

from service.forums import dom
from service.forums.addresses import thread_number
from service.forums.page import ForumPage
from service.forums.ports import ForumError, ForumFault

_PAGE_IN_ADDRESS = re.compile(r"[?&](?:start|page|p)=\d+$|/page[-/]?\d+/?$")


def neighbours(page: ForumPage) -> tuple[str | None, str | None]:
    """The page before this one, and the farthest one after it."""
    layout = page.profile.pager
    box = dom.first(page.frame, layout.box)
    numbered = {} if box is None else _numbered_links(page, box)
    if box is None or not numbered:
        earlier, later = _related(page, "prev"), _related(page, "next")
        if not (earlier or later) and _has_unknown_pager(page):
            raise ForumError(ForumFault.LAYOUT)
        return earlier, later
    current = next((n for node in dom.select(box, layout.current) if (n := _number(node))), None)
    if current is None:
        raise ForumError(ForumFault.LAYOUT)
    earlier = None if current == 1 else numbered.get(current - 1) or _related(page, "prev")
    if current > 1 and earlier is None:
        raise ForumError(ForumFault.LAYOUT)
    if max(numbered) <= current:
        return earlier, None
    return earlier, _target(page, dom.first(box, layout.last)) or numbered[max(numbered)]


def _numbered_links(page: ForumPage, within: LexborNode) -> dict[int, str]:
    return {
        number: target
        for link in dom.select(within, "a[href]")
        if (number := _number(link)) and (target := _target(page, link))
    }


def _number(node: LexborNode) -> int | None:
    text = re.sub(r"[\s,]", "", node.text())
    return int(text) if text.isdecimal() else None


def _target(page: ForumPage, link: LexborNode | None) -> str | None:
    href = link.attributes.get("href") if link else None
    if not href or href.startswith(("#", "javascript:")):
        return None
    return page.link(href).partition("#")[0]


def _related(page: ForumPage, relation: str) -> str | None:
    return _target(page, dom.first(page.frame, f"link[rel={relation}], a[rel={relation}]"))


def _has_unknown_pager(page: ForumPage) -> bool:
    """Taking one page of many for the whole thread would look like "no new posts" for ever."""
    own_addresses = (page.reply.url, dom.pick(page.frame, page.profile.home))
    thread = set(map(thread_number, own_addresses)) - {None}
    for link in dom.select(page.frame, "a[href]"):
        target = _target(page, link) if _number(link) else None
        if target and _PAGE_IN_ADDRESS.search(target) and thread_number(target) in thread:
            return True
    return False
