"""Who a letter is from, and what it answers."""

import re
from contextlib import suppress
from dataclasses import dataclass
from email.message import Message
from email.parser import BytesHeaderParser
from email.policy import default
from email.utils import getaddresses

from parsers.letters.addresses import normal_address
from parsers.markup.charsets import decode
from parsers.markup.writer import clean

MAX_HEADER_BYTES = 256 * 1024
_LONGEST_VALUE = 16_000
_LONGEST_FROM = 1000
_LONGEST_SUBJECT = 4000  # As it is encoded.

_END_OF_HEADERS = re.compile(rb"\n\r?\n")
_MESSAGE_ID = re.compile(r"<[^<>\s]{1,500}>")


@dataclass(frozen=True, slots=True)
class Headers:
    sender: str = ""  # In lower case; empty if there is none, or more than one.
    subject: str = ""
    message_id: str = ""
    references: tuple[str, ...] = ()  # The last is the letter that this one answers.
    sender_name: str = ""


def read_headers(raw: bytes) -> Headers:
    """Never raises, and does not look at the body."""
    return headers_of(parse_head(raw))


def parse_head(raw: bytes) -> Message:
    end = _END_OF_HEADERS.search(raw, 0, MAX_HEADER_BYTES)
    return BytesHeaderParser().parsebytes(raw[: end.end() if end else MAX_HEADER_BYTES])


def headers_of(message: Message) -> Headers:
    # An id that both headers name keeps the later place.
    ids = message_ids(value(message, "References")) + message_ids(value(message, "In-Reply-To"))
    own_id = value(message, "Message-ID")
    if own_id and "<" not in own_id:
        own_id = f"<{own_id}>"
    sender_name, sender = _sender(values(message, "From"))
    return Headers(
        sender=sender,
        sender_name=_in_words(sender_name),
        subject=_in_words(value(message, "Subject")),
        message_id=next(iter(message_ids(own_id)), ""),
        references=tuple(reversed(dict.fromkeys(reversed(ids)))),
    )


def values(message: Message, name: str) -> list[str]:
    """Each header of that name, unfolded; old clients put raw 8-bit text in them."""
    name = name.lower()
    raw = [str(text)[:_LONGEST_VALUE] for key, text in message.raw_items() if key.lower() == name]
    texts = (text if text.isascii() else decode(text.encode("utf-8", "surrogateescape")).text for text in raw)
    return [" ".join(text.replace("\0", "").split()) for text in texts]


def value(message: Message, name: str) -> str:
    return next(iter(values(message, name)), "")


def message_ids(text: str) -> list[str]:
    return _MESSAGE_ID.findall(text)


def _sender(fields: list[str]) -> tuple[str, str]:
    """His name and his address."""
    if len(fields) != 1 or len(fields[0]) > _LONGEST_FROM or fields[0].count("(") > 20:
        return "", ""
    try:
        found = {address.lower(): name for name, address in getaddresses(fields) if "@" in address}
    except RecursionError:  # Groups nested in groups.
        return "", ""
    address, name = found.popitem() if len(found) == 1 else ("", "")
    return name, normal_address(address) or ""


def _in_words(text: str) -> str:
    with suppress(ValueError):  # An encoded word may name a codec that is no charset.
        text = str(default.header_factory("Subject", text[:_LONGEST_SUBJECT]))
    return " ".join(clean(text).replace("\0", "").split())
