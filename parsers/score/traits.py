"""What the score weighs. An action's words appear by their kind, so a new role needs no refitting."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from parsers.candidates.candidate import Binding, Candidate, Ground, Head
from parsers.candidates.message import ParsedMessage
from parsers.candidates.search import Candidates
from parsers.clauses.clause import Clause
from parsers.lexicon.frames import Part, Strength, is_team
from parsers.mentions.mention import Symbol
from parsers.score.tags import FILLER, Keys, tag

Traits = tuple[str, ...]

# Each kind of candidate has weights of its own. A vote is worded as in a post wherever it is sent.
_WHATS = ("withdrawal", "guess", "unfinished", "two names", "order")
KINDS = tuple(f"{where} {what}" for where in ("letter", "post") for what in _WHATS)
_NEARBY = 4  # Clauses on either side.


def kind_of(candidate: Candidate, message: ParsedMessage) -> int:
    guessed, several = candidate.ground <= Ground.BOLD, len(candidate.frame.places) > 1
    what = (candidate.withdraws, guessed, bool(candidate.gaps), several, True).index(True)
    return what if message.scope.private and not candidate.move.slot.ballot else what + len(_WHATS)


class Describer:
    """Gives a candidate's traits in groups. Candidates that share a clause or a name share its group."""

    def __init__(self, message: ParsedMessage, candidates: Candidates) -> None:
        self._message, self._candidates = message, candidates
        self._groups: dict[object, Traits] = {}
        self._tags: dict[tuple[Clause, Keys], list[str]] = {}

    def traits(self, candidate: Candidate) -> list[Traits]:
        frame, head = candidate.frame, candidate.head
        keys = frozenset({frame.key})
        if frame.action.withdraws:
            keys |= {each.key for each in self._message.scope.moves[candidate.move]}
        clauses = candidate.clauses
        main = head.clause if head and head.clause in clauses else clauses[-1]
        return [
            self._once((main, keys), self._of_clause(main, keys)),
            self._once((main, keys, head, candidate.move), self._of_action(candidate, main, keys)),
            *(self._once(each, self._of_binding(each, keys, candidate)) for each in candidate.bindings),
            tuple(self._of_whole(candidate, clauses, keys)),
        ]

    def _once(self, key: object, traits: Iterator[str]) -> Traits:
        if key not in self._groups:
            self._groups[key] = tuple(dict.fromkeys(traits))
        return self._groups[key]

    def _tags_of(self, clause: Clause, keys: Keys) -> list[str]:
        if (clause, keys) not in self._tags:
            self._tags[clause, keys] = [tag(word, keys) for word in clause.mentions]
        return self._tags[clause, keys]

    def _of_clause(self, clause: Clause, keys: Keys) -> Iterator[str]:
        clauses, sentence, at = self._message.clauses, clause.sentence, clause.index
        tags = [each for each in self._tags_of(clause, keys) if each != FILLER]
        yield from [f"run {one} {two}" for one, two in pairwise(["^", *tags, "$"])]
        yield from [f"cue {cue}" for cue in sorted(clause.cues)]
        yield from [f"word {word}" for word in _wording(clause)]
        yield f"shape {' '.join(tags[:6])}"
        yield f"symbols {''.join(word.symbol for word in clause.mentions).replace(Symbol.CUE, '')}"
        yield f"stop {_sign(sentence.stop[:1] or '$')} {clause.form} {clause.mark}"
        in_sentence = f"{clause is sentence.clauses[0]} {clause is sentence.clauses[-1]}"
        yield f"place {at == 0} {clause is clauses[-1]} {in_sentence}"
        for other in (*clauses[max(at - _NEARBY, 0) : at], *clauses[at + 1 : at + 1 + _NEARBY]):
            side, beside = "after" if other.index > at else "before", self._tags_of(other, keys)
            if abs(other.index - at) == 1:
                yield f"next {side} {other.sentence is sentence} {' '.join(beside[:3])}"
            holds = f"{bool(other.arguments)} {bool(other.acting)}"
            yield f"other {side} {other.form} {'+'.join(other.moods)} {holds}"
            yield f"ends {side} {_sign(other.sentence.stop[:1])} {other.sentence is sentence}"
            yield from [f"any {side} {each}" for each in beside]
            yield from [f"near {word}" for word in _wording(other)]

    def _of_action(self, candidate: Candidate, clause: Clause, keys: Keys) -> Iterator[str]:
        message, scope, head, move = self._message, self._message.scope, candidate.head, candidate.move
        ground = f"{candidate.ground.name}{min(head.strength, Strength.WORD) if head else 0:d}"
        whose = "ballot" if move.slot.ballot else "team" if is_team(move.slot) else "own"
        yield f"ground {ground} {whose} {bool(candidate.frame.places)} {candidate.frame.key in scope.held}"
        yield f"phase {ground} {move.phase == scope.phase} {move == scope.usual}"
        if scope.team_actions:
            others = any(word.meaning.names.keys() - keys for word in clause.acting)
            yield f"team {whose} {message.for_team[clause.index]} {move == scope.usual} {others}"
        for mood, word in clause.moods.items():
            expected = not keys.isdisjoint(word.meaning.expects)
            yield from (f"mood {mood} {expected}", f"mood {mood} {expected} {ground}")
        sentence = (word for each in clause.sentence.clauses[:_NEARBY] for word in each.mentions)
        if any(word.meaning.expects & keys for word in sentence):
            yield f"expected {ground}"
        if head:
            yield from _of_head(head, ground, keys, message)

    def _of_binding(self, binding: Binding, keys: Keys, candidate: Candidate) -> Iterator[str]:
        clause, head, tie, argument = binding.clause, binding.head, binding.tie, binding.argument
        tags, part = self._tags_of(clause, keys), _part(candidate, binding)
        at = clause.mentions.index(binding.word)
        yield f"who {tags[at]} {part} {tie}"
        yield f"stands {binding.stands} {binding.fit:d} {head and head.ground.name} {tie}"
        yield f"left of {part} {' '.join(tags[max(at - 1, 0) : at])}"
        yield f"right of {part} {' '.join(tags[at + 1 : at + 2])}"
        yield f"seats {min(len(binding.seats), 2)} {self._message.sender in binding.seats} {tags[at]} {part}"
        if head is None or head.clause is not clause:
            yield from [f"apart {part} {each}" for each in tags]
        if head:
            gap = max(-2, min(clause.index - head.clause.index, 3))
            yield f"distance {gap} {clause.sentence is head.clause.sentence} {tie} {bool(head.clause.names)}"
        if argument:
            cases = "/".join(sorted(argument.person.cases))
            yield f"form {argument.preposition} {cases} {clause.form} {tie} {part}"
            yield f"argument {argument.refused} {argument.link} {argument.bold} {part}"
            yield f"label {argument.label and tag(argument.label, keys)} {part} {binding.by_form:d}"
        if argument and clause.verb:
            yield f"takes {clause.verb.facts.lemma} {argument.preposition} {part}"

    def _of_whole(self, candidate: Candidate, clauses: Sequence[Clause], keys: Keys) -> Iterator[str]:
        bindings, frame, used = candidate.bindings, candidate.frame, candidate.words
        yield f"gaps {len(candidate.gaps)} {bool(bindings)} {candidate.ground.name}"
        left = [each for clause in clauses for each in clause.arguments if each.mention not in used]
        shape = f"{bool(bindings)} {bool(frame.places)}"
        yield from [f"unused {tag(each.mention, keys)} {each.preposition} {shape}" for each in left[:4]]
        for binding in bindings[: len(frame.places)]:
            rivals = (each for each in self._candidates.bindings[binding.place] if each.word not in used)
            yield from (self._of_rival(binding, each) for each in rivals)
        for one, two in pairwise(bindings):
            parts = f"{_part(candidate, one)} {_part(candidate, two)}"
            yield f"two {parts} {one.seats == two.seats} {one.head is two.head}"
            if frame.takes_many:
                marks = (two.tie, two.stands, *self._tags_of(two.clause, keys))
                yield from [f"listed {each}" for each in marks]

    def _of_rival(self, binding: Binding, other: Binding) -> str:
        corrects = self._message.corrects_between(*sorted((binding.start, other.start)))
        rival = f"rival {other.start > binding.start} {other.stands} {corrects}"
        return f"{rival} {other.tie} {binding.tie} {other.seats == binding.seats}"


