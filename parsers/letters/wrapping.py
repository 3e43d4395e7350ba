"""Undoes what wrapping at 70 to 80 columns does to plain text."""

import re
from itertools import pairwise

from parsers.markup.voiced_text import Voice, VoicedText

_NARROWEST, _WIDEST = 70, 80
_SENTENCE_ENDS = (".", "!", "?", "…", ")", ":", ";", "»")
_NEW_ITEM = re.compile(r"[-*•]|\d+[.)]|(?:\w+ ){0,2}\w+:|P\.? ?S")


def doubt_spilled_quotes(voiced: VoicedText) -> None:
    """A quoted line that is wrapped again spills its end onto a line with no `>`."""
    for line in voiced.lines(Voice.OWN):
        if (
            line.start < 2
            or voiced.text[line.start - 1] != "\n"
            or voiced.voices[line.start - 2] == Voice.OWN
        ):
            continue
        above = voiced.text[voiced.text.rfind("\n", 0, line.start - 1) + 1 : line.start - 1].rstrip()
        between_quotes = above.startswith(">") and voiced.text.startswith("\n>", line.end)
        if between_quotes and _is_full(above, line.text) and not above.endswith((".", "!", "?")):
            voiced.give(line.start, line.end, Voice.DOUBTFUL)


def join_wrapped_lines(voiced: VoicedText) -> None:
    """A line break separates statements for the grammar, so the client's own must go."""
    pieces, previous = [], 0
    for line, following in pairwise(voiced.lines(Voice.OWN)):
        goes_on = not line.text.endswith(_SENTENCE_ENDS) and not _NEW_ITEM.match(following.text)
        if following.start == line.end + 1 and goes_on and _is_full(line.text, following.text):
            pieces += [voiced.text[previous : line.end], " "]
            previous = following.start
    voiced.text = "".join([*pieces, voiced.text[previous:]])


def _is_full(line: str, following: str) -> bool:
    """Whether the next word went to a new line for lack of room."""
    word = following[:_WIDEST].split()[0]
    return len(line) <= _WIDEST and len(line) + 1 + len(word) > _NARROWEST
