"""Passages of our own letters that came back with no quote marks.

They are compared word by word, so wrapping, punctuation and letter case do not matter. A player
may well copy an example order, so a match counts only if it is more than an order could be.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from parsers.document import MAX_OWN_CHARACTERS
from parsers.markup.voiced_text import Voice, VoicedText

_WORD = re.compile(r"[^\W_]+")
_SEED = 3  # Words in a row that start a match.
_LONG_PASSAGE = 13  # Words: more than any one order has.
_PASSAGE_OF_SENTENCES = 8  # Enough if it runs on from one sentence of ours into the next.
_HOSTS_PASSAGE = 4  # Enough if one of them is a word that a host says to a player.
_HOSTS_WORD = re.compile(
    r"(?:на)?пример\w*|образ[ец]\w+|\w+(?:ите|ьте|йте)|вы|ва[мс]|ваш\w*|принят\w*|жд[уе]м?"
)
_MOST_DAMAGE = 2  # Words in a row that may differ inside a passage.
_MOST_PLACES = 8
_LONGEST_REST = 500  # Characters.
_UNQUOTED = (Voice.OWN, Voice.DOUBTFUL, Voice.FORWARDED, Voice.HISTORY)


class _Passage(NamedTuple):
    start: int  # Indexes of the reply's words.
    end: int
    source_end: int  # The index in our words.


class _OurWords:
    def __init__(self, letters: Sequence[str]) -> None:
        self._words: list[str] = []
        self._sentence_ends: set[int] = set()
        self._places: defaultdict[tuple[str, ...], list[int]] = defaultdict(list)
        for letter in dict.fromkeys(letters):
            for sentence in re.split(r"[\n.!?:»]", letter):
                self._words += _words(sentence)
                self._sentence_ends.add(len(self._words))
        for index in range(len(self._words) - _SEED + 1):
            self._places[tuple(self._words[index : index + _SEED])].append(index)

    def include(self, words: list[str]) -> bool:
        places = self._places.get(tuple(words[:_SEED]), [])
        return any(self._words[place : place + len(words)] == words for place in places)

    def passages_in(self, words: list[str]) -> Iterator[_Passage]:
        index, broken_off = 0, None
        while index < len(words):
            places = self._places.get(tuple(words[index : index + _SEED]), [])[-_MOST_PLACES:]
            found = (self._passage(words, index, place, resumes=place == broken_off) for place in places)
            if passage := max(filter(None, found), default=None):
                yield passage
                index, broken_off = passage.end, passage.source_end
            else:
                index += 1

    def ends_sentence(self, passage: _Passage) -> bool:
        return passage.source_end in self._sentence_ends

    def _passage(self, words: list[str], start: int, source: int, *, resumes: bool) -> _Passage | None:
        here, there = self._past_same(words, start, source)
        if not resumes and not self._is_more_than_an_order(source, there):
            return None
        # Only now may it bridge damage: an order that differs from an example in one name is his.
        while step := self._past_damage(words, here, there):
            here, there = self._past_same(words, *step)
        return _Passage(start, here, there)

    def _is_more_than_an_order(self, start: int, end: int) -> bool:
        length = end - start
        return (
            length >= _LONG_PASSAGE
            or (length >= _PASSAGE_OF_SENTENCES and not self._sentence_ends.isdisjoint(range(start + 1, end)))
            or (length >= _HOSTS_PASSAGE and any(map(_HOSTS_WORD.fullmatch, self._words[start:end])))
        )

    def _past_same(self, words: list[str], here: int, there: int) -> tuple[int, int]:
        while here < len(words) and there < len(self._words) and words[here] == self._words[there]:
            here, there = here + 1, there + 1
        return here, there

    def _past_damage(self, words: list[str], here: int, there: int) -> tuple[int, int] | None:
        for skipped in range(_MOST_DAMAGE + 1):
            ahead = words[here + skipped : here + skipped + _SEED]
            # Words added where none of ours were lost are the player's, written into the quote.
            for lost in range(1, _MOST_DAMAGE + 1):
                if len(ahead) == _SEED and ahead == self._words[there + lost : there + lost + _SEED]:
                    return here + skipped, there + lost
        return None


def mark_echoes(voiced: VoicedText, letters: Sequence[str]) -> None:
    if not letters:
        return
    ours = _OurWords(letters)
    _mark_spilled_lines(voiced, ours)
    unquoted = (word for run in voiced.runs(*_UNQUOTED) for word in _WORD.finditer(voiced.text, *run))
    found = list(islice(unquoted, MAX_OWN_CHARACTERS))
    passages = list(ours.passages_in([_folded(word[0]) for word in found]))
    for passage in passages:
        start, end = _with_punctuation(
            voiced.text, found[passage.start].start(), found[passage.end - 1].end()
        )
        voiced.give(start, end, Voice.OURS, instead_of=_UNQUOTED)
        if not ours.ends_sentence(passage):
            # The rest of the line is either ours, damaged, or his change to our words.
            voiced.give(end, voiced.line_end(end, _LONGEST_REST), Voice.DOUBTFUL)
    if passages and not voiced.said(Voice.OWN):
        # His answer can only be what he typed into the middle of our letter.
        voiced.give(0, len(voiced.text), Voice.DOUBTFUL, instead_of=(Voice.HISTORY,))


def _mark_spilled_lines(voiced: VoicedText, ours: _OurWords) -> None:
    """Unmarked words that fill the very gap between two quoted lines lost their `>` to wrapping."""
    for start, end in list(islice(voiced.runs(Voice.OWN, Voice.DOUBTFUL), MAX_OWN_CHARACTERS)):
        if start and 0 < end - start < 200:
            before, after = (
                _words(voiced.text[max(0, start - 80) : start]),
                _words(voiced.text[end : end + 80]),
            )
            if before and after and ours.include(before[-2:] + _words(voiced.text[start:end]) + after[:2]):
                voiced.give(start, end, Voice.OURS, instead_of=_UNQUOTED)


def _with_punctuation(text: str, start: int, end: int) -> tuple[int, int]:
    while start and not text[start - 1].isalnum() and text[start - 1] not in "\n.!?)":
        start -= 1
    while end < len(text) and not text[end].isalnum() and text[end] != "\n":
        end += 1
    return start, end


def _words(text: str) -> list[str]:
    return _WORD.findall(_folded(text))


def _folded(text: str) -> str:
    return text.lower().replace("ё", "е")
