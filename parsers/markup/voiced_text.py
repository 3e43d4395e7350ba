"""Text in which every character has a voice: the author's, or somebody else's."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cache
from itertools import islice
from typing import NamedTuple

from parsers.document import COLOURS, MAX_OWN_CHARACTERS, Colour, Document, Flaw

_LINE = re.compile(r"\S[^\n]*")
_WORD = re.compile(r"\S+")
_SPACED_WORDS = re.compile(r"\S+(?: \S+){0,100}")
_SAME_BYTES = re.compile(rb"([^\x00])\1*+", re.DOTALL)
_QUESTION_END = re.compile(r"\?\W*$")
_QUOTE_TAIL = 30

# A character's look is one byte: the lowest bit says bold, and the rest number its colour.
_ONLY_BOLD = bytes(look & 1 for look in range(256))
_ONLY_COLOUR = bytes(look >> 1 for look in range(256))


class Voice(IntEnum):
    OWN = 1
    QUOTED = 2  # Under `>`, or in a quote block.
    HISTORY = 3  # An earlier letter that came back with no quote marks.
    OURS = 4  # Known word for word, or by its `>` marks, to be a letter of ours.
    OMITTED = 5  # Struck text, code, a signature, a reply's header.
    DOUBTFUL = 6
    FORWARDED = 7


QUOTES = (Voice.QUOTED, Voice.HISTORY, Voice.OURS)


def look_of(bold: bool, colour: Colour | None) -> int:
    return bold | ((COLOURS.index(colour) + 1) << 1 if colour else 0)


class OverLimitError(Exception):
    """Reading on would take too long."""

    def __init__(self, flaw: Flaw) -> None:
        super().__init__(flaw)
        self.flaw = flaw

    def document(self, source: str) -> Document:
        return Document("", doubtful=source[:MAX_OWN_CHARACTERS], flaws=(self.flaw,))


class Line(NamedTuple):
    start: int
    end: int
    text: str


@dataclass(slots=True)
class VoicedText:
    text: str
    voices: bytearray  # A Voice for each character.
    looks: bytearray  # A `look_of` for each character.
    flaws: set[Flaw] = field(default_factory=set)

    def give(
        self, start: int, end: int, voice: Voice, *, instead_of: tuple[Voice, ...] = (Voice.OWN,)
    ) -> None:
        table = bytes.maketrans(bytes(instead_of), bytes([voice]) * len(instead_of))
        self.voices[start:end] = self.voices[start:end].translate(table)

    def runs(self, *voices: Voice, start: int = 0, end: int | None = None) -> Iterator[tuple[int, int]]:
        found = _run_of(voices).finditer(self.voices, start, len(self.text) if end is None else end)
        return (run.span() for run in found)

    def lines(self, *voices: Voice) -> list[Line]:
        """Lines that are not blank. Those left off the end would be past the size limit in any case."""
        found = (line for run in self.runs(*voices) for line in _LINE.finditer(self.text, *run))
        return [Line(*line.span(), line[0].rstrip()) for line in islice(found, MAX_OWN_CHARACTERS)]

    def said(self, *voices: Voice, start: int = 0, end: int | None = None) -> str:
        return "\n".join(self.text[a:b] for a, b in self.runs(*voices, start=start, end=end)).strip()

    def line_end(self, position: int, at_most: int) -> int:
        end = self.text.find("\n", position, position + at_most)
        return position + at_most if end < 0 else end

    def voice_after(self, position: int) -> Voice | None:
        """The voice of the next word, or None at the end."""
        word = _WORD.search(self.text, position)
        return Voice(self.voices[word.start()]) if word else None

    def document(self, subject: str = "") -> Document:
        text, looks = self._own_words()
        flaws = set(self.flaws)
        doubtful = self.said(Voice.DOUBTFUL, Voice.FORWARDED)
        if max(len(text), len(doubtful)) > MAX_OWN_CHARACTERS:
            flaws.add(Flaw.TEXT_TOO_LONG)
        if doubtful and self.said(Voice.DOUBTFUL):
            flaws.add(Flaw.BROKEN_MARKUP)
        if doubtful and self.said(Voice.FORWARDED):
            flaws.add(Flaw.FORWARDED)
        text, looks = text[:MAX_OWN_CHARACTERS], looks[:MAX_OWN_CHARACTERS]
        colours = _SAME_BYTES.finditer(looks.translate(_ONLY_COLOUR))
        return Document(
            text=text,
            bold=tuple(run.span() for run in _SAME_BYTES.finditer(looks.translate(_ONLY_BOLD))),
            subject=subject,
            doubtful=doubtful[:MAX_OWN_CHARACTERS],
            flaws=tuple(flaw for flaw in Flaw if flaw in flaws) if flaws else (),
            coloured=tuple((*run.span(), COLOURS[run[1][0] - 1]) for run in colours),
            asked=self._answers_a_question(),
        )

    def _answers_a_question(self) -> bool:
        first = next(filter(None, (_WORD.search(self.text, *run) for run in self.runs(Voice.OWN))), None)
        quoted = self.said(Voice.QUOTED, end=first.start()) if first else ""
        return bool(_QUESTION_END.search(quoted[-_QUOTE_TAIL:]))

    def _own_words(self) -> tuple[str, bytearray]:
        """The own text with its spacing tidied, and its looks; it stops just past the size limit."""
        pieces: list[str] = []
        looks = bytearray()
        previous = 0
        # Only bold and colour need every gap examined.
        words = _WORD if any(self.looks) else _SPACED_WORDS
        for start, end in self.runs(Voice.OWN):
            resumed = True
            for word in words.finditer(self.text, start, end):
                left, right = word.span()
                if pieces:
                    breaks = min(2, max(resumed, self.text.count("\n", previous, left)))
                    pieces.append("\n" * breaks or " ")
                    # A range never crosses a line, so that two bold lines stay two statements.
                    looks += bytes(breaks or [_shared(self.looks[previous - 1], self.looks[left])])
                pieces.append(word[0])
                looks += self.looks[left:right]
                previous, resumed = right, False
                if len(looks) > MAX_OWN_CHARACTERS:
                    return "".join(pieces), looks
        return "".join(pieces), looks


@cache
def _run_of(voices: tuple[Voice, ...]) -> re.Pattern[bytes]:
    return re.compile(b"[%s]+" % bytes(voices))


def _shared(one: int, other: int) -> int:
    return one & other if one >> 1 == other >> 1 else one & other & 1
