"""Every form of every word that means something in one game."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache

from engine.orders import Action
from parsers.lexicon.cues import Cue
from parsers.lexicon.frames import Frame, Part, frame_for, word_lists
from parsers.lexicon.spelling import Speller
from parsers.lexicon.terms import Phrase, Sense, Term, Terms, add, merged
from parsers.russian.morphology import analyses, facts, plain
from parsers.russian.roots import roots
from parsers.tokens import words_of
from parsers.wordlists import WORDS, entries, load

_CONTENT_WORDS = ("NOUN", "VERB", "INFN", "")


class Vocabulary:
    """The common words, those of the game's effects, and those that the master gave his abilities."""

    def __init__(self, ruleset: str, actions: Sequence[Action]) -> None:
        lists = word_lists(ruleset)
        self.frames: Mapping[str, Frame] = {action.key: frame_for(action, lists) for action in actions}
        sources = frozenset(source for frame in self.frames.values() for source in frame.sources)
        self._listed, self._openers, listed_speller = _listed(ruleset, sources)
        own = merged(map(_own_terms, actions))
        self._own = {form: self._listed.get(form, Term()).joined(term) for form, term in own.items()}
        self._own_openers = {phrase[0] for phrase in own if len(phrase) > 1}
        self.spellers = (Speller(own), listed_speller)
        self._by_root: dict[str, set[str]] = defaultdict(set)
        for action in actions:
            # Only a name's first noun or verb tells the deed: «защита от казни» is no «казню».
            firsts = (word for name in (*action.words, *action.holders) for word in _content_words(name)[:1])
            for root in frozenset[str]().union(*map(roots, firsts)):
                self._by_root[root].add(action.key)

    def get(self, phrase: Phrase) -> Term | None:
        return self._own.get(phrase) or self._listed.get(phrase)

    def opens_phrase(self, word: str) -> bool:
        return word in self._openers or word in self._own_openers

    def akin(self, word: str) -> set[str]:
        """The actions whose name, words or holder have this word's root: «гримирую» for «грим»."""
        return {key for root in roots(word) for key in self._by_root.get(root, ())}


@lru_cache(maxsize=256)
def vocabulary_for(ruleset: str, actions: tuple[Action, ...]) -> Vocabulary:
    """Games with the same actions share one."""
    return Vocabulary(ruleset, actions)


def is_any_effects_verb(word: str) -> bool:
    """Whether or not the game has that effect."""
    return any(plain(analysis.normal_form) in _effects_words() for analysis in analyses(word))


@cache
def _effects_words() -> frozenset[str]:
    return frozenset(word for listed in word_lists("").values() for word in entries(listed.get("words", "")))


def own_source(action: Action) -> str:
    """What the master's words for an ability are filed under."""
    return f"ability {action.key}"


@lru_cache(maxsize=16)
def _listed(ruleset: str, sources: frozenset[str]) -> tuple[Terms, frozenset[str], Speller]:
    terms = merged([*(_terms_of(ruleset, source) for source in sorted(sources)), _common_terms()])
    return terms, frozenset(phrase[0] for phrase in terms if len(phrase) > 1), Speller(terms)


@cache
def _common_terms() -> Terms:
    terms: Terms = {}
    for section in ("inflected", "fixed"):
        for cue, listed in load(WORDS / "common.yaml")[section].items():
            add(terms, entries(listed), Term(frozenset({Cue(cue)})), inflect=section == "inflected")
    return terms


@cache
def _terms_of(ruleset: str, source: str) -> Terms:
    described = word_lists(ruleset)[source]
    terms: Terms = {}
    for field in ("words", "hints", "holder", "expects"):
        add(terms, entries(described.get(field, "")), _listed_as(source, field))
    reflexive = _listed_as(source, "words")._replace(cues=frozenset({Cue.REFLEXIVE}))
    add(terms, entries(described.get("reflexive", "")), reflexive)
    for part in Part:
        for field in ("labels", "objects", "his"):
            add(terms, entries(described.get(part, {}).get(field, "")), _listed_as(source, field, part))
    return terms


def _own_terms(action: Action) -> Terms:
    terms: Terms = {}
    source = own_source(action)
    add(terms, action.words, _listed_as(source, "words"))
    for words in map(_content_words, action.words):
        # «Ком» for «поиск комиссара».
        add(terms, [*words, *_short_forms(words[1:])], _listed_as(source, "hints"))
    add(terms, _titles(action.holders), _listed_as(source, "holder"))
    add(terms, _titles(action.team), _listed_as(source, "team"))
    return terms


def _listed_as(source: str, field: str, part: str = "") -> Term:
    return Term(senses=frozenset({Sense(source, field, part)}))


def _content_words(name: str) -> list[str]:
    """«Выстрел» and «кольт» for «выстрел из кольта»."""
    words = [word for word in words_of(name) if len(word) > 2 and facts(word).part in _CONTENT_WORDS]
    return words[:1] + [facts(word).lemma or word for word in words[1:]]


def _titles(names: Sequence[str]) -> Iterator[str]:
    """A side or a role by its whole name, by its nouns, and by what players shorten it to."""
    words = [word for name in names for word in words_of(name) if len(word) > 2]
    yield from (*names, *words, *(facts(word).lemma for word in words), *_short_forms(words))


def _short_forms(words: Iterable[str]) -> list[str]:
    listed = load(WORDS / "titles.yaml")
    return [form for word in words for form in entries(listed.get(word, ""))]
