"""A word list, with every form of every word worked out."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from parsers.lexicon.cues import Cue
from parsers.russian.inflection import conjugate, decline_name, decline_noun
from parsers.russian.morphology import CASE_ORDER, Cases, VerbForm, facts
from parsers.tokens import words_of

Phrase = tuple[str, ...]
LONGEST_PHRASE = 4


class Sense(NamedTuple):
    """Where a word is listed: ("protect", "hints"), or ("learn", "labels", "target")."""

    source: str
    field: str
    part: str = ""


class Term(NamedTuple):
    """All that one form of a word or of a set phrase is listed as."""

    cues: frozenset[Cue] = frozenset()
    senses: frozenset[Sense] = frozenset()
    verb: VerbForm | None = None
    cases: Cases = frozenset()  # If it is a noun.

    def joined(self, other: "Term") -> "Term":
        # «Пришли» is a command of one verb and the past of another, and a command must not be overlooked.
        commands = other.verb is VerbForm.COMMAND and self.verb is VerbForm.PAST
        verb = other.verb if commands else self.verb or other.verb
        return Term(self.cues | other.cues, self.senses | other.senses, verb, self.cases | other.cases)


Terms = dict[Phrase, Term]


def add(terms: Terms, entries: Iterable[str], meaning: Term, inflect: bool = True) -> None:
    for entry in entries:
        phrase = words_of(entry)[:LONGEST_PHRASE]
        if not phrase:
            continue
        for form, verb, cases in _inflections(phrase) if inflect else [(phrase, None, meaning.cases)]:
            term = Term(meaning.cues, meaning.senses, verb, cases)
            terms[form] = terms[form].joined(term) if form in terms else term


def merged(lists: Iterable[Terms]) -> Terms:
    terms: Terms = {}
    for listed in lists:
        terms |= listed | {form: terms[form].joined(listed[form]) for form in terms.keys() & listed.keys()}
    return terms


@lru_cache(maxsize=8192)
def _inflections(phrase: Phrase) -> list[tuple[Phrase, VerbForm | None, Cases]]:
    if verbs := conjugate(phrase[0]):
        return [((form, *phrase[1:]), person, frozenset()) for form, person in verbs.items()]
    cases: dict[Phrase, set[str]] = defaultdict(set, {phrase: set()})
    for form, case in _declensions(phrase):
        cases[form].add(case)
    return [(form, None, frozenset(found)) for form, found in cases.items()]


def _declensions(phrase: Phrase) -> Iterator[tuple[Phrase, str]]:
    """The first noun declines with the adjectives before it: «второй профессии», «волной времени»."""
    nouns = (index for index, word in enumerate(phrase) if facts(word).part != "ADJF")
    length = next(nouns, len(phrase) - 1) + 1
    tables = [decline_noun(word) if facts(word).known else decline_name(word) for word in phrase[:length]]
    if any(len(table) == 1 for table in tables):
        return
    for case in CASE_ORDER:
        for words in product(*([form for form in table if case in table[form]] for table in tables)):
            yield (*words, *phrase[length:]), case
