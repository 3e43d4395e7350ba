"""Every form of a name, a noun or a verb.

Names are declined by rule, and generously: the dictionary takes «Снежок» for a thing and «Валиде» for
a form of «Валида», while a form that nobody writes does no harm.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache

from parsers.russian.morphology import ANY_CASE, CASE_OF_TAG, CASE_ORDER, Cases, VerbForm, analyses, plain
from parsers.wordlists import ENDINGS

_FLEETING_VOWEL = re.compile(r"(.{2,})[ое]([кц])$")
_SOFTENED = {"т": "ч", "д": "ж", "з": "ж", "с": "ш"}  # воутить, воучу
_PERSONS = ("mine", "ours", "yours", "theirs", "theirs", "command", "command")


def _by_rule(word: str) -> Iterator[tuple[str, str]]:
    for pattern, cut, endings in ENDINGS["declensions"]:
        if re.search(pattern, word):
            stem = word[: len(word) - int(cut)]
            for case, variants in zip(CASE_ORDER[1:], endings.split(), strict=True):
                yield from ((stem + ending, case) for ending in variants.split("|"))


def _by_dictionary(word: str) -> Iterator[tuple[str, str]]:
    for analysis in analyses(word):
        tag = analysis.tag
        if tag.case != "nomn" or tag.POS not in ("NOUN", "ADJF", "PRTF") or "Fixd" in tag.grammemes:
            continue
        for form in analysis.lexeme:
            alike = (form.tag.POS, form.tag.number, form.tag.gender) == (tag.POS, tag.number, tag.gender)
            if alike and form.tag.case in CASE_OF_TAG and "Abbr" not in form.tag.grammemes:
                yield plain(form.word), CASE_OF_TAG[form.tag.case]


def _gather(word: str, *sources: Iterator[tuple[str, str]]) -> dict[str, Cases]:
    forms: dict[str, set[str]] = defaultdict(set, {word: {"nom"}})
    for source in sources:
        for form, case in source:
            forms[form].add(case)
    return {form: _shared(frozenset(cases)) for form, cases in forms.items()}


@lru_cache(maxsize=64)
def _shared(cases: Cases) -> Cases:
    """One object for each set of cases, however many rosters hold it."""
    return cases


def decline_regularly(word: str) -> dict[str, Cases]:
    """By rule alone, which is quick enough for a list of thousands."""
    fleeting = _FLEETING_VOWEL.match(word)
    stems = [fleeting[1] + joint + fleeting[2] for joint in ("", "ь")] if fleeting else []
    return _gather(word, _by_rule(word), *map(_by_rule, stems))


@lru_cache(maxsize=4096)
def decline_name(word: str, male: bool = False) -> Mapping[str, Cases]:
    forms = decline_regularly(word)
    for form, cases in _gather(word, _by_dictionary(word)).items():
        # A player is alive, so «Кремня» is his accusative as well as his genitive.
        alive = {"acc"} if "gen" in cases and form[-1] in "ая" and word[-1] not in "ая" else set()
        forms[form] = _shared(cases | alive | forms.get(form, cases))
    if not re.search("[аяй]$", word) and not (male and word[-1] not in "оеиу") and not _surely_declines(word):
        forms[word] = ANY_CASE  # A woman's name such as «Хюррем» never changes.
    return forms


def _surely_declines(word: str) -> bool:
    tags = [analysis.tag for analysis in analyses(word) if analysis.tag.case == "nomn"]
    changes = (tag.gender == "masc" or word.endswith("ь") for tag in tags)
    return bool(tags) and all(changes) and not any("Fixd" in tag.grammemes for tag in tags)


def decline_noun(word: str) -> Mapping[str, Cases]:
    forms = _gather(word, _by_dictionary(word))
    for noun in (each for each in analyses(word) if each.tag.POS == "NOUN" and each.tag.case == "nomn"):
        if plural := noun.inflect({"plur", "gent"}):  # «Без выстрелов»
            forms.setdefault(plain(plural.word), frozenset({"gen"}))
    # The dictionary knows «попил» only as a verb.
    slang = word[-1] not in "еиую" and all(each.tag.POS in ("VERB", "GRND") for each in analyses(word))
    return decline_regularly(word) if slang else forms


def conjugate(word: str) -> dict[str, VerbForm]:
    """The forms of the verb that `word` is a form of; empty if it is no verb."""
    readings = analyses(word)
    if not readings:
        return _conjugate_slang(word)
    if readings[0].tag.case == "nomn" and not any(reading.tag.POS == "INFN" for reading in readings):
        return {}
    forms: dict[str, VerbForm] = {}
    verbs = [each for each in readings if VerbForm.of(each.tag) in (VerbForm.INFINITIVE, VerbForm.MINE)]
    # As an order «лечу» heals and does not fly.
    transitive = [verb for verb in verbs if "tran" in verb.tag.grammemes and verb.tag.POS == "VERB"]
    for form in (form for verb in transitive or verbs for form in verb.lexeme):
        person = VerbForm.of(form.tag)
        # «Казните» is both a command and a statement; as a command it is not overlooked.
        if person and forms.get(plain(form.word)) in (None, VerbForm.YOURS):
            forms[plain(form.word)] = person
    return forms


def _conjugate_slang(infinitive: str) -> dict[str, VerbForm]:
    for suffix, endings in ENDINGS["conjugations"].items():
        if infinitive.endswith(suffix):
            stem = infinitive.removesuffix(suffix)
            forms = {infinitive[:-2] + ending: VerbForm.PAST for ending in ("л", "ла", "ли")}
            for person, variants in zip(_PERSONS, endings.split(), strict=True):
                forms |= {stem + ending: VerbForm(person) for ending in variants.split("|")}
            if suffix == "ить" and stem[-1:] in _SOFTENED:
                forms[f"{stem[:-1]}{_SOFTENED[stem[-1]]}у"] = VerbForm.MINE
            return forms | {infinitive: VerbForm.INFINITIVE}
    return {}
