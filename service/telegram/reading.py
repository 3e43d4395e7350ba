"""A stored Telegram message as its sender's own words."""

import json
import re
from dataclasses import replace
from html import escape
from itertools import pairwise

from parsers.document import Document, Flaw
from parsers.markup import read_markup
from service.private_channel import Opened

ROOM_COMMAND = "team"

_COMMAND = re.compile(rf"\s*/(start|{ROOM_COMMAND})(?:@\w+)?(?:\s+|$)", re.IGNORECASE)
_TAGS = {
    "blockquote": "blockquote",
    "expandable_blockquote": "blockquote",
    "bold": "b",
    "strikethrough": "s",
    "code": "code",
    "pre": "code",
}


def message_id(chat: int | str, number: int) -> str:
    """Telegram numbers messages within a chat."""
    return f"{chat}:{number}"


def open_message(raw: bytes) -> Opened:
    kept = json.loads(raw)
    sender = str(kept["sender"])
    replies_to = (message_id(sender, kept["reply_to"]),) if kept["reply_to"] else ()
    opened = Opened(sender, Document(""), author=kept["name"], replies_to=replies_to)
    if "tap" in kept:
        token, _, answer = kept["tap"].partition(":")
        return replace(opened, document=Document(answer), replies_to=(token, *replies_to))
    opened = replace(opened, id=message_id(sender, kept["id"]))
    document = read_markup(_as_html(kept["text"], kept["styles"]), "html")
    if kept["kind"] == "forward":
        return replace(opened, document=Document("", doubtful=document.text, flaws=(Flaw.NOT_TYPED,)))
    if kept["kind"] == "attachment":
        return replace(opened, document=replace(document, flaws=(Flaw.NOT_TYPED,)))
    if not (command := _COMMAND.match(kept["text"])):
        return replace(opened, document=document)
    rest = kept["text"][command.end() :].strip()
    if command[1].lower() == ROOM_COMMAND:
        said = _COMMAND.sub("", document.text, count=1)
        return replace(opened, document=Document(said), to_room=True)
    return replace(opened, invitation=rest or None)


def _as_html(text: str, styles: list[tuple[str, int, int]]) -> str:
    """Telegram counts positions in UTF-16 units, and its styles may overlap."""
    units = text.encode("utf-16-le", "replace")
    edges = {0, len(units) // 2, *(edge for _, start, length in styles for edge in (start, start + length))}
    pieces = []
    for left, right in pairwise(sorted(edges)):
        piece = escape(units[2 * left : 2 * right].decode("utf-16-le", "replace"))
        for tag in {_TAGS[style] for style, start, length in styles if start <= left < start + length}:
            piece = f"<{tag}>{piece}</{tag}>"
        pieces.append(piece)
    return f'<div style="white-space: pre-wrap">{"".join(pieces)}</div>'
