"""Finding things in a page."""

import re
from urllib.parse import urljoin

from selectolax.lexbor import LexborHTMLParser, LexborNode

from service.forums.client import without_session
from service.forums.profile import Picks

LONGEST_VALUE = 2000  # Patterns see no more than this, so none of them can be slow.
# Pages that went through an XML tool hold <script/> and <div/>, which would swallow all that follows.
_SELF_CLOSED = re.compile(
    r"<(script|iframe|textarea|title|style|div|span|a|i|b|p|li|ul|td|ins|strong|button|select|time)"
    r"(\s[^<>]*)?/>",
    re.I,
)


def parse(html: str) -> LexborNode:
    tree = LexborHTMLParser(_SELF_CLOSED.sub(r"<\1\2></\1>", html))
    tree.strip_tags(["script", "style"])
    assert tree.root is not None  # The parser supplies <html> even for an empty text.
    return tree.root


def select(node: LexborNode, css: str | None) -> list[LexborNode]:
    """The matches in page order, each once. The node itself may be one."""
    return list({found.mem_id: found for found in node.css(css)}.values()) if css else []


def first(node: LexborNode, css: str | None) -> LexborNode | None:
    return node.css_first(css) if css else None


def remove(nodes: list[LexborNode]) -> None:
    for node in reversed(nodes):
        node.decompose(recursive=False)


def text_of(node: LexborNode, without: str | None = None) -> str:
    if without:
        node = node.clone()
        remove([found for found in select(node, without) if found.mem_id != node.mem_id])
    return " ".join(node.text().split())


def pick(node: LexborNode, picks: Picks) -> str:
    """The first value that any of the picks finds, or an empty string."""
    for way in picks:
        for found in select(node, way.css) if way.css else [node]:
            value = found.attributes.get(way.attribute) if way.attribute else text_of(found, way.without)
            if value and way.pattern:
                match = way.pattern.search(value[:LONGEST_VALUE])
                value = match[1] if match else None
            if value:
                return value[:LONGEST_VALUE].strip()
    return ""


def resolve(base: str, href: str) -> str:
    try:
        return without_session(urljoin(base, href))
    except ValueError:
        return ""
