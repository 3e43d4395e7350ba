"""What the dictionary says about a word."""

import re
from enum import StrEnum
from functools import cache, lru_cache
from typing import Any, NamedTuple

from pymorphy3 import MorphAnalyzer
from pymorphy3.units import DictionaryAnalyzer

from parsers.wordlists import ENDINGS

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

    @staticmethod
    def of(tag: Any) -> "VerbForm | None":
        return next((VerbForm(form) for marks, form in _VERB_MARKS if marks <= tag.grammemes), None)


_VERB_MARKS = (
    ({"INFN"}, "infinitive"),
    ({"VERB", "past"}, "past"),
    ({"VERB", "excl"}, "command"),
    ({"VERB", "incl"}, "ours"),
    ({"VERB", "1per", "plur"}, "ours"),
    ({"VERB", "1per"}, "mine"),
    ({"VERB", "2per"}, "yours"),
    ({"VERB"}, "theirs"),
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
    future: bool = False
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


@lru_cache(maxsize=50_000)
def facts(word: str) -> Facts:
    found = analyses(word)
    tags = [analysis.tag for analysis in found]
    if not tags:
        # Slang is not in the dictionary, but conjugates like any other verb.
        forms = (VerbForm(form) for form, ending in ENDINGS["verb_forms"].items() if re.search(ending, word))
        return Facts(verb=next(forms, None))
    ordinary = [tag for tag in tags if not tag.grammemes & _PROPER]
    likeliest = (ordinary or tags)[0]
    return Facts(
        known=True,
        ordinary=bool(ordinary),
        given_name=any("Name" in tag.grammemes for tag in tags),
        part=str(likeliest.POS or ""),
        cases=frozenset(CASE_OF_TAG[tag.case] for tag in tags if tag.case in CASE_OF_TAG),
        animate="anim" in likeliest.grammemes,
        verb=VerbForm.of(likeliest),
        intransitive="intr" in likeliest.grammemes,
        future="futr" in likeliest.grammemes,
        lemma=plain(found[tags.index(likeliest)].normal_form),
    )
