"""A post's body in plain HTML that stays the same from fetch to fetch, so that a change means an edit."""

from html import escape

from selectolax.lexbor import LexborNode

from service.forums import dom
from service.forums.client import without_session
from service.forums.profile import BodyLayout
from service.forums.wording import wording

_KEPT_ATTRIBUTES = ("href", "alt", "class", "style")
_VOID = frozenset(["br", "hr", "img", "wbr", "source", "col", "input", "embed", "track", "area"])


def clean_body(body: LexborNode, layout: BodyLayout) -> str:
    """Quotes become <blockquote>, struck text <s> and code <code>, however the engine draws them."""
    dropped = {node.mem_id for node in dom.select(body, layout.drop)}
    renamed = {node.mem_id: tag for tag, css in layout.rename.items() for node in dom.select(body, css)}
    parts: list[str] = []
    # A stack and not recursion: a post may nest its tags as deep as its author likes.
    pending: list[LexborNode | str] = [*_children_last_first(body)]
    while pending:
        node = pending.pop()
        if isinstance(node, str):
            parts.append(node)
        elif node.is_text_node:
            parts.append(escape(node.text_content or "", quote=False))
        elif node.is_element_node and node.mem_id not in dropped:
            tag = renamed.get(node.mem_id)
            parts.append(f"<{tag}>" if tag else f"<{node.tag}{_attributes(node)}>")
            if node.tag not in _VOID:
                pending.append(f"</{tag or node.tag}>")
            pending.extend(_children_last_first(node))
    return "".join(parts).strip()


def is_merged(html: str, layout: BodyLayout) -> bool:
    """Whether the board has glued a later post to this one."""
    root = dom.parse(html)
    dom.remove(dom.select(root, "blockquote"))
    if dom.first(root, layout.merge_mark):
        return True
    return bool(wording().merged.search(" ".join(root.text(separator=" ").split())))


def _children_last_first(node: LexborNode) -> list[LexborNode]:
    return list(node.iter(include_text=True))[::-1]


def _attributes(node: LexborNode) -> str:
    present = node.attributes
    return "".join(
        f' {name}="{escape(without_session(value))}"'
        for name in _KEPT_ATTRIBUTES
        if (value := present.get(name))
    )
