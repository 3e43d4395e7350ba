"""Puts right what was mistyped, before anything is read."""

import re
from collections.abc import Iterator

from parsers.lexicon.terms import Term
from parsers.lexicon.vocabulary import Vocabulary
from parsers.mentions import limits
from parsers.mentions.people import is_named, pronouns
from parsers.names.given import is_given_name
from parsers.names.roster import Roster
from parsers.russian import keyboard
from parsers.russian.morphology import facts, plain
from parsers.tokens import Token, tokenize

_LATIN_LETTER = re.compile("[a-zA-Z]")
_RUSSIAN_WORD = re.compile("[а-я]+")
_DIMINUTIVE = re.compile("(.{2,}?)(?:[ое]чек|[ое]чк|ч?ик|ишк|ушк)(?:[аеиу]|ом|ой)?")
_LAUGHTER = re.compile("[апеы]*х[апеы]*х[ахпеы]*|[аэм]{3,}|хм+")
_RARE_PARTS = ("COMP", "ADJS", "PRTS", "GRND")
_JOINED_PREPOSITIONS = ("против", "за", "на", "не", "в", "к", "у")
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
        if token.kind != "word" or _familiar(word, vocabulary, roster):
            tokens.append(token)
        elif noun := _undiminished(token, vocabulary, roster):
            tokens.append(token._replace(text=noun))
        elif facts(word).known:
            # «Проклятее» is in the dictionary, but is far likelier to be a slip.
            rare = facts(word).part in _RARE_PARTS and _first(s.heard_as(word) for s in vocabulary.spellers)
            tokens.append(token._replace(text=rare) if rare else token)
        elif (unknown := unknown + 1) > limits.MOST_RESPELT_WORDS or len(word) > _LONGEST_WORD:
            limits.check(unknown, limits.MOST_UNKNOWN_WORDS)
            tokens.append(token._replace(kind="other"))
        else:
            tokens.extend(_respelt(token, vocabulary, roster))
    return tokens


def _familiar(word: str, vocabulary: Vocabulary, roster: Roster) -> bool:
    return roster.knows(word) or vocabulary.get((word,)) is not None or (word,) in pronouns()


def _undiminished(token: Token, vocabulary: Vocabulary, roster: Roster) -> str | None:
    """«Голосочек» is a vote, and «ответик» an answer."""
    found = _DIMINUTIVE.fullmatch(token.text[:_LONGEST_WORD])
    for noun in (found[1], found[1] + "а", found[1] + "ка") if found else ():
        term = vocabulary.get((noun,))
        if term and "nom" in term.cases and _listed(term, "words", "labels") and not roster.find([token], 0):
            return noun
    return None


def _on_russian_layout(text: str, vocabulary: Vocabulary, roster: Roster) -> str:
    """«ujkjce. pf Rfn.» is «голосую за Катю». One key gives one letter, so places do not move."""

    def sense(retyped: str) -> int:
        words = _RUSSIAN_WORD.findall(plain(retyped))
        return len(words[0]) if len(words) == 1 and _familiar(words[0], vocabulary, roster) else 0

    def retype(found: re.Match[str]) -> str:
        if roster.knows(plain(found[0]).rstrip(".,!?")):
            return found[0]
        whole = found[0].translate(keyboard.TO_RUSSIAN_LAYOUT)
        return max(whole, whole[:-1] + found[0][-1], key=sense)

    if not _LATIN_LETTER.search(text):
        return text
    runs = (found[0] for found in re.finditer(r"\S+", text) if found[0].isascii())
    if not any(sense(run.translate(keyboard.TO_RUSSIAN_LAYOUT)) >= 3 for run in runs):
        return text
    return re.sub(
        r"\S+", lambda run: retype(run) if run[0].isascii() and not run[0].isdigit() else run[0], text
    )


def _respelt(token: Token, vocabulary: Vocabulary, roster: Roster) -> Iterator[Token]:
    word = token.text
    spellings = [word.translate(keyboard.TO_RUSSIAN_LOOKALIKES), re.sub(r"(.)\1{2,}", r"\1", word)]
    if _LAUGHTER.fullmatch(word):
        return
    if word.isascii():
        spellings = keyboard.transliterations(word)
    meant = next((spelling for spelling in spellings if _familiar(spelling, vocabulary, roster)), None)
    if meant is None and (is_given_name(word) or roster.find([token], 0)):
        meant = word
    if meant is None and (parts := _unjoined(token, vocabulary, roster)):
        yield from parts
        return
    meant = meant or next((spelling for spelling in spellings if facts(spelling).known), None)
    meant = meant or _first(speller.slip_for(spellings[0]) for speller in vocabulary.spellers)
    meant = meant or _first(speller.coined_from(spellings[0]) for speller in vocabulary.spellers)
    yield token._replace(text=meant or word)


def _first(spellings: Iterator[str | None]) -> str | None:
    return next(filter(None, spellings), None)


def _listed(term: Term, *fields: str) -> bool:
    return any(sense.field in fields for sense in term.senses)


def _unjoined(token: Token, vocabulary: Vocabulary, roster: Roster) -> list[Token]:
    """«заОлега», «голосуюза» and «травлюОлега» are two words each."""
    word = token.text
    for small in _JOINED_PREPOSITIONS:
        head, tail = word.removesuffix(small), word.removeprefix(small)
        if tail != word and (is_named(roster, tail) or (small == "не" and vocabulary.get((tail,)))):
            cut = len(small)
        elif head != word and len(small) > 1 and len(head) > 3 and vocabulary.get((head,)):
            cut = len(head)
        else:
            continue
        return _cut(token, cut)
    for cut in range(_SHORTEST_VERB, len(word) - 2):
        term = vocabulary.get((word[:cut],))
        if term and _listed(term, "words") and roster.knows(word[cut:]):
            return _cut(token, cut)
    return []


def _cut(token: Token, cut: int) -> list[Token]:
    word, middle = token.text, token.start + cut
    return [token._replace(text=word[:cut], end=middle), Token("word", word[cut:], middle, token.end)]