def _of_head(head: Head, ground: str, keys: Keys, message: ParsedMessage) -> Iterator[str]:
    word = head.word
    yield f"head {tag(word, keys)} {ground}"
    yield f"tense {word.facts.future} {word.verb} {ground}"
    shared = any(message.strengths[key] >= Strength.WORD for key in word.meaning.names.keys() - keys)
    yield f"shared {ground} {shared} {any(message.strengths[key] >= Strength.WORD for key in keys)}"
    if head.ground <= Ground.PHRASE:
        (start, end), text = word.span, message.text
        yield f"around {ground} {_sign(text[start - 1 : start])} {_sign(text[end : end + 1])}"
        yield f"bare {ground} {min(len(message.clauses), 3)} {min(len(head.clause.mentions), 3)}"


def _wording(clause: Clause) -> list[str]:
    return [word.facts.lemma or word.token.text for word in clause.mentions if not word.person]


def _part(candidate: Candidate, binding: Binding) -> str:
    """The names of a list weigh as single targets do, so that no role has to teach the score a list."""
    frame, part = candidate.frame, binding.place.part
    targets = sum(place.part is not Part.PERFORMER for place in frame.places)
    return "pair" if frame.pair else "only" if targets == 1 and part is Part.TARGET else part


def _sign(character: str) -> str:
    return character if character in ".,!?@)" else {"\n": "line", " ": "space"}.get(character, "other")
