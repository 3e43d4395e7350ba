"""What in a player's own text might still tell his partners who he is.

`parsers.markup.signatures` cuts only what is surely a signature, since a lost order costs a move.
Here the cost lies the other way, so anything that may be one is set apart.
"""

import re

from parsers.markup.signatures import is_card_line

_CONTACT = re.compile(
    r"""[\w.+-]@[\w-] | (?<!\w)@[a-z]\w{3} | https?:// | www\. | \b(?:t\.me|vk\.com|ok\.ru)/
      | (?:\+\d|\b8)(?:[\ ()-]{0,2}\d){10}\b | \b\d{3}-\d\d-\d\d\b""",
    re.IGNORECASE | re.VERBOSE,
)
_RULE = re.compile(r"[-–—_=*~ ]+")
_SENTENCE_END = re.compile(r"(?<=[.!?)…]) +(?=\S)")
_WORD = re.compile(r"[^\W\d_]{2,}")
_MOST_NAME_WORDS = 4


def split_signature(text: str, sender_name: str = "") -> tuple[str, str]:
    """The text that is safe to pass on, and the rest. `sender_name` is the name in the letter's From.

    A signature can be anything at all, even a motto, so only the first paragraph is ever safe,
    and that only as far as its first line or sentence that is a name, a job or a contact.
    """
    names = {word.lower() for word in _WORD.findall(sender_name)}
    start = 0
    for line in text.split("\n"):
        if not line.strip() or _RULE.fullmatch(line) or (start and _signs(line)):
            break
        starts = [0, *(gap.end() for gap in _SENTENCE_END.finditer(line))]
        for begin, end in zip(starts, [*starts[1:], len(line)], strict=True):
            sentence = line[begin:end]
            own_name = names.intersection(_WORD.findall(sentence.lower()))
            if own_name or _CONTACT.search(sentence) or (begin and end == len(line) and _is_name(sentence)):
                return text[: start + begin].strip(), text[start + begin :].strip()
        start += len(line) + 1
    return text[:start].strip(), text[start:].strip()


def _signs(line: str) -> bool:
    return is_card_line(line) or len(_WORD.findall(line)) <= _MOST_NAME_WORDS


def _is_name(sentence: str) -> bool:
    words = _WORD.findall(sentence)
    return 0 < len(words) <= _MOST_NAME_WORDS and all(word[0].isupper() for word in words)
