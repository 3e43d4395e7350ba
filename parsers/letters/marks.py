"""The first and last lines of every letter of ours, by which it is known when it comes back."""

import re
from itertools import islice

from parsers.markup.voiced_text import QUOTES, Voice, VoicedText

OPENING_MARK = "Пишет Ночник, помощник ведущего."
CLOSING_MARK = "Конец письма Ночника."

_MOST_MARKS = 200
_UNQUOTED = (Voice.OWN, Voice.DOUBTFUL, Voice.FORWARDED)


def _however_wrapped(mark: str) -> str:
    return r"[\W_]{0,20}+".join(re.findall(r"\w+", mark)) + r"\.?"


_MARK = re.compile(
    f"(?P<opening>{_however_wrapped(OPENING_MARK)})|{_however_wrapped(CLOSING_MARK)}", re.IGNORECASE
)


def find_marks(voiced: VoicedText) -> list[re.Match[str]]:
    return list(islice(_MARK.finditer(voiced.text), _MOST_MARKS))


def mark_whole_letters(voiced: VoicedText, marks: list[re.Match[str]]) -> list[re.Match[str]]:
    """Give to history what lies between a pair of marks; returns the marks that have no pair."""
    lone: list[re.Match[str]] = []
    for mark in marks:
        if mark["opening"] or not lone or not lone[-1]["opening"]:
            lone.append(mark)
            continue
        opening = lone.pop()
        if voiced.voices[opening.start()] != Voice.QUOTED:
            voiced.give(opening.start(), mark.end(), Voice.HISTORY, instead_of=(*_UNQUOTED, Voice.QUOTED))
            continue
        # Between quoted lines, what is not quoted is his answer.
        start = voiced.text.rfind("\n", 0, opening.start()) + 1
        voiced.give(start, mark.end(), Voice.OURS, instead_of=(Voice.QUOTED,))
        if voiced.voices[mark.start()] in _UNQUOTED:
            lone.append(mark)  # The quote marks gave out part way.
    return lone


def doubt_around(voiced: VoicedText, lone: list[re.Match[str]]) -> None:
    """A mark without its pair does not show where our letter ends, or where it begins."""
    for mark in lone:
        if voiced.voices[mark.start()] not in _UNQUOTED:
            continue
        if mark["opening"]:
            voiced.give(mark.end(), len(voiced.text), Voice.DOUBTFUL)
        else:
            start = max(voiced.voices.rfind(voice, 0, mark.start()) for voice in QUOTES)
            voiced.give(start + 1, mark.start(), Voice.DOUBTFUL)
        voiced.give(*mark.span(), Voice.OURS, instead_of=_UNQUOTED)
