"""A player's text as data for a template: quotes, bold and struck words. Any other markup stays as typed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

QUOTE_TAG = re.compile(r"(\[/quote\]|\[quote(?:[= ][^\[\]\n]{0,200})?\])", re.IGNORECASE)
QUOTE_MARK = re.compile(r"\s*(?:>\s?)+")
EMPHASIS = re.compile(r"(\*\*|~~|\[/?[bs]\])", re.IGNORECASE)
BOLD = ("**", "[b]")


@dataclass(frozen=True)
class Span:
    text: str
    bold: bool
    struck: bool


@dataclass(frozen=True)
class Passage:
    quoted: bool
    spans: list[Span]


def passages(text: str) -> list[Passage]:
    found = []
    for in_tags, piece in _split_at_quotes(text):
        for marked, lines in groupby(piece.splitlines(), key=lambda line: bool(QUOTE_MARK.match(line))):
            words = "\n".join(QUOTE_MARK.sub("", line, count=1) if marked else line for line in lines).strip()
            if words:
                found.append(Passage(in_tags or marked, list(_spans(words))))
    return found


def _split_at_quotes(text: str) -> Iterator[tuple[bool, str]]:
    """A quote that is never closed is left as typed: nobody can tell where it ends."""
    pieces, depth, start = QUOTE_TAG.split(text), 0, 0
    for index in range(1, len(pieces), 2):
        if not pieces[index].startswith("[/"):
            if not depth:
                yield False, "".join(pieces[start:index])
                start = index
            depth += 1
        elif depth:
            depth -= 1
            if not depth:
                yield True, "\n".join(pieces[start + 1 : index : 2])
                start = index + 1
    yield False, "".join(pieces[start:])


def _spans(text: str) -> Iterator[Span]:
    pieces = EMPHASIS.split(text)
    paired, active = _paired_marks(pieces), set[str]()
    for index, piece in enumerate(pieces):
        if index in paired:
            active ^= {paired[index]}
        elif piece:
            yield Span(piece, bold=not active.isdisjoint(BOLD), struck=bool(active.difference(BOLD)))


def _paired_marks(pieces: list[str]) -> dict[int, str]:
    """The marks that have a partner, by index, each as its opening form."""
    paired: dict[int, str] = {}
    opened: dict[str, int] = {}
    for index in range(1, len(pieces), 2):
        mark = pieces[index].lower()
        opening = mark.replace("/", "")
        if opening in opened and not re.fullmatch(r"\[[bs]\]", mark):
            paired[opened.pop(opening)] = paired[index] = opening
        elif mark == opening:
            opened.setdefault(opening, index)
    return paired
