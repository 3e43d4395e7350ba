"""Cuts a text into sentences at its stops, and into clauses at its commas and by the grammar."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from parsers.clauses import grammar
from parsers.clauses.clause import Argument, Clause, Sentence
from parsers.clauses.mood import moods_of
from parsers.clauses.own_words import own_sentences
from parsers.clauses.pronouns import Referents
from parsers.lexicon.cues import SECOND_THOUGHT, Cue
from parsers.lexicon.scope import NO_MEANING
from parsers.mentions.mention import VERBS, Mention, Span, Symbol
from parsers.tokens import Token

_MARKS = (Symbol.PAUSE, Symbol.STOP, Symbol.QUOTE)
_IDLE_AFTER = {
    Symbol.WORD: {Symbol.WORD, Symbol.OPENER, Symbol.DEPENDENT, *VERBS},
    Symbol.MODIFIER: {Symbol.MODIFIER},
    Symbol.COLON: {Symbol.COLON},
}
_CONTENT = (Symbol.WORD, Symbol.THING, Symbol.MODIFIER, Symbol.VERB, Symbol.THIRD_PERSON, Symbol.INFINITIVE)
_PLAIN_PREPOSITIONS = {"во": "в", "ко": "к", "со": "с", "обо": "о", "супротив": "против", "протиф": "против"}
_END = Mention(Symbol.STOP, Token("stop", "", 0, 0))


class _Stretch(NamedTuple):
    """The words between two punctuation marks."""

    mentions: list[Mention]
    closing: Mention
    in_quotes: bool


def find_clauses(
    text: str, mentions: Sequence[Mention], bold: Sequence[Span], referents: Referents
) -> list[Clause]:
    sentences = [Sentence(0, 0)]
    for stretch in _stretches(mentions):
        sentence, closing = sentences[-1], stretch.closing.token
        sentence.clauses.extend(_clauses(stretch, sentence, bold))
        if stretch.closing.symbol is Symbol.STOP and sentence.clauses:
            sentence.stop = closing.text
            sentences.append(sentence := Sentence(len(sentences), sentence.line))
        sentence.line += closing.text == "\n"
        sentence.listed |= closing.kind == "bullet"
    own = own_sentences(text, sentences[:-1], referents.sender)
    clauses = [clause for sentence in own for clause in sentence.clauses]
    for index, clause in enumerate(clauses):
        clause.index = index
        clause.moods = moods_of(clause, clauses[index - 1] if index else None)
    referents.resolve(clauses)
    return clauses


def _stretches(mentions: Sequence[Mention]) -> Iterator[_Stretch]:
    quotes = _quotation_marks(mentions)
    words: list[Mention] = []
    in_quotes = False
    for mention in _without_pleas(mentions):
        if mention.symbol not in _MARKS:
            if len(words) == grammar.LONGEST_STRETCH or _lacks_comma(words, mention):
                yield _Stretch(words, mention, in_quotes)
                words = []
            words.append(mention)
        elif mention.token.text == "\n" and words and words[-1].token.text == ":":
            continue  # A heading on a line of its own goes with the next line.
        elif mention.symbol is not Symbol.QUOTE or mention in quotes:
            yield _Stretch(words, mention, in_quotes)
            words = []
            in_quotes ^= mention in quotes
    yield _Stretch(words, _END, in_quotes)


def _without_pleas(mentions: Sequence[Mention]) -> Iterator[Mention]:
    """«Отмените, пожалуйста, охрану» is one clause."""
    index = 0
    while index < len(mentions):
        yield mentions[index]
        aside = mentions[index + 1 : index + 4] if mentions[index].verb else ()
        interrupts = len(aside) == 3 and aside[0].token.text == aside[2].token.text == ","
        index += 4 if interrupts and aside[1].cues - {Cue.SORRY} == {Cue.FILLER} else 1


def _lacks_comma(words: Sequence[Mention], following: Mention) -> bool:
    """«Голосую за Алису блин за Злату»."""
    return bool(following.cues & SECOND_THOUGHT and any(w.meaning.names for w in words) and words[-1].person)


def _quotation_marks(mentions: Sequence[Mention]) -> set[Mention]:
    """The marks around quoted speech. Those around one name or one ability quote nobody."""
    marks: set[Mention] = set()
    opened = None
    for index, mention in enumerate(mentions):
        if mention.symbol is not Symbol.QUOTE:
            continue
        if opened is None or mention.token.text in "«„":
            opened = None if mention.token.text == "»" else index
        else:
            marks |= {mentions[opened], mention} if index - opened > 2 else set()
            opened = None
    return marks


def _clauses(stretch: _Stretch, sentence: Sentence, bold: Sequence[Span]) -> Iterator[Clause]:
    words = stretch.mentions
    # The grammar is shown no cues, nor words that change nothing for it, so that more stretches look alike.
    shown: list[int] = []
    for position, word in enumerate(words):
        last = words[shown[-1]].symbol if shown else Symbol.OPENER
        if word.symbol is not Symbol.CUE and last not in _IDLE_AFTER.get(word.symbol, ()):
            shown.append(position)
    seen = [words[position] for position in shown]
    symbols = "".join(word.symbol for word in seen)
    shapes = grammar.parse(symbols) if seen else [grammar.ClauseShape(0, None, ())]
    start = 0
    for shape in shapes:
        # A cue between two clauses opens the second, and any other unseen word ends the first.
        between = range(shown[shape.end - 1], shown[shape.end]) if shape.end < len(shown) else ()
        end = max((at + 1 for at in between if words[at].symbol is not Symbol.CUE), default=len(words))
        own = [word for word in words[start:end] if word.symbol is not Symbol.COLON]
        if own:
            headed = words[start].symbol is Symbol.COLON or words[end - 1].symbol is Symbol.COLON
            yield Clause(
                sentence,
                own,
                None if shape.verb is None else seen[shape.verb],
                _arguments(shape.arguments, seen, bold),
                ":" if headed and start else "" if start or not sentence.clauses else ",",
                stretch.in_quotes,
                frozenset().union(*(word.cues for word in own)),
                [word for word in own if word.meaning.acts],
                [word for word in own if word.meaning is NO_MEANING and word.symbol in _CONTENT],
            )
        start = end


def _arguments(
    shapes: Sequence[grammar.ArgumentShape], seen: Sequence[Mention], bold: Sequence[Span]
) -> list[Argument]:
    arguments: list[Argument] = []
    for shape in shapes:
        mention, preposition, owned, label, refusal, link = (None if at is None else seen[at] for at in shape)
        assert mention and mention.person
        person, (start, end) = mention.person, mention.span
        argument = Argument(mention, person, person.seats, label=label, refused=refusal is not None)
        argument.headed = shape.person > 0 and seen[shape.person - 1].symbol is Symbol.COLON
        argument.bold = any(start < bold_end and bold_start < end for bold_start, bold_end in bold)
        # In «по командной Сеня стреляет» the preposition ends at the adjective.
        described = mention.symbol is Symbol.SUBJECT and seen[shape.person - 1].symbol is Symbol.MODIFIER
        if preposition and not described:
            argument.preposition = _PLAIN_PREPOSITIONS.get(preposition.token.text, preposition.token.text)
        if owned:
            _relate(argument, owned)
        if link and arguments:
            argument.link = Cue.OR if Cue.OR in link.cues else Cue.AND
            argument.preposition = argument.preposition or arguments[-1].preposition
            argument.label = argument.label or arguments[-1].label
        arguments.append(argument)
    return arguments


def _relate(argument: Argument, noun: Mention) -> None:
    """The noun before a name is his title («к госпоже Хюррем»), his own («в покои Ибрагима») or neither."""
    person = argument.person
    if noun.symbol is Symbol.NOUN:
        argument.label = noun
    if noun.facts.animate and noun.facts.cases & person.cases and Cue.RELATION not in noun.cues:
        return
    # In «беру паровозом Лёлика» the noun is no object, so the name is.
    aside = not argument.preposition and noun.facts.cases == {"ins"}
    if "gen" in person.cases and not (person.pronoun or aside):
        argument.owned = noun
    else:
        argument.preposition = ""  # In «в щербет Сулейману» it goes with the sherbet.
