"""A Latin nick as Russians spell it by ear: Shadow is «Шэдоу», «Шедоу» or «Шадов»."""

import re
from collections.abc import Mapping
from functools import lru_cache

from parsers.russian.morphology import ANY_CASE, Cases
from parsers.wordlists import ENDINGS, WORDS, load

ENDING_CASES: Mapping[str, Cases] = {"": ANY_CASE} | {
    ending: frozenset(cases.split())
    for endings, cases in ENDINGS["cases"].items()
    for ending in endings.split()
}
_LONGEST_NICK = 24
_SOFTENED = frozenset("zsntdrm")  # Latin letters cannot show the «ь» of «Кузьмич».
_SOUNDS = load(WORDS / "sounds.yaml")
_LETTERS = re.compile("|".join(map(re.escape, sorted(_SOUNDS, key=len, reverse=True))))


@lru_cache(maxsize=4096)
def _pattern(nick: str) -> re.Pattern[str]:
    letters = _LETTERS.findall(nick[:_LONGEST_NICK] + "$")
    spelling = "".join(f"(?:{_SOUNDS[each]}){'ь?' * (each in _SOFTENED)}" for each in letters)
    return re.compile(f"{spelling}(?P<ending>{'|'.join(ENDING_CASES)})")


def sounds_like(word: str, nick: str) -> Cases | None:
    """The cases in which the Russian `word` is the Latin `nick`, if it is."""
    found = _pattern(nick).fullmatch(word)
    return ENDING_CASES[found["ending"]] if found else None
