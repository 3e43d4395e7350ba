"""Takes away from the author the earlier letters that his reply carries along."""

import re

from parsers.document import MAX_OWN_CHARACTERS
from parsers.markup.reply_headers import FORWARD_END, Header, has_address, header_at
from parsers.markup.voiced_text import QUOTES, Line, Voice, VoicedText

_POINTS_BELOW = re.compile(r"\b(?:ниже|внизу|в тексте|по тексту|в конце|below|inline)\b", re.IGNORECASE)
_ONLY_GREETING = re.compile(
    r"(?:привет|здравствуй|добр(?:ый|ое|ой|ого) \w+)\w*(?:,? \w+)?[\s!.,)]*", re.IGNORECASE
)


def mark_history(voiced: VoicedText, *, forwarded: bool = False) -> None:
    """`forwarded` says that the subject is a forward's, whatever the header in the text calls it."""
    lines = voiced.lines(Voice.OWN)
    index = read = 0
    while index < len(lines) and read <= MAX_OWN_CHARACTERS:
        header = header_at(lines, index)
        if header is None and forwarded and "<" in lines[index].text and has_address(lines[index].text):
            header = Header(lines[index].start, lines[index].end)  # Of a client that we do not know.
        if header is None:
            read += len(lines[index].text)
            index += 1
            continue
        header, index = _with_following(voiced, lines, index, header)
        end = _mark_letter_under(voiced, header._replace(forward=header.forward or forwarded))
        read += 20  # So that a text of nothing but headers also comes to an end.
        while index < len(lines) and lines[index].start < end:
            index += 1


def _with_following(voiced: VoicedText, lines: list[Line], index: int, header: Header) -> tuple[Header, int]:
    """Join a title, its fields and an attribution into one header; also return the next line's index."""
    for _ in range(3):
        while index < len(lines) and lines[index].start < header.end:
            index += 1
        if index == len(lines) or voiced.text[header.end : lines[index].start].strip():
            break
        following = header_at(lines, index)
        if following is None or following.start != lines[index].start:
            break
        header = Header(
            header.start,
            following.end,
            header.forward or following.forward,
            header.certain or following.certain,
        )
    return header, index


def _mark_letter_under(voiced: VoicedText, header: Header) -> int:
    """Returns the place where the author's own words may begin again."""
    below = voiced.voice_after(header.end)
    marked = below in QUOTES
    if not header.certain and not marked:
        return header.end
    voiced.give(header.start, header.end, Voice.OMITTED)
    end = len(voiced.text)
    if header.forward:
        if closing := FORWARD_END.search(voiced.text, header.end):
            end = closing.end()
            voiced.give(voiced.text.rfind("\n", 0, closing.start()) + 1, end, Voice.OMITTED)
        elif marked:
            end = next(voiced.runs(*QUOTES, start=header.end))[1]
        voiced.give(header.end, end, Voice.FORWARDED, instead_of=(Voice.OWN, Voice.QUOTED))
        return end
    if marked:
        return header.end
    # Nothing shows where this letter ends, so an answer that is not above it may be anywhere in it.
    above = voiced.said(Voice.OWN, end=header.start)
    answered = above and not _ONLY_GREETING.fullmatch(above) and not _POINTS_BELOW.search(above)
    voiced.give(header.end, end, Voice.HISTORY if answered else Voice.DOUBTFUL)
    return end
