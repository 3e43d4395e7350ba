"""Lists the candidates for each move that the sender has."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, product

from parsers.candidates.bindings import bindings_for, closest
from parsers.candidates.candidate import Binding, Candidate, Ground, Head, Tie
from parsers.candidates.heads import heads_of
from parsers.candidates.message import ParsedMessage
from parsers.candidates.withdrawals import withdrawals
from parsers.clauses.clause import Clause
from parsers.lexicon.cues import Cue
from parsers.lexicon.frames import Frame, Part, Place, is_team
from parsers.lexicon.scope import PhaseSlot

_MOST_HEADS = 4
_MOST_COMBINED = 5  # Names for each place of an action that takes several.


@dataclass(frozen=True, slots=True)
class Candidates:
    by_move: Mapping[PhaseSlot, Sequence[Candidate]]
    bindings: Mapping[Place, Sequence[Binding]]  # All that could fill each place.


def find_candidates(message: ParsedMessage) -> Candidates:
    scope = message.scope
    by_move: dict[PhaseSlot, list[Candidate]] = defaultdict(list)
    bindings: dict[Place, list[Binding]] = {}
    if not message.clauses:
        return Candidates({}, {})
    meanings = [word.meaning for clause in message.clauses for word in clause.acting]
    spoken = {
        key for m in meanings for key in (*m.names, *m.foreign, *m.holder, *(key for key, _ in m.labels))
    }
    may_be_two = any(message.for_team) or (scope.private and sum(a.is_name for _, a in message.arguments) > 1)
    for_team = {key for key, frame in scope.held.items() if is_team(frame.action.slot) and may_be_two}
    spoken |= for_team
    for frame in (*scope.held.values(), *scope.foreign.values()):
        if frame.action.withdraws or not (frame.key in spoken or frame in scope.unnamed or frame.choices):
            continue
        heads = heads_of(message, frame)
        # With no word for it, only the move that he is expected to make is worth a guess.
        expected = frame in scope.unnamed or (frame.key in for_team and bool(frame.places))
        if heads or (expected and scope.move_of(frame).phase == scope.phase):
            bindings |= {place: bindings_for(message, frame, place, heads) for place in frame.places}
            move = scope.move_of(frame) if frame.key in scope.held else scope.usual or scope.move_of(frame)
            by_move[move] += _orders(frame, move, heads, [bindings[place] for place in frame.places])
    if scope.usual and (again := _same_again(message)) and scope.moves[scope.usual]:
        by_move[scope.usual].append(Candidate(scope.moves[scope.usual][0], scope.usual, again))
    for move in scope.moves:
        found = list(withdrawals(message, move))
        # «Снимаю голос» is not also a vote that lacks its name.
        said = {each.head.clause for each in found if each.head and each.ground >= Ground.HINT}
        orders = [each for each in by_move[move] if each.bindings or said.isdisjoint(each.clauses)]
        by_move[move] = orders + found
    return Candidates({move: found for move, found in by_move.items() if found}, bindings)


def _same_again(message: ParsedMessage) -> Head | None:
    """«Как вчера» or «+1» may be an order that names neither an action nor a player."""
    for clause in reversed(message.clauses):
        if word := clause.having({Cue.SAME, Cue.FORMER}):
            return Head(clause, word, Ground.NONE)
    return None


def _orders(
    frame: Frame, move: PhaseSlot, heads: Mapping[Clause, Head], options: list[list[Binding]]
) -> Iterator[Candidate]:
    worded = sorted((h for h in heads.values() if h.ground > Ground.PHRASE), key=lambda head: head.ground)
    aimed = {each.head for found in options for each in found if each.stands and each.tie is Tie.CLAUSE}
    aimed |= {heads.get(each.clause) for found in options for each in found if each.stands}
    yield from (Candidate(frame, move, head) for head in worded[-_MOST_HEADS:] if head not in aimed)
    for bindings in _fillings(frame, options):
        found = [binding.head for binding in reversed(bindings) if binding.head]
        yield Candidate(frame, move, max(found, key=lambda head: head.ground, default=None), bindings)


def _fillings(frame: Frame, options: list[list[Binding]]) -> Iterator[tuple[Binding, ...]]:
    if len(options) == 1 and not frame.places[0].param.many:
        yield from ((binding,) for binding in options[0])
    elif len(options) == 1:
        yield from _lists(options[0])
    else:
        for chosen in product(*([*closest(each, _MOST_COMBINED), None] for each in options)):
            bindings = tuple(binding for binding in chosen if binding)
            starts = [
                binding.start for binding in bindings if binding.place.part in (Part.TARGET, Part.SECOND)
            ]
            distinct = len({binding.word for binding in bindings}) == len(bindings)
            if bindings and distinct and not (frame.pair and starts != sorted(starts)):
                yield bindings


def _lists(options: list[Binding]) -> Iterator[tuple[Binding, ...]]:
    nearest = closest(options, _MOST_COMBINED)
    for length in range(1, len(nearest) + 1):
        for chosen in combinations(nearest, length):
            if len({binding.seats for binding in chosen}) == length:
                yield chosen
    standing = tuple({binding.seats: binding for binding in options if binding.stands}.values())
    if len(standing) > _MOST_COMBINED:
        yield standing
