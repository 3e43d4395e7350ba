"""Leaves out what only its wording shows to be no part of the message: our own lines, and a signature."""

from collections.abc import Iterator, Sequence

from parsers.clauses.clause import Sentence
from parsers.lexicon.cues import Cue
from parsers.lexicon.frames import Strength

_LONGEST_SIGNATURE = 4  # Sentences.
_RULES = tuple(sign * 4 for sign in "_-~=—─")


def own_sentences(text: str, sentences: Sequence[Sentence], sender: str) -> list[Sentence]:
    own = list(_without_echoes(text, sentences))
    for index in range(len(own) - 1, max(len(own) - _LONGEST_SIGNATURE - 1, 0), -1):
        if _may_be_afterthought(own[index]):
            break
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


def _may_be_afterthought(sentence: Sentence) -> bool:
    return any(
        clause.cues & {Cue.AMEND, Cue.RETRACT}
        or any(word.meaning.strength >= Strength.WORD or word.meaning.labels for word in clause.acting)
        or (clause.acting and any(argument.is_name for argument in clause.arguments))
        for clause in sentence.clauses
    )


def _signs(text: str, sentence: Sentence, sender: str) -> bool:
    """It is the sender's name on a line of its own, or a motto under a rule."""
    start = sentence.clauses[0].span[0]
    names = [argument for clause in sentence.clauses for argument in clause.arguments if argument.is_name]
    if text[max(start - 10, 0) : start].rstrip().endswith(_RULES):
        return not (names and all(clause.is_fragment for clause in sentence.clauses))
    if sentence.listed or not names or not all(clause.is_fragment for clause in sentence.clauses[:1]):
        return False
    name = names[0]
    signed = not name.preposition and "nom" in name.seats.get(sender, ()) and len(name.seats) == 1
    return signed and (text[start - 1] == "\n" or Cue.GREETING in sentence.clauses[0].cues)
