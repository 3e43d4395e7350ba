"""A message with its markup, quotes and signature taken off."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Literal, get_args

Markup = Literal["plain", "bbcode", "html", "markdown"]
Colour = Literal["red", "orange", "yellow", "green", "blue", "purple"]
COLOURS: tuple[Colour, ...] = get_args(Colour)

MAX_LETTER_BYTES = 10 * 1024 * 1024
MAX_OWN_CHARACTERS = 20_000
MAX_QUOTE_DEPTH = 50


class Flaw(StrEnum):
    """Why the own text cannot be trusted to be whole, or to be the author's."""

    LETTER_TOO_LARGE = "letter_too_large"
    TEXT_TOO_LONG = "text_too_long"
    QUOTES_TOO_DEEP = "quotes_too_deep"
    UNDECODABLE = "undecodable"
    ONLY_ATTACHMENT = "only_attachment"
    RECALLED = "recalled"  # A mail client's request to take an earlier letter back.
    NOT_TYPED = "not_typed"  # In a messenger: a forward, a voice message or a picture.
    # These two matter only if `doubtful` or the own text looks like an order.
    BROKEN_MARKUP = "broken_markup"
    FORWARDED = "forwarded"


@dataclass(frozen=True, slots=True)
class Document:
    text: str  # The author's own words: no quotes, struck text, code or signature.
    bold: tuple[tuple[int, int], ...] = ()  # Ranges of `text`.
    subject: str = ""  # Empty for a reply's subject, which is not the author's.
    doubtful: str = ""  # Words that may or may not be his: after an unclosed quote, or forwarded.
    flaws: tuple[Flaw, ...] = ()
    coloured: tuple[tuple[int, int, Colour], ...] = ()  # Ranges of `text`; black, grey and white are none.
    asked: bool = False  # The text stands under a quote that ends in a question.

    def marked_by(self, colour: Colour) -> "Document":
        """For a game whose votes are written in a colour: that colour stands in place of bold."""
        return replace(self, bold=tuple((start, end) for start, end, its in self.coloured if its == colour))
