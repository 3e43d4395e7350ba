"""Puts right what was mistyped, before anything is read."""

import re
from collections.abc import Iterator
from itertools import chain

from parsers.lexicon.vocabulary import Vocabulary
from parsers.mentions import limits
from parsers.mentions.people import PRONOUNS
from parsers.names.given import is_given_name
from parsers.names.roster import Roster
from parsers.russian import keyboard
from parsers.russian.morphology import facts, plain
from parsers.tokens import Token, tokenize

_RUSSIAN_WORD = re.compile("[а-я]+")
_SMALL_WORDS = ("против", "за", "на", "не", "в", "к", "у")
_LONGEST_WORD = 30
_SHORTEST_VERB = 4


def read_tokens(text: str, vocabulary: Vocabulary, roster: Roster) -> list[Token]:
    """The tokens as they were meant, at the places where they were typed."""
    tokens: list[Token] = []
    unknown = 0
    typed = tokenize(_on_russian_layout(text, vocabulary, roster))
    limits.check(len(typed), limits.MOST_TOKENS)
    for token in typed:
        word = token.text
        if token.kind != "word" or _familiar(word, vocabulary, roster) or facts(word).known:
            tokens.append(token)
        elif (unknown := unknown + 1) > limits.MOST_RESPELT_WORDS or len(word) > _LONGEST_WORD:
            limits.check(unknown, limits.MOST_UNKNOWN_WORDS)
            tokens.append(token._replace(kind="other"))
        else:
            tokens.extend(_respelt(token, vocabulary, roster))
    return tokens


def _familiar(word: str, vocabulary: Vocabulary, roster: Roster) -> bool:
    return roster.knows(word) or vocabulary.get((word,)) is not None or (word,) in PRONOUNS


def _on_russian_layout(text: str, vocabulary: Vocabulary, roster: Roster) -> str:
    """«ujkjce. pf Rfn.» is «голосую за Катю». One key gives one letter, so places do not move."""

    def sense(retyped: str) -> int:
        words = _RUSSIAN_WORD.findall(plain(retyped))
        return len(words[0]) if len(words) == 1 and _familiar(words[0], vocabulary, roster) else 0

    def retype(found: re.Match[str]) -> str:
        if roster.knows(plain(found[0]).rstrip(".,!?")) or not found[0].isascii() or found[0].isdigit():
            return found[0]
        whole = found[0].translate(keyboard.TO_RUSSIAN_LAYOUT)
        return max(whole, whole[:-1] + found[0][-1], key=sense)

    runs = (run for run in text.split() if run.isascii() and len(run) >= 3)
    mistyped = any(sense(run.translate(keyboard.TO_RUSSIAN_LAYOUT)) >= 3 for run in runs)
    return re.sub(r"\S+", retype, text) if mistyped else text


def _respelt(token: Token, vocabulary: Vocabulary, roster: Roster) -> Iterator[Token]:
    word = token.text
    spellings = [word.translate(keyboard.TO_RUSSIAN_LOOKALIKES), re.sub(r"(.)\1{2,}", r"\1", word)]
    if word.isascii():
        spellings = keyboard.transliterations(word)
    meant = next((spelling for spelling in spellings if _familiar(spelling, vocabulary, roster)), None)
    if meant is None and (is_given_name(word) or roster.find([token], 0)):
        meant = word
    if meant is None and (parts := _unjoined(token, vocabulary, roster)):
        yield from parts
        return
    meant = meant or next((spelling for spelling in spellings if facts(spelling).known), None)
    slips = (speller.slip_for(spellings[0]) for speller in vocabulary.spellers)
    coined = (speller.coined_from(spellings[0]) for speller in vocabulary.spellers)
    yield token._replace(text=meant or next(filter(None, chain(slips, coined)), word))


def _unjoined(token: Token, vocabulary: Vocabulary, roster: Roster) -> list[Token]:
    """«заОлега», «голосуюза» and «травлюОлега» are two words each."""
    for cut in range(1, len(token.text) - 1):
        head, tail, middle = token.text[:cut], token.text[cut:], token.start + cut
        term = vocabulary.get((head,))
        worded = cut >= _SHORTEST_VERB and term and any(sense.field == "words" for sense in term.senses)
        named = roster.knows(tail) and (worded or head in _SMALL_WORDS)
        denied = head == "не" and vocabulary.get((tail,))
        if named or denied or (worded and tail in _SMALL_WORDS):
            return [token._replace(text=head, end=middle), Token("word", tail, middle, token.end)]
    return []
