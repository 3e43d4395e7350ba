"""Russian given names with their short and pet forms."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache

from parsers.russian.inflection import decline_regularly
from parsers.russian.morphology import Cases, analyses, plain
from parsers.wordlists import WORDS, entries, load

EITHER_GENDER = frozenset({"masc", "femn"})
_SHORTEST_STEM = 2


@cache
def _families() -> Mapping[str, list[tuple[str, tuple[str, ...]]]]:
    """Each form of a name, with the gender and all the forms of every full name that it may stand for."""
    listed = load(WORDS / "given_names.yaml")
    families = defaultdict(list)
    for gender in sorted(EITHER_GENDER):
        for full, short in listed[gender].items():
            family = tuple(plain(full).split() + plain(short).split())
            for name in family:
                families[name].append((gender, family))
    return dict(families)


def _own_families(name: str) -> list[tuple[str, ...]]:
    # «Слава» may be short for several names, but «Алёна» in full is not «Елена».
    families = [family for _, family in _families().get(name, [])]
    return [family for family in families if family[0] == name] or families


def relatives(name: str) -> list[str]:
    """The other things that a person of this name may be called."""
    return sorted({other for family in _own_families(name) for other in family} - {name})


def close_relatives(name: str) -> list[str]:
    """Those that suit him whatever his name is short for: any Саша is Саня, but few a Слава is Стас."""
    families = _own_families(name)
    full = {family[0] for family in families}
    return [each for each in relatives(name) if each in full or all(each in family for family in families)]


@cache
def _every_form() -> frozenset[str]:
    return frozenset(form for name in _families() for form in decline_regularly(name))


def is_given_name(word: str) -> bool:
    return word in _every_form()


def is_male_name(word: str) -> bool:
    return {gender for gender, _ in _families().get(word, ())} == {"masc"}


def genders(word: str) -> frozenset[str]:
    """What a bearer of the name may be. A nick such as «Искра» is taken at its word."""
    if word in _families():
        return frozenset(gender for gender, _ in _families()[word])
    tags = [analysis.tag for analysis in analyses(word) if analysis.tag.case == "nomn"]
    return frozenset(str(tag.gender) for tag in tags) & EITHER_GENDER or EITHER_GENDER


def call(name: str) -> str | None:
    """How a friend is called across the room: «Саш», «Кать»."""
    found = re.fullmatch("(.{1,4}[^иь])([ая])", name) if name in _families() else None
    return found and found[1] + ("ь" if found[2] == "я" else "")


def stems(name: str) -> set[str]:
    """What takes a pet suffix: «капл» and «капел» for Капля, «снеж» for Снежок."""
    stem = re.sub("[аяьй]$", "", name)
    with_vowel = re.sub("(?<=[^аеиоуыэюя])(?=[лнр]$)", "е", stem)
    without_suffix = stem if name in _families() else re.sub("(?<=....)(?:[ое]к|ик|[ое]чк|к)$", "", stem)
    return {stem, with_vowel, without_suffix}


@cache
def _pet_tails() -> Mapping[str, Cases]:
    tails: dict[str, Cases] = {}
    for suffix in entries(load(WORDS / "given_names.yaml")["suffixes"]):
        for form, cases in decline_regularly("--" + plain(suffix)).items():
            tails[form[2:]] = cases | tails.get(form[2:], cases)
        if len(suffix) > 2 and suffix[-1] in "ая" and suffix[-2] != "к":  # «Дашуль», «Катюш»
            tails.setdefault(plain(suffix[:-1]) + "ь" * (suffix[-1] == "я"), frozenset({"nom"}))
    return tails


def pet_stems(word: str) -> Iterator[tuple[str, Cases]]:
    """The stems that `word` may be a pet form of: «натусику» gives «нат» in the dative."""
    tails = _pet_tails()
    for cut in range(max(_SHORTEST_STEM, len(word) - 8), len(word) - 1):
        if word[cut:] in tails:
            yield word[:cut], tails[word[cut:]]
