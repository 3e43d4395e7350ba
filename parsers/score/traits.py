"""What the score weighs. An action's words appear by their kind, so a new role needs no refitting."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from parsers.candidates.candidate import Binding, Candidate, Ground, Head, Tie
from parsers.candidates.message import ParsedMessage
from parsers.candidates.search import Candidates
from parsers.candidates.withdrawals import moves_named
from parsers.clauses.clause import Argument, Clause
from parsers.lexicon.frames import Part, Strength, is_team
from parsers.score.tags import FILLER, Keys, tag

Traits = tuple[str, ...]

# Each kind of candidate has weights of its own. A vote is worded as in a post wherever it is sent.
KINDS = tuple(f"{where} {what}" for where in ("letter", "post") for what in ("order", "guess", "withdrawal"))
WORDING = "="  # Opens the traits that name a very word.
_NEARBY = 4  # Clauses on either side.


def kind_of(candidate: Candidate, message: ParsedMessage) -> int:
    what = 2 if candidate.frame.action.withdraws else 0 if candidate.ground > Ground.BOLD else 1
    return what if message.scope.private and not candidate.move.slot.ballot else what + 3


class Describer:
    """Gives a candidate's traits in groups. Candidates that share a clause or a name share its group."""

    def __init__(self, message: ParsedMessage, candidates: Candidates) -> None:
        self._message, self._candidates = message, candidates
        self._worded = {move: any(map(_is_worded, found)) for move, found in candidates.by_move.items()}
        self._groups: dict[object, Traits] = {}
        self._tags: dict[tuple[Clause, Keys], list[str]] = {}

    def traits(self, candidate: Candidate) -> list[Traits]:
        frame, head = candidate.frame, candidate.head
        keys = frozenset({frame.key})
        if frame.action.withdraws:
            keys |= {each.key for each in self._message.scope.moves[candidate.move]}
        clauses = candidate.clauses or self._message.clauses[-1:]
        main = head.clause if head and head.clause in clauses else clauses[-1]
        return [
            self._once((main, keys), self._of_clause(main, keys)),
            self._once((main, keys, head, candidate.move), self._of_action(candidate, main, keys)),
            *(self._once(each, self._of_binding(each, keys, candidate)) for each in candidate.bindings),
            tuple(self._of_whole(candidate, clauses)),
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
        yield from [f"has {each}" for each in tags]
        yield from [f"run {one} {two}" for one, two in pairwise(["^", *tags, "$"])]
        yield from [f"cue {cue}" for cue in sorted(clause.cues)]
        yield from [WORDING + word for word in _wording(clause)]
        yield f"shape {' '.join(tags[:6])}"
        in_sentence = f"{clause is sentence.clauses[0]} {clause is sentence.clauses[-1]}"
        yield f"place {at == 0} {clause is clauses[-1]} {in_sentence}"
        yield f"marks {clause.mark} {_sign(sentence.stop[:1])} {sentence.listed}"
        yield f"size {min(len(clauses), 6)}"
        before, after = clauses[max(at - _NEARBY, 0) : at][::-1], clauses[at + 1 : at + 1 + _NEARBY]
        for side, nearby in (("before", before), ("after", after)):
            for other in nearby[:1]:
                near, beside = f"{side} {other.sentence is sentence}", self._tags_of(other, keys)
                yield f"{near} shape {' '.join(beside[:3])}"
                yield from [f"{near} {each}" for each in (*beside, *other.moods)]
            yield from [f"{side} any {each}" for other in nearby for each in self._tags_of(other, keys)]
            yield from [f"{WORDING}near {word}" for other in nearby for word in _wording(other)]

    def _of_action(self, candidate: Candidate, clause: Clause, keys: Keys) -> Iterator[str]:
        message, scope, head, move = self._message, self._message.scope, candidate.head, candidate.move
        strength = min(head.strength, Strength.WORD) if head else Strength.NONE
        ground = f"{candidate.ground.name}{strength:d}"
        whose = "ballot" if move.slot.ballot else "team" if is_team(move.slot) else "own"
        aimed = bool(candidate.frame.places)
        meanings = [word.meaning for word in clause.acting]
        others = max((s for each in meanings for key, s in each.names.items() if key not in keys), default=0)
        foreign = any(each.foreign and not each.names for each in meanings)
        yield f"ground {ground} {whose} {aimed}"
        yield f"ground {ground} strays {min(len(clause.strays), 3)} {aimed}"
        yield f"others {strength:d} {min(others, Strength.WORD):d}"
        yield f"phase {ground} {move.phase == scope.phase} {move == scope.usual}"
        yield f"foreign {ground} {candidate.frame.key in scope.foreign} {foreign}"
        if scope.has_team:
            yield f"team {whose} {message.for_team[clause.index]} {move == scope.usual} {bool(others)}"
        for mood, word in clause.moods.items():
            expected = not keys.isdisjoint(word.meaning.expects)
            yield from (f"{mood} {expected}", f"{mood} {expected} {ground}")
        if not clause.moods:
            yield f"plain {ground}"
        sentence = (word for each in clause.sentence.clauses[:_NEARBY] for word in each.mentions)
        if any(word.meaning.expects & keys for word in sentence):
            yield f"expected {ground}"
        if candidate.frame.action.withdraws:
            yield f"moves {len(moves_named(message, clause))} {ground} {whose}"
        if head:
            yield f"ground {ground} form {clause.form} {head.word.verb} {head.clause is clause}"
            yield from self._of_head(head, ground, keys, clause)

    def _of_head(self, head: Head, ground: str, keys: Keys, clause: Clause) -> Iterator[str]:
        message, word = self._message, head.word
        yield f"word {tag(word, keys)} {ground}"
        yield f"{WORDING}head {'' if word.person else word.token.text}"
        shared = any(message.strengths[key] >= Strength.WORD for key in word.meaning.names.keys() - keys)
        yield f"shared {ground} {shared} {any(message.strengths[key] >= Strength.WORD for key in keys)}"
        if head.ground <= Ground.PHRASE:
            (start, end), text = word.span, message.text
            yield f"around {ground} {_sign(text[start - 1 : start])} {_sign(text[end : end + 1])}"
            yield f"bare {ground} {min(len(message.clauses), 3)} {min(len(clause.mentions), 3)}"

    def _of_binding(self, binding: Binding, keys: Keys, candidate: Candidate) -> Iterator[str]:
        clause, head, tie, part = binding.clause, binding.head, binding.tie, _part(candidate, binding)
        how = f"{tie} {binding.fit:d} {binding.by_form:d} {binding.claimed}"
        tags = self._tags_of(clause, keys)
        at = clause.mentions.index(binding.word)
        yield from (f"bound {how}", f"bound {how} {part}", f"who {tags[at]} {part} {tie}")
        yield f"stands {binding.stands} {head and head.ground.name} {tie}"
        yield f"beside {part} {' '.join(tags[max(at - 1, 0) : at])} _"
        yield f"beside {part} {' '.join(tags[max(at - 2, 0) : at])} _ {tie}"
        yield f"beside {part} _ {' '.join(tags[at + 1 : at + 2])}"
        yield f"seats {min(len(binding.seats), 2)} {self._message.sender in binding.seats} {tags[at]} {part}"
        yield from [f"name {mood} {tie}" for mood in clause.moods]
        if head is None or head.clause is not clause:
            yield from [f"apart {part} {each}" for each in tags]
        if head:
            yield from self._of_distance(binding, head)
        if binding.argument:
            yield from _of_argument(binding, binding.argument, keys, part)
        yield from self._of_rivals(binding, part)

    def _of_distance(self, binding: Binding, head: Head) -> Iterator[str]:
        gap = binding.clause.index - head.clause.index
        named = any(argument.is_name for argument in head.clause.arguments)
        same = binding.clause.sentence is head.clause.sentence
        yield f"distance {max(-2, min(gap, 3))} {same} {binding.tie} {named}"
        if gap:
            corrects = self._message.corrects_between(head.word.token.start + 1, binding.start)
            yield f"lent {corrects} {binding.tie} {named} {'+'.join(head.clause.moods)}"

    def _of_rivals(self, binding: Binding, part: str) -> Iterator[str]:
        rivals = [each for each in self._candidates.bindings[binding.place] if each.word is not binding.word]
        yield f"rivals {min(len(rivals), 3)} {binding.tie}"
        for other in rivals:
            side = "later" if other.start > binding.start else "earlier"
            if other.seats == binding.seats:
                yield f"again {side} {other.argument is not None and other.argument.refused} {other.stands}"
            elif other.stands:
                rival = (
                    f"rival {side} {self._message.corrects_between(*sorted((binding.start, other.start)))}"
                )
                yield f"{rival} {other.tie} {binding.tie} {part == 'many'}"
                yield f"{rival} {other.clause is binding.clause} {other.fit:d} {binding.fit:d} {part}"
            elif other.tie is Tie.LOOSE:
                yield f"name {side} {binding.tie}"

    def _of_whole(self, candidate: Candidate, clauses: Sequence[Clause]) -> Iterator[str]:
        bindings, ground, gaps = candidate.bindings, candidate.ground.name, len(candidate.gaps)
        filled = "+".join(dict.fromkeys(_part(candidate, binding) for binding in bindings))
        yield from (f"filled {filled} {gaps} {ground}", f"gaps {gaps} {bool(bindings)} {ground}")
        if candidate.ground < Ground.WORD or gaps or any(each.tie is not Tie.CLAUSE for each in bindings):
            outdone = self._worded[candidate.move]
            yield f"outdone {outdone} {bool(gaps)} {ground}"
        used = {binding.word for binding in bindings}
        left = [each for clause in clauses for each in clause.arguments if each.mention not in used]
        shape = f"{bool(bindings)} {bool(candidate.frame.places)}"
        yield from [f"left {tag(each.mention, frozenset())} {each.preposition} {shape}" for each in left[:4]]
        for one, two in pairwise(bindings):
            near = "clause" if one.clause is two.clause else one.clause.sentence is two.clause.sentence
            parts = f"{_part(candidate, one)} {_part(candidate, two)}"
            corrects = self._message.corrects_between(*sorted((one.start, two.start)))
            yield f"two {parts} {near} {one.start < two.start}"
            yield f"two {one.tie} {two.tie} {near} {corrects}"
            yield f"two {parts} {one.seats == two.seats} {one.head is two.head}"


def _of_argument(binding: Binding, argument: Argument, keys: Keys, part: str) -> Iterator[str]:
    clause, preposition = binding.clause, argument.preposition
    form = f"{preposition} {'/'.join(sorted(argument.person.cases))}"
    yield from (f"form {form} {part}", f"form {form} {clause.form} {binding.tie} {part}")
    yield f"preposition {preposition} {binding.head and binding.head.ground.name} {part}"
    yield f"argument {argument.refused} {argument.link} {argument.bold} {part}"
    yield f"owned {argument.owned and tag(argument.owned, keys)} {part}"
    yield f"label {argument.label and tag(argument.label, keys)} {part} {binding.by_form:d}"
    yield f"rank {part} {clause.arguments[0] is argument} {min(len(clause.arguments), 3)}"
    if clause.verb:
        yield f"{WORDING}takes {clause.verb.facts.lemma} {preposition} {part}"


def _is_worded(candidate: Candidate) -> bool:
    """It is a whole order in the action's own words."""
    bindings = candidate.bindings
    plain = bindings and all(each.stands and each.tie is Tie.CLAUSE for each in bindings)
    return candidate.ground is Ground.WORD and bool(plain) and not candidate.gaps


def _wording(clause: Clause) -> list[str]:
    return [word.facts.lemma or word.token.text for word in clause.mentions if not word.person]


def _part(candidate: Candidate, binding: Binding) -> str:
    frame, part = candidate.frame, binding.place.part
    if binding.place.param.many or frame.pair:
        return "pair" if frame.pair else "many"
    targets = sum(place.part is not Part.PERFORMER for place in frame.places)
    return "only" if targets == 1 and part is Part.TARGET else part


def _sign(character: str) -> str:
    return character if character in ".,!?@)" else {"\n": "line", " ": "space"}.get(character, "other")
