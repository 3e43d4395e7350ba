"""Tidies what people type into a field."""

import re
import unicodedata

from parsers.markup.charsets import composed

_JOINER = "\u200d"
# A joiner belongs only between the parts of an emoji, as in «👩‍🎨».
_STRAY_JOINER = re.compile(
    f"(?<![\u2600-\u27bf\ufe0f\U0001f300-\U0001faff]){_JOINER}|{_JOINER}(?![\u2190-\U0001faff])"
)


def one_line(text: str) -> str:
    """Without line breaks, or the invisible characters that come with pasted text."""
    kept = (
        char if char.isprintable() or char == _JOINER else " "
        for char in _STRAY_JOINER.sub("", composed(text))
        if char == _JOINER or unicodedata.category(char) != "Cf"
    )
    return " ".join("".join(kept).split())
