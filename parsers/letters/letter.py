"""A whole letter, read."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from email.message import Message
from typing import Literal

from parsers.document import Document, Flaw
from parsers.letters.auto_replies import has_automatic_headers, is_reaction, is_recall, sounds_automatic
from parsers.letters.bounces import failed_recipients, is_bounce, returned_ids, shortened
from parsers.letters.headers import Headers, headers_of, parse_head
from parsers.letters.mime import parse_letter
from parsers.letters.own_text import own_document, own_subject
from parsers.markup.voiced_text import OverLimitError
from parsers.reading import Reading

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class ReceivedLetter(Headers):
    automatic: Literal["bounce", "auto_reply"] | None = None
    # Worded like an auto-reply. Whether it is one, only `is_away_notice` can say.
    sounds_automatic: bool = False
    failed_recipients: tuple[str, ...] = ()  # Of a bounce; none if it only warns of a delay.
    returned_ids: tuple[str, ...] = ()  # Message-IDs of the letters that a bounce returns.
    document: Document = Document("")  # noqa: RUF009 (it is frozen)

    def is_away_notice(self, reading: Reading) -> bool:
        """«Почту проверяю редко» has an order's verb, but names nobody."""
        names_nobody = not reading.orders and all(
            doubt.code == "missing_argument" for doubt in reading.doubts
        )
        return self.sounds_automatic and names_nobody


def read_letter(raw: bytes, ours: Sequence[str] = ()) -> ReceivedLetter:
    """Never raises. `ours` is the plain text of letters that we sent to this player."""
    head = parse_head(raw)
    headers = headers_of(head)
    letter = ReceivedLetter(*(getattr(headers, each.name) for each in fields(headers)))
    if is_bounce(head, headers):
        letter = replace(letter, automatic="bounce")
        raw = shortened(raw)
    elif has_automatic_headers(head, headers):
        letter = replace(letter, automatic="auto_reply")
    try:
        return _with_body(letter, parse_letter(raw), ours)
    except OverLimitError as error:
        flaw = error.flaw
    except Exception as error:
        # The email package raises assorted errors on malformed input, and one letter must not stop the rest.
        log.warning("A letter could not be read: %s", type(error).__name__)
        flaw = Flaw.UNDECODABLE
    return replace(letter, document=Document("", subject=own_subject(headers), flaws=(flaw,)))


def _with_body(letter: ReceivedLetter, message: Message, ours: Sequence[str]) -> ReceivedLetter:
    if letter.automatic == "bounce":
        # Its document stays empty: the only order that it can hold is our own example.
        failed, returned = failed_recipients(message, letter), returned_ids(message, letter)
        return replace(letter, failed_recipients=failed, returned_ids=returned)
    document = own_document(message, letter, ours)
    if is_recall(letter.subject, document.text):
        return replace(letter, automatic=None, document=Document("", flaws=(Flaw.RECALLED,)))
    if is_reaction(message, document.text):
        return replace(letter, automatic="auto_reply")
    sounds = sounds_automatic(letter.subject, f"{document.subject}\n{document.text}")
    return replace(letter, sounds_automatic=sounds, document=document)
