"""From the bytes of an email to who wrote it, what it answers, and his own words."""

from parsers.letters.headers import Headers, read_headers
from parsers.letters.letter import ReceivedLetter, read_letter
from parsers.letters.marks import CLOSING_MARK, OPENING_MARK
from parsers.letters.possible_signature import split_signature

__all__ = [
    "CLOSING_MARK",
    "OPENING_MARK",
    "Headers",
    "ReceivedLetter",
    "read_headers",
    "read_letter",
    "split_signature",
]
