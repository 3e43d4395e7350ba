"""Yes, no, or the number of a choice. Strict, because an auto-reply must never pass for consent."""

from parsers.mentions.people import numerals
from parsers.tokens import words_of
from parsers.wordlists import WORDS, entries, load

LONGEST_ANSWER = 120  # Characters.
_LONGEST_PHRASE = 4
_LISTED = load(WORDS / "answers.yaml")
_PHRASES = {words_of(entry): kind for kind, listed in _LISTED.items() for entry in entries(listed)}


def _kinds(text: str) -> list[str]:
    """The text as «yes», «no» and other words, without its courtesies. A question is no answer."""
    if len(text) > LONGEST_ANSWER or "?" in text:
        return ["=", "="]
    words, found = words_of(text), []
    while words:
        length = next((n for n in range(_LONGEST_PHRASE, 0, -1) if words[:n] in _PHRASES), 1)
        found.append(_PHRASES.get(words[:length], f"={words[0]}"))
        words = words[length:]
    return [kind for kind in found if kind not in ("courtesy", "padding")]


def yes_or_no(text: str) -> bool | None:
    """None unless the whole text says one or the other. «Оставь как было» is a no."""
    kinds = {"yes"} if text.strip() == "+" else set(_kinds(text))
    return True if kinds == {"yes"} else False if kinds == {"no"} else None


def is_courtesy(text: str) -> bool:
    """Nothing but thanks, a greeting, an «ок» or a smiley."""
    return set(_kinds(text)) <= {"yes"}


def choice_number(text: str) -> int | None:
    """«2», «во второй», «вариант 2, пожалуйста»."""
    words = [kind[1:] for kind in _kinds(text) if kind != "yes"]
    if len(words) != 1:
        return None
    digits = words[0].rstrip("йяеыаоую")
    if digits.isdecimal():
        return int(digits)
    word = words[0][:-2] + "ая" if words[0].endswith("ое") else words[0]
    return numerals()[word][0] if word in numerals() else None
