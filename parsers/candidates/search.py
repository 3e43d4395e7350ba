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
from parsers.lexicon.frames import Frame, Part, Place
from parsers.lexicon.scope import PhaseSlot

_AGAIN = frozenset({Cue.SAME, Cue.FORMER})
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
    meanings = [word.meaning for clause in message.clauses for word in clause.acting]
    spoken = {key for m in meanings for key in (*m.names, *m.foreign, *m.holder, *dict(m.labels))}
    may_be_two = any(message.for_team) or (scope.private and sum(len(c.names) for c in message.clauses) > 1)
    # With no word for it, only a move that he is expected to make is worth a guess.
    expected = {frame.key for frame in scope.unnamed} | (scope.team_actions if may_be_two else set())
    for frame in (*scope.held.values(), *scope.foreign.values()):
        if frame.action.withdraws or not (frame.key in spoken or frame.key in expected or frame.choices):
            continue
        heads = heads_of(message, frame)
        if heads or (frame.key in expected and frame.places and scope.move_of(frame).phase == scope.phase):
            bindings |= {place: bindings_for(message, frame, place, heads) for place in frame.places}
            move = scope.move_of(frame) if frame.key in scope.held else scope.usual or scope.move_of(frame)
            by_move[move] += _orders(frame, move, heads, [bindings[place] for place in frame.places])
    # «Как вчера» or «+1» may be an order that names neither an action nor a player.
    again = [Head(c, word, Ground.NONE) for c in message.clauses if (word := c.having(_AGAIN))]
    if again and scope.usual and scope.moves[scope.usual]:
        by_move[scope.usual].append(Candidate(scope.moves[scope.usual][0], scope.usual, again[-1]))
    for move in scope.moves:
        found = list(withdrawals(message, move))
        # «Снимаю голос» is not also a vote that lacks its name.
        said = {each.head.clause for each in found if each.head and each.ground >= Ground.HINT}
        orders = [each for each in by_move[move] if each.bindings or said.isdisjoint(each.clauses)]
        by_move[move] = orders + found
    return Candidates({move: found for move, found in by_move.items() if found}, bindings)


def _orders(
    frame: Frame, move: PhaseSlot, heads: Mapping[Clause, Head], options: list[list[Binding]]
) -> Iterator[Candidate]:
    worded = sorted((h for h in heads.values() if h.ground > Ground.PHRASE), key=lambda head: head.ground)
    aimed = {each.head for found in options for each in found if each.stands and each.tie is Tie.CLAUSE}
    aimed |= {heads.get(each.clause) for found in options for each in found if each.stands}
    yield from (Candidate(frame, move, head) for head in worded[-_MOST_HEADS:] if head not in aimed)
    for bindings in _fillings(frame, options):
        found = [binding.head for binding in reversed(bindings) if binding.head]
        yield Candidate(frame, move, max(found, key=lambda head: head.ground, default=None), *bindings)


def _fillings(frame: Frame, options: list[list[Binding]]) -> Iterator[tuple[Binding, ...]]:
    if len(options) == 1:
        yield from ((binding,) for binding in options[0])
        yield from _lists(options[0]) if frame.takes_many else ()
        return
    for chosen in product(*([*closest(each, _MOST_COMBINED), None] for each in options)):
        bindings = tuple(binding for binding in chosen if binding)
        starts = [each.start for each in bindings if each.place.part in (Part.TARGET, Part.SECOND)]
        distinct = len({binding.word for binding in bindings}) == len(bindings)
        if bindings and distinct and not (frame.pair and starts != sorted(starts)):
            yield bindings


def _lists(options: list[Binding]) -> Iterator[tuple[Binding, ...]]:
    """Names that he only talked of before he gave the order are no part of its list."""
    worded = (b for b in options if b.head and b.head.clause is b.clause and b.head.ground >= Ground.HINT)
    if first := next((each for each in worded if each.stands), None):
        beside = first.clause.sentence.clauses
        options = [b for b in options if b.start >= first.start or (b.stands and b.clause in beside)]
    nearest = closest(options, _MOST_COMBINED)
    for length in range(2, len(nearest) + 1):
        lists = combinations(nearest, length)
        yield from (names for names in lists if len({each.seats for each in names}) == length)
    standing = tuple({binding.seats: binding for binding in options if binding.stands}.values())
    if len(standing) > _MOST_COMBINED:
        yield standing
