"""Finds a letter's body among its parts."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from email import message_from_bytes
from email.errors import InvalidBase64LengthDefect
from email.message import Message
from itertools import islice

from parsers.document import MAX_LETTER_BYTES, Flaw
from parsers.markup.charsets import Decoded, decode
from parsers.markup.voiced_text import OverLimitError

# The email package works line by line and part by part. A 10 MB attachment has 140,000 lines.
_MAX_LINES = 250_000
_MAX_BOUNDARY_LINES = 2000
_MAX_NESTING = 50
_MAX_PARAMETERS = 200
_CONTAINER = re.compile(rb"\n[Cc][Oo][Nn][Tt][Ee][Nn][Tt]-[Tt][Yy][Pp][Ee]:((?:[^\n]*+\n[ \t])*+[^\n]*+)")
_VISIBLE = re.compile(r"(?:^|>)[^<>\w]*+\w")


@dataclass(frozen=True, slots=True)
class Text:
    content: str
    html: bool
    wrapped: bool = False  # Its line breaks may be the mail client's and not the author's.


@dataclass(slots=True)
class Body:
    texts: list[Text] = field(default_factory=list)
    plain_twin: list[Text] = field(default_factory=list)  # The plain alternative to HTML `texts`.
    enclosed: list[Message] = field(default_factory=list)  # Letters forwarded as attachments.
    has_attachment: bool = False
    damaged: bool = False


def parse_letter(raw: bytes) -> Message:
    if len(raw) > MAX_LETTER_BYTES or _is_too_intricate(raw):
        raise OverLimitError(Flaw.LETTER_TOO_LARGE)
    return message_from_bytes(raw)


def _is_too_intricate(raw: bytes) -> bool:
    if max(raw.count(b"\n"), raw.count(b"\r")) > _MAX_LINES or raw.count(b"\n--") > _MAX_BOUNDARY_LINES:
        return True
    types = [found[1].lower() for found in islice(_CONTAINER.finditer(b"\n" + raw), _MAX_BOUNDARY_LINES)]
    containers = sum(b"multipart/" in each or b"message/" in each for each in types)
    return containers > _MAX_NESTING or any(each.count(b";") > _MAX_PARAMETERS for each in types)


def body_of(message: Message) -> Body:
    body = Body()
    _collect(message, body)
    return body


def children(part: Message) -> list[Message]:
    payload = part.get_payload()
    return [child for child in payload if isinstance(child, Message)] if isinstance(payload, list) else []


def text_of(part: Message) -> Decoded:
    data = part.get_payload(decode=True)
    return decode(data if isinstance(data, bytes) else b"", part.get_content_charset())


def _collect(part: Message, body: Body) -> None:
    kind = part.get_content_type()
    if kind in ("message/rfc822", "message/global"):
        body.enclosed += children(part)
    elif kind == "multipart/alternative" and part.is_multipart():
        alternatives = [body_of(child) for child in children(part)]
        best = max(alternatives, key=_merit, default=Body())
        others = (text for other in alternatives if other is not best for text in other.texts)
        body.plain_twin += [text for text in others if not text.html]
        body.texts += best.texts
        body.enclosed += best.enclosed
        body.has_attachment |= any(each.has_attachment for each in alternatives)
        body.damaged |= best.damaged
    elif part.is_multipart():
        for child in children(part):
            _collect(child, body)
    elif part.get_content_maintype() == "multipart":
        body.damaged = True  # Its boundary is missing.
    elif kind in ("text/plain", "text/html") and part.get_content_disposition() != "attachment":
        decoded = text_of(part)
        body.texts.append(_text(part, decoded.text))
        body.damaged |= decoded.garbled
        body.has_attachment |= 'src="data:image/' in body.texts[-1].content
        body.damaged |= any(isinstance(defect, InvalidBase64LengthDefect) for defect in part.defects)
    elif not kind.endswith("-signature"):
        body.has_attachment = True


def _merit(body: Body) -> tuple[bool, bool, bool]:
    """HTML is preferred: the plain part shows struck words as if they stood."""
    has_words = any(
        _VISIBLE.search(text.content) if text.html else text.content.strip() for text in body.texts
    )
    return has_words, not body.damaged, any(text.html for text in body.texts)


def _text(part: Message, decoded: str) -> Text:
    content = decoded.replace("\r\n", "\n")
    if part.get_content_subtype() == "html" or content[:200].lstrip().lower().startswith(
        ("<html", "<!doctype")
    ):
        return Text(content, html=True)
    if str(part.get_param("format")).lower() == "flowed":
        delete_space = str(part.get_param("delsp")).lower() == "yes"
        return Text("".join(_unflowed(content, delete_space=delete_space)), html=False)
    return Text(content, html=False, wrapped=True)


def _unflowed(text: str, *, delete_space: bool) -> Iterator[str]:
    """RFC 3676: a line that ends in a space goes on in the next one of the same quote depth."""
    open_depth: int | None = None
    for line in text.split("\n", _MAX_LINES):
        words = line.lstrip(">")
        depth = len(line) - len(words)
        words = words.removeprefix(" ")
        if depth != open_depth or words == "-- ":
            yield "\n" + ">" * depth + " " * bool(depth)
        open_depth = depth if words.endswith(" ") and words != "-- " else None
        yield words[:-1] if delete_space and open_depth is not None else words
