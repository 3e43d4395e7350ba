"""A private message as it is stored, and as it is read back."""

import json
import re
from dataclasses import replace
from datetime import datetime

from parsers.document import Document, Flaw
from parsers.markup import read_markup
from service.forums.messages.folders import FolderRow
from service.forums.ports import ForumPost
from service.private_channel import Arrival, Opened

LONGEST_SUBJECT = 60  # With the number and a «Re:» it fits vBulletin's 85, the least of all.
_NUMBER = re.compile(r"№ ?([0-9]{10})\b")
_REPLY = re.compile(r"\s*+(?:re|fwd?|отв|ответ)\b[^:]{0,6}:", re.IGNORECASE)


def numbered_subject(subject: str, number: str) -> str:
    """A reply keeps the subject, so the number tells which letter it answers."""
    return f"{subject[:LONGEST_SUBJECT].strip()} №{number}"


def numbers_in(subject: str) -> tuple[str, ...]:
    return tuple(_NUMBER.findall(subject)[-1:])


def as_arrival(row: FolderRow, message: ForumPost) -> Arrival:
    stored = {
        "sender": message.author_id,
        "author": message.author,
        "subject": message.subject or row.subject,
        "body": message.body,
        "markup": message.markup,
        "own_subject": bool(message.subject),
    }
    return Arrival(
        json.dumps(stored, ensure_ascii=False).encode(errors="replace"),
        message.posted_at,
        key=message.id if row.version else row.id,
        to_the_minute=message.precision == "minute",
        edited=message.edited,
    )


def unreadable(row: FolderRow, sender: str, stamp: datetime) -> Arrival:
    stored = {"sender": sender, "author": "", "subject": row.subject, "body": None}
    return Arrival(json.dumps(stored).encode(), stamp, key=f"unreadable-{row.id}")


def open_stored(raw: bytes) -> Opened:
    stored = json.loads(raw)
    subject, numbers = stored["subject"], numbers_in(stored["subject"])
    if stored["body"] is None:
        document = Document("", flaws=(Flaw.UNDECODABLE,))
    else:
        document = read_markup(stored["body"], stored["markup"])
        if stored["own_subject"] and not numbers and not _REPLY.match(subject):
            document = replace(document, subject=subject)
    return Opened(stored["sender"], document, stored["author"], subject=subject, replies_to=numbers)
