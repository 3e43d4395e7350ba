"""Leaves out what only its wording shows to be no part of the message: our own lines, and a signature."""

from collections.abc import Iterator, Sequence

from parsers.clauses.clause import Clause, Sentence
from parsers.lexicon.cues import SECOND_THOUGHT, Cue
from parsers.lexicon.frames import Strength

_LONGEST_SIGNATURE = 4  # Sentences.
_RULES = tuple(sign * 4 for sign in "_-~=—─")


def own_sentences(text: str, sentences: Sequence[Sentence], sender: str) -> list[Sentence]:
    own = list(_without_echoes(text, sentences))
    for index in range(len(own) - 1, max(len(own) - _LONGEST_SIGNATURE - 1, 0), -1):
        if any(c.cues & SECOND_THOUGHT or _may_order(c) for c in own[index].clauses):
            break  # An afterthought is no part of a signature.
        if _signs(text, own[index], sender):
            return own[:index]
    return own


def _without_echoes(text: str, sentences: Sequence[Sentence]) -> Iterator[Sentence]:
    """«Например: …» or «Принято: …» runs to the end of its line, and on through a list of more."""
    echoed = None
    for sentence in sentences:
        first = sentence.clauses[0]
        opens = Cue.ECHO in first.mentions[0].cues and text.startswith(":", first.mentions[0].token.end)
        if opens or (echoed is not None and (sentence.line == echoed or sentence.listed or first.in_quotes)):
            echoed = sentence.line
        else:
            echoed = None
            yield sentence


def _may_order(clause: Clause) -> bool:
    return any(clause.names or w.meaning.strength >= Strength.WORD or w.meaning.labels for w in clause.acting)


def _signs(text: str, sentence: Sentence, sender: str) -> bool:
    """It is the sender's name on a line of its own, or a motto under a rule."""
    start = sentence.clauses[0].span[0]
    names = [argument for clause in sentence.clauses for argument in clause.names]
    if text[max(start - 10, 0) : start].rstrip().endswith(_RULES):
        return not (names and all(clause.is_fragment for clause in sentence.clauses))
    if sentence.listed or not names or not sentence.clauses[0].is_fragment:
        return False
    signed = names[0].is_nominative and list(names[0].seats) == [sender]
    return signed and (text[start - 1] == "\n" or Cue.GREETING in sentence.clauses[0].cues)
