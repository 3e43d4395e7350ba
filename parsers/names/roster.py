"""One game's players, with every form of their names worked out beforehand."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from parsers.names import given
from parsers.names.sound import ENDING_CASES, sounds_like
from parsers.russian import keyboard
from parsers.russian.inflection import decline_name
from parsers.russian.morphology import ANY_CASE, NOMINATIVE, Cases, facts, plain
from parsers.tokens import Token, tokenize

_CAMEL_HUMP = re.compile(r"(?<=[a-zа-яё])(?=[A-ZА-ЯЁ])")
_DIGITS_FOR_LETTERS = re.compile(r"(?<=[a-zA-Z])[013457]{1,2}(?=[a-z])")  # n00b
_LETTERS_FOR_DIGITS = str.maketrans("013457", "oieast")
_FUNCTION_WORDS = ("PREP", "CONJ", "PRCL", "NPRO")
_POSSESSIVE = re.compile("(.+)ин(?:[ауоы]|ого|ой)?")
_SHORTEST_CLIPPED = 5
_SHORTEST_PET_STEM = 3
_NOMINAL = ("NOUN", "ADJF")
_SHORTEST_TYPO, _TWO_TYPOS_FROM = 4, 9


class Likeness(IntEnum):
    """How close a word is to a name. Only the closest players are meant."""

    EXACT = 0
    FAMILIAR = 1  # One word of a longer name, a short form, or a spelling by ear.
    COINED = 2  # A pet form made up with a suffix, or one that he may not answer to.
    TYPO = 3


@dataclass(frozen=True, slots=True, eq=False)
class Spelling:
    """A name or an alias, as words."""

    seat: str
    words: tuple[str, ...]


class WordMatch(NamedTuple):
    spelling: Spelling
    position: int  # Which of its words.
    cases: Cases
    likeness: Likeness


class NameMatch(NamedTuple):
    seats: Mapping[str, Cases]  # Whom the words may mean, and in which cases.
    length: int  # In tokens.
    likeness: Likeness


class Roster:
    """Never changes once built, so threads may share it."""

    def __init__(self, players: Sequence[str], aliases: Mapping[str, Sequence[str]]) -> None:
        self.players = tuple(players)
        self.genders = dict.fromkeys(players, given.EITHER_GENDER)
        self._spelt = {seat: plain(seat) for seat in players}
        self._forms: dict[str, tuple[WordMatch, ...]] = defaultdict(tuple)
        self._stems: dict[str, list[tuple[Spelling, int]]] = defaultdict(list)
        self._latin: list[tuple[Spelling, int]] = []
        for seat in players:
            for name in (*aliases.get(seat, ()), seat):
                for words in _ways_to_split(name):
                    self._learn(Spelling(seat, words))
                    self.genders[seat] = frozenset[str]().union(*map(given.genders, words))
        self._misspellable = {
            form: keyboard.by_ear(form)
            for form, hits in self._forms.items()
            if len(form) >= _SHORTEST_TYPO and any(hit.likeness is Likeness.EXACT for hit in hits)
        }

    def _learn(self, spelling: Spelling) -> None:
        hit = lru_cache(maxsize=None)(WordMatch)  # Many forms share one hit.
        for position, word in enumerate(spelling.words):
            if word.isascii() and word.isalpha():
                self._latin.append((spelling, position))
            for name, likeness in _kindred_names(word).items():
                for stem in given.stems(name):
                    self._stems[stem].append((spelling, position))
                for form, cases in decline_name(name, given.is_male_name(name)).items():
                    self._forms[form] += (hit(spelling, position, cases, likeness),)
                if call := given.call(name):
                    self._forms[call] += (hit(spelling, position, NOMINATIVE, Likeness.COINED),)

    def knows(self, word: str) -> bool:
        return word in self._forms

    def find(self, tokens: Sequence[Token], start: int) -> NameMatch | None:
        """The longest name that begins at this token."""
        matches = [m for hit in self._hits(tokens[start]) if (m := self._extend(hit, tokens, start))]
        if not matches:
            return None
        _, length, likeness = min(matches, key=lambda match: (-match.length, match.likeness))
        # «Лёву» is a case of «Лев» and another of «Лёва», who is the same player.
        near = [match for match in matches if match.length == length and match.likeness <= likeness + 1]
        closest = {seat for match in near if match.likeness is likeness for seat in match.seats}
        if likeness is Likeness.FAMILIAR and closest <= (namesakes := _in_other_cases(near)):
            closest = namesakes
        seats = {seat: frozenset[str]().union(*(m.seats.get(seat, ()) for m in near)) for seat in closest}
        if length == 1 and Likeness.EXACT < likeness < Likeness.TYPO:
            seats = self._by_beginning(tokens[start].text, seats)
        return NameMatch({seat: seats[seat] for seat in self.players if seat in seats}, length, likeness)

    def _by_beginning(self, word: str, seats: dict[str, Cases]) -> dict[str, Cases]:
        """«Вик» may be any name cut short."""
        cut_short = [seat for seat, name in self._spelt.items() if name.startswith(word)]
        if len(cut_short) > 1:
            return dict.fromkeys([*cut_short, *seats], ANY_CASE)
        # «Милочка» is listed for Камила, but would suit Милослава as well.
        stems = tuple(stem for stem, _ in given.pet_stems(word) if len(stem) >= _SHORTEST_PET_STEM)
        suited = {seat for seat, name in self._spelt.items() if name.startswith(stems)}
        cases = frozenset[str]().union(*seats.values())
        return seats | dict.fromkeys(suited, cases) if suited.isdisjoint(seats) else seats

    def _extend(self, first: WordMatch, tokens: Sequence[Token], start: int) -> NameMatch | None:
        spelling, cases, likeness = first.spelling, first.cases, first.likeness
        if first.position and facts(spelling.words[first.position]).part == "PREP":
            return None  # The first word of «в Ёжика в тумане» is no part of the name.
        seen, end = {first.position}, start + 1
        while len(seen) < len(spelling.words) and (index := _next_word(tokens, end)):
            hits = sorted(self._hits(tokens[index]), key=lambda hit: hit.likeness)
            hit = next((h for h in hits if h.spelling is spelling and h.position not in seen), None)
            if hit is None:
                break
            # In «Коту в сапогах» only the first word shows the case.
            unchanged = tokens[index].text == spelling.words[hit.position] and "nom" not in cases
            cases = cases if unchanged else cases & hit.cases or hit.cases
            likeness, end = max(likeness, hit.likeness), index + 1
            seen.add(hit.position)
        if len(seen) < len(spelling.words):
            if not any(_can_stand_alone(spelling.words[position]) for position in seen):
                return None
            likeness = max(likeness, Likeness.FAMILIAR)
        return NameMatch({spelling.seat: cases}, end - start, likeness)

    def _hits(self, token: Token) -> Sequence[WordMatch]:
        word = token.text
        known = self._forms.get(word)
        if not (known or self._latin or token.capital or word.endswith("ин")) and facts(word).ordinary:
            return ()  # Most words end here.
        hits = (*known, *self._coined(word), *self._by_sound(word)) if known else tuple(self._guesses(token))
        if token.ending:
            # The «а» of «Hunter'а» is no part of the nick, so it is no nominative's.
            cases = ENDING_CASES[token.ending] - NOMINATIVE or NOMINATIVE
            return [hit._replace(cases=cases) for hit in hits]
        return hits

    def _guesses(self, token: Token) -> Iterator[WordMatch]:
        word = token.text
        if token.kind != "word" or len(word) < 3:
            return
        known = facts(word)
        if token.capital or not known.ordinary or known.part in _NOMINAL:
            yield from self._by_sound(word)
        possessive = _POSSESSIVE.fullmatch(word) if not given.is_given_name(word) else None
        if possessive and (token.capital or not (known.ordinary and known.part == "NOUN")):
            yield from self._owners(possessive[1])
        if given.is_given_name(word) or (known.ordinary and not token.capital):
            return  # «Коля» is no slip for «Оля», nor «катушка» a pet form of «Катя».
        yield from self._coined(word)
        if known.ordinary:
            return
        for retyped in _retypings(word + token.ending):
            yield from self._forms.get(retyped, ())
        # A rare name is no typo either, unless it sounds the same or is plainly a fumble.
        if len(word) >= _SHORTEST_TYPO and (not known.given_name or any(self._typos(word, 0))):
            yield from self._typos(word, 2 if len(word) >= _TWO_TYPOS_FROM else 1)

    def _owners(self, stem: str) -> Iterator[WordMatch]:
        """«Димкин голос» is «голос Димки»."""
        for name in (stem + "а", stem + "я"):
            for hit in (*self._forms.get(name, ()), *self._coined(name)):
                if "nom" in hit.cases:
                    yield hit._replace(cases=frozenset({"gen"}), likeness=Likeness.COINED)

    def _by_sound(self, word: str) -> Iterator[WordMatch]:
        for spelling, position in self._latin:
            if cases := sounds_like(word, spelling.words[position]):
                yield WordMatch(spelling, position, cases, Likeness.FAMILIAR)

    def _coined(self, word: str) -> Iterator[WordMatch]:
        for stem, cases in given.pet_stems(word):
            for spelling, position in self._stems.get(stem, ()):
                yield WordMatch(spelling, position, cases, Likeness.COINED)

    def _typos(self, word: str, allowed: int) -> Iterator[WordMatch]:
        forms = list(self._misspellable)
        near = process.extract(word, forms, scorer=OSA.distance, score_cutoff=allowed, limit=None)
        heard = keyboard.by_ear(word)
        alike = (f for f, sound in self._misspellable.items() if sound == heard or _is_fumbled(f, word))
        for form in {*alike, *(found[0] for found in near)}:
            for hit in (hit for hit in self._forms[form] if hit.likeness is Likeness.EXACT):
                cases = hit.cases if form[-1] == word[-1] else ANY_CASE
                yield hit._replace(cases=cases, likeness=Likeness.TYPO)


def _in_other_cases(matches: Sequence[NameMatch]) -> set[str]:
    """«Женьку» is the dative of his Женёк, but the accusative of Женька, who may be her too."""
    familiar = [m for m in matches if m.likeness is Likeness.FAMILIAR]
    covered = {case for match in familiar for cases in match.seats.values() for case in cases}
    return {seat for match in matches for seat, cases in match.seats.items() if cases - covered}


def _is_fumbled(form: str, word: str) -> bool:
    """Two letters have changed places, or one has dropped out of the middle of a long name."""
    if OSA.distance(form, word, score_cutoff=1) != 1:
        return False
    dropped = len(form) > len(word) >= _SHORTEST_CLIPPED and form[0] == word[0] and form[-2:-1] != word[-1:]
    return dropped or sorted(form) == sorted(word)


def _ways_to_split(name: str) -> list[tuple[str, ...]]:
    """«DarkFox» is written both as one word and as two, and so is «Silver Moon»."""
    joined = re.sub(r"[\W_]", "", name)
    spelt_out = _DIGITS_FOR_LETTERS.sub(lambda found: found[0].translate(_LETTERS_FOR_DIGITS), name)
    ways = [
        tuple(token.text for token in tokenize(written) if token.kind in ("word", "number"))
        for written in (joined, spelt_out, _CAMEL_HUMP.sub(" ", name), name)
    ]
    return [words for words in dict.fromkeys(ways) if words]


@lru_cache(maxsize=4096)
def _kindred_names(word: str) -> Mapping[str, Likeness]:
    # A nick such as «Natasha» is a Russian name, with all its short forms.
    spellings = keyboard.transliterations(word) if word.isascii() and word.isalpha() else [word]
    russian = next(filter(given.relatives, spellings), spellings[0])
    names = dict.fromkeys(given.relatives(russian), Likeness.COINED)
    names |= dict.fromkeys([russian, *given.close_relatives(russian)], Likeness.FAMILIAR)
    return names | {word: Likeness.EXACT}


def _retypings(word: str) -> set[str]:
    spellings = {
        word.translate(keyboard.TO_RUSSIAN_LOOKALIKES),
        word.translate(keyboard.TO_LATIN_LOOKALIKES),
        word.translate(keyboard.TO_LATIN_LAYOUT),
        re.sub(r"(.)\1{2,}", r"\1", word),
    }
    return spellings.union(keyboard.transliterations(word)) if word.isascii() else spellings


def _can_stand_alone(word: str) -> bool:
    small = word == "the" or (facts(word).part in _FUNCTION_WORDS and not facts(word).given_name)
    return len(word) >= 2 and word.isalpha() and not small


def _next_word(tokens: Sequence[Token], index: int) -> int | None:
    """Where a name may go on: at once, or after the joint in «Анна-Мария» or «Mr. Black»."""
    if index < len(tokens) and (tokens[index].kind == "glue" or tokens[index].text == "."):
        index += 1
    return index if index < len(tokens) and tokens[index].kind in ("word", "number") else None
