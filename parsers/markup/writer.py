"""Builds a VoicedText from words and tags, and decides what broken tags cast doubt on."""

import re
from enum import Enum, auto
from itertools import islice

from parsers.document import MAX_QUOTE_DEPTH, Colour, Flaw
from parsers.markup.charsets import composed
from parsers.markup.voiced_text import OverLimitError, Voice, VoicedText, look_of

# Quotes included. Both are far more than 20,000 characters of honest text bring with them.
MAX_PIECES = 40_000
MAX_CHARACTERS = 500_000
_QUOTE_ENDS_KEPT = 5000

_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff\ufffc]+")
_SURROGATE = re.compile("[\ud800-\udfff]")
# Text generators strike by putting a combining stroke after every letter.
_STROKED = re.compile("(?:.[\u0335\u0336]++)++")

_QUOTED_LINE = r"""
    ^[^\S\n]*+
    (?!>[_.]+<|>:-?[()]|>{2,}[^<>\n]++<{2,}[^\S\n]*$)  # Smileys, and >>> emphasis <<<
    (?:[A-ZА-ЯЁ]{1,3})?>                               # The Bat! puts initials first.
    [^\n]*+\n?
"""
_QUOTED_LINES = re.compile(f"(?:{_QUOTED_LINE})++", re.MULTILINE | re.VERBOSE)
_TOO_DEEP = re.compile(rf"^(?:[^\S\n]*+>){{{MAX_QUOTE_DEPTH + 1}}}", re.MULTILINE)


class Style(Enum):
    BOLD = auto()
    STRUCK = auto()
    CODE = auto()
    QUOTE = auto()


def clean(text: str) -> str:
    """Without invisible characters, with composed letters and with one kind of line break and of space."""
    if not text.isascii():
        text = _SURROGATE.sub("\ufffd", composed(_INVISIBLE.sub("", text)))
        text = text.replace("\xa0", " ").replace("\u2028", "\n").replace("\u2029", "\n")
        if "\u0336" in text or "\u0335" in text:
            text = _STROKED.sub("", text)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def is_like_a_name(code: str) -> bool:
    """Code shows an example of what to write, unless it only sets off a nick: «голосую: `Pixel`»."""
    return code.istitle() and code.isalnum()


def within_limit(text: str) -> str:
    """The text, if need be without the middles of its long `>` quotes, where no own words can be."""
    if len(text) > MAX_CHARACTERS and text.count("\n>") > text.count("\n") / 2:
        text = _QUOTED_LINES.sub(_shortened, text, count=MAX_PIECES)
    if len(text) > MAX_CHARACTERS:
        raise OverLimitError(Flaw.TEXT_TOO_LONG)
    return text


def _shortened(quote: re.Match[str]) -> str:
    text = quote[0]
    if len(text) <= 2 * _QUOTE_ENDS_KEPT:
        return text
    return f"{text[:_QUOTE_ENDS_KEPT]}\n> {text[-_QUOTE_ENDS_KEPT:]}"


class Writer:
    def __init__(self) -> None:
        self.flaws: set[Flaw] = set()
        self._pieces: list[tuple[str, Voice, int]] = []
        self._colours: list[Colour | None] = [None]  # The innermost decides.
        self._opened: dict[Style, list[int]] = {style: [] for style in Style}  # Indexes of pieces.
        self._doubtful_before = 0
        self._steps = 0

    @property
    def at_line_start(self) -> bool:
        return not self._pieces or self._pieces[-1][0].endswith("\n")

    def inside(self, style: Style) -> bool:
        return bool(self._opened[style])

    def write(self, text: str, voice: Voice = Voice.OWN) -> None:
        self._step()
        if self.inside(Style.QUOTE):
            voice = Voice.QUOTED
        elif self.inside(Style.STRUCK) or self.inside(Style.CODE):
            voice = Voice.OMITTED
        if text:
            self._pieces.append((text, voice, look_of(self.inside(Style.BOLD), self._colours[-1])))

    def end_line(self, voice: Voice = Voice.OWN) -> None:
        if not self.at_line_start:
            self.write("\n", voice)

    def open(self, style: Style) -> None:
        self._step()
        if self._is_inert(style):
            return
        if style is Style.QUOTE:
            self.end_line()
            if len(self._opened[style]) == MAX_QUOTE_DEPTH:
                raise OverLimitError(Flaw.QUOTES_TOO_DEEP)
        self._opened[style].append(len(self._pieces))

    def close(self, style: Style) -> None:
        self._step()
        if style is Style.CODE and self.inside(style):
            self._opened[style].pop()
        elif self._is_inert(style):
            return
        elif self.inside(style):
            if style is Style.QUOTE:
                self.end_line()
            self._opened[style].pop()
        elif style is not Style.BOLD:
            self.doubt_so_far()

    def open_colour(self, colour: Colour | None) -> None:
        self._step()
        if not self._is_inert(Style.BOLD):
            self._colours.append(colour)

    def close_colour(self) -> None:
        if len(self._colours) > 1 and not self._is_inert(Style.BOLD):
            self._colours.pop()

    def doubt_so_far(self) -> None:
        """Something ends here that never began, so any of the words above may have been in it."""
        self._doubtful_before = len(self._pieces)

    def voiced(self) -> VoicedText:
        unclosed = [opened[0] for style, opened in self._opened.items() if opened and style is not Style.BOLD]
        doubtful_from = min(unclosed, default=len(self._pieces))
        texts, voices, looks = [], bytearray(), bytearray()
        for index, (text, voice, look) in enumerate(self._pieces):
            if index >= doubtful_from or (index < self._doubtful_before and voice is Voice.OWN):
                voice = Voice.DOUBTFUL
            elif voice is Voice.OMITTED:
                text, voice = "\n" if "\n" in text else "", Voice.OWN
            texts.append(text)
            voices += bytes([voice]) * len(text)
            looks += bytes([look]) * len(text)
        voiced = VoicedText("".join(texts), voices, looks, self.flaws)
        if ">" in voiced.text:
            _mark_quoted_lines(voiced)
        return voiced

    def _is_inert(self, style: Style) -> bool:
        """Tags in code are not tags, and a quote cut short may leave its own unbalanced."""
        return self.inside(Style.CODE) or (self.inside(Style.QUOTE) and style in (Style.BOLD, Style.STRUCK))

    def _step(self) -> None:
        self._steps += 1
        if self._steps > 2 * MAX_PIECES:
            raise OverLimitError(Flaw.TEXT_TOO_LONG)


def _mark_quoted_lines(voiced: VoicedText) -> None:
    quotes = list(islice(_QUOTED_LINES.finditer(voiced.text), MAX_PIECES + 1))
    if len(quotes) > MAX_PIECES:
        raise OverLimitError(Flaw.TEXT_TOO_LONG)
    for quote in quotes:
        if _TOO_DEEP.search(voiced.text, *quote.span()):
            raise OverLimitError(Flaw.QUOTES_TOO_DEEP)
        voiced.give(*quote.span(), Voice.QUOTED)
