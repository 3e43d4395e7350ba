"""What the dictionary says about a word."""

import re
from enum import StrEnum
from functools import cache, lru_cache
from typing import Any, NamedTuple

from pymorphy3 import MorphAnalyzer
from pymorphy3.units import DictionaryAnalyzer

Cases = frozenset[str]

CASE_ORDER = ("nom", "gen", "dat", "acc", "ins", "loc")
ANY_CASE: Cases = frozenset(CASE_ORDER)
NOMINATIVE: Cases = frozenset({"nom"})
CASE_OF_TAG = dict(zip(("nomn", "gent", "datv", "accs", "ablt", "loct"), CASE_ORDER, strict=True))

_PROPER = frozenset({"Name", "Surn", "Patr", "Geox", "Orgn", "Trad", "Abbr"})


class VerbForm(StrEnum):
    MINE = "mine"  # проверяю
    OURS = "ours"  # проверяем
    YOURS = "yours"  # проверяешь
    THEIRS = "theirs"  # проверяет, проверяют
    COMMAND = "command"  # проверь
    INFINITIVE = "infinitive"
    PAST = "past"


# Slang is not in the dictionary, but conjugates like any other verb.
_VERB_ENDINGS = (
    (re.compile(r"..([аяу]ю|ну|[бвмп]лю)(сь)?$"), VerbForm.MINE),
    (re.compile(r"..([аяу]ем|нем)(ся)?$"), VerbForm.OURS),
    (re.compile(r"..([аяун]ет|ит|[аяу]ют)(ся)?$"), VerbForm.THEIRS),
    (re.compile(r"...[аиуя]л[аи]?(с[яь])?$"), VerbForm.PAST),
    (re.compile(r"..[аиуя]ть(ся)?$"), VerbForm.INFINITIVE),
)


class Facts(NamedTuple):
    known: bool = False
    ordinary: bool = False  # Has a meaning other than a proper name.
    given_name: bool = False
    part: str = ""  # The likeliest part of speech, in OpenCorpora's notation.
    cases: Cases = frozenset()
    animate: bool = False
    verb: VerbForm | None = None
    intransitive: bool = False
    lemma: str = ""


def plain(word: str) -> str:
    return word.lower().replace("ё", "е")


@cache
def _analyzer() -> Any:
    # Without the guessing units: their lemmas for nicks and slang are worse than none.
    return MorphAnalyzer(units=[DictionaryAnalyzer()])


def analyses(word: str) -> list[Any]:
    """The dictionary's readings of a word, likeliest first."""
    return list(_analyzer().parse(word)) if "а" <= word[:1] <= "я" and word.isprintable() else []


def verb_form(tag: Any) -> VerbForm | None:
    grammemes = tag.grammemes
    if "INFN" in grammemes:
        return VerbForm.INFINITIVE
    if "VERB" not in grammemes:
        return None
    if "past" in grammemes:
        return VerbForm.PAST
    if "excl" in grammemes:
        return VerbForm.COMMAND
    if "incl" in grammemes or {"1per", "plur"} <= grammemes:
        return VerbForm.OURS
    if "1per" in grammemes:
        return VerbForm.MINE
    return VerbForm.YOURS if "2per" in grammemes else VerbForm.THEIRS


@lru_cache(maxsize=50_000)
def facts(word: str) -> Facts:
    found = analyses(word)
    tags = [analysis.tag for analysis in found]
    if not tags:
        return Facts(verb=next((form for ending, form in _VERB_ENDINGS if ending.search(word)), None))
    ordinary = [tag for tag in tags if not tag.grammemes & _PROPER]
    likeliest = (ordinary or tags)[0]
    return Facts(
        known=True,
        ordinary=bool(ordinary),
        given_name=any("Name" in tag.grammemes for tag in tags),
        part=str(likeliest.POS or ""),
        cases=frozenset(CASE_OF_TAG[tag.case] for tag in tags if tag.case in CASE_OF_TAG),
        animate="anim" in likeliest.grammemes,
        verb=verb_form(likeliest),
        intransitive="intr" in likeliest.grammemes,
        lemma=plain(found[tags.index(likeliest)].normal_form),
    )
