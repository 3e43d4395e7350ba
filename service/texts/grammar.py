"""Russian grammar for templates: numbers, lists, and the names that a master gives his sides."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

from parsers.russian.morphology import analyses

# They name the whole side and each of its players alike.
_ALSO_ONE_PLAYER = frozenset({"мафия", "якудза"})


def plural(number: int, one: str, few: str, many: str) -> str:
    """The form of a noun that goes with the number: 1 голос, 2 голоса, 5 голосов."""
    if 11 <= abs(number) % 100 <= 14:
        return many
    last = abs(number) % 10
    return one if last == 1 else few if 2 <= last <= 4 else many


def listed(items: Iterable[str], conjunction: str = "и") -> str:
    """«Аня, Боря и Вера»."""
    words = list(items)
    return f" {conjunction} ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def capital(text: str) -> str:
    """Unlike `capitalize`, it leaves the other letters alone."""
    return text[:1].upper() + text[1:]


def quoted(text: str) -> str:
    return f"«{text}»"


def sentence(text: str) -> str:
    """A master's own text, closed with a full stop if he left it open."""
    return f"{text}." if text[-1:].isalnum() else text


def map_with(items: Iterable[Any], function: Callable[[Any], Any]) -> list[Any]:
    return [function(item) for item in items]


def agreement(name: str) -> str | None:
    """What a verb beside the name agrees with: "masc", "femn", "neut" or "plur". None if it is unknown."""
    if not (head := _head(name)):
        return None
    tag = head[-1].tag
    return "plur" if tag.number == "plur" else tag.gender and str(tag.gender)


def genitive(name: str) -> str:
    """«банда Койотов» becomes «банды Койотов». A name that the dictionary lacks is put in quotes instead."""
    return _inflected(name, "gent") or quoted(name)


def one_of_them(name: str) -> str | None:
    """«горожанин» for «горожане». None for a name that is not one of people, such as «стая»."""
    if not (head := _head(name)):
        return None
    tag = head[-1].tag
    if name.lower() in _ALSO_ONE_PLAYER:
        return name
    if tag.POS == "NOUN" and "anim" not in tag:
        return None
    return _inflected(name, "sing") if tag.number == "plur" else name


@lru_cache(maxsize=1024)
def _head(name: str) -> tuple[Any, ...]:
    """The readings of the words that decline: the leading adjectives and the noun that they go with."""
    head: list[Any] = []
    for word in name.split():
        readings = [reading for reading in analyses(word.lower()) if reading.tag.case == "nomn"]
        if head:
            readings = [reading for reading in readings if reading.tag.number == head[0].tag.number]
        readings = [reading for reading in readings if reading.tag.POS in ("NOUN", "ADJF", "PRTF")]
        if not readings:
            return ()
        head.append(readings[0])
        if readings[0].tag.POS == "NOUN":
            break
    return tuple(head)


def _inflected(name: str, grammeme: str) -> str | None:
    head, words = _head(name), name.split()
    forms = [reading.inflect({grammeme}) for reading in head]
    if not forms or None in forms:
        return None
    changed = [_spelled_like(form.word, word) for form, word in zip(forms, words, strict=False)]
    return " ".join((*changed, *words[len(changed) :]))


def _spelled_like(form: str, word: str) -> str:
    return form.upper() if word.isupper() else capital(form) if word[0].isupper() else form
