"""Stage 6. From the ranked candidates and their vetoes to a Reading."""

from collections.abc import Mapping, Sequence
from itertools import islice, product
from typing import NamedTuple

from engine.orders import Order
from parsers.candidates.candidate import BLANK, Candidate, Ground, Tie
from parsers.candidates.message import ParsedMessage
from parsers.candidates.search import Candidates
from parsers.lexicon.cues import Cue
from parsers.lexicon.scope import PhaseSlot
from parsers.mentions.mention import Mention
from parsers.reading import Doubt, Reading, Trace, Weighed
from parsers.russian.morphology import VerbForm
from parsers.score.weights import Ranking
from parsers.vetoes.case import Case, Objection
from parsers.vetoes.table import Veto, objections

Orders = tuple[Order, ...]

WORTH_ASKING = 0.15  # With less chance of an order than this, the message is talk.
SURE_ENOUGH = 0.8  # With a lower score than this, an order that met no veto is still asked about.
_SMALL_WORDS = frozenset({Cue.PREPOSITION, Cue.FILLER, Cue.LET, Cue.AND, Cue.TEAM, Cue.OWN})
_MOST_SKETCHES = 8
_MOST_DOUBTS = 3
_MOST_TRACED = 5


class _Choice(NamedTuple):
    """The best candidate for one move."""

    candidate: Candidate
    objections: Sequence[tuple[Veto, Objection]]


def is_whole(orders: Orders) -> bool:
    return all(BLANK not in order.args for order in orders)


def verdict(message: ParsedMessage, candidates: Candidates, rankings: Mapping[PhaseSlot, Ranking]) -> Reading:
    ranked = sorted(rankings.values(), key=lambda ranking: ranking.nothing)
    best = _best(message, candidates, ranked)
    judged = best or [ranking.entries[0][0] for ranking in ranked[:1]]
    choices = [
        _Choice(each, objections(Case(each, message, candidates, [c for c in judged if c is not each])))
        for each in sorted(judged, key=lambda each: each.clauses[0].index if each.clauses else 0)
    ]
    score = min((_chance(ranking, judged) for ranking in ranked), default=0.0)
    entries = sorted((entry for ranking in ranked for entry in ranking.entries), key=lambda entry: -entry[1])
    trace = Trace(
        tuple(
            Weighed(each.order, round(chance, 3))
            for each, chance in entries[:_MOST_TRACED]
            if each.head or each.bindings
        ),
        round(score, 3),
        tuple(dict.fromkeys(veto.name for choice in choices for veto, _ in choice.objections)),
    )
    if not best:
        return Reading("none", text=message.text, trace=trace)
    return _reading(message, choices, trace)


def _best(message: ParsedMessage, candidates: Candidates, ranked: Sequence[Ranking]) -> list[Candidate]:
    """One for each move that the message may be about."""
    best: list[Candidate] = []
    for ranking in ranked:
        candidate = ranking.entries[0][0]
        if any(_overlap(candidate, other) for other in best):
            continue
        likely = 1 - ranking.nothing >= WORTH_ASKING
        if likely or _is_too_plain_to_drop(Case(candidate, message, candidates, best)):
            best.append(candidate)
    return best


def _chance(ranking: Ranking, chosen: Sequence[Candidate]) -> float:
    """That this move was read right. Whether its words belong to another move is for a veto to say."""
    candidate, chance = ranking.entries[0]
    if candidate in chosen:
        return chance
    return 1.0 if any(_overlap(candidate, other) for other in chosen) else ranking.nothing


def _overlap(one: Candidate, chosen: Candidate) -> bool:
    """One word and one name give one order. «Блокирую и убиваю Олега» has two words."""
    if one.head and chosen.head and one.head.word is chosen.head.word:
        return True
    shared = {binding.word for binding in one.bindings} & {binding.word for binding in chosen.bindings}
    own_word = one.head and one.ground is Ground.WORD and chosen.frame.key not in one.head.word.meaning.names
    return bool(shared) and not (own_word and chosen.ground >= Ground.HINT)


def _is_too_plain_to_drop(case: Case) -> bool:
    """Whatever the score, «охраняю Олега» is never passed over in silence, nor is a letter's second order."""
    candidate, head, message = case.candidate, case.candidate.head, case.message
    if head is None or head.ground < Ground.GENERAL or not all(each.stands for each in candidate.bindings):
        return False
    if case.others:
        apart = all(head.clause not in other.clauses for other in case.others)
        named = case.seats - {message.sender} and all(each.tie is Tie.CLAUSE for each in candidate.bindings)
        if apart and named and candidate.move.phase == message.scope.phase:
            return _at_most_unfinished(case)
    if head.word.verb is not VerbForm.MINE or head.ground < Ground.HINT:
        return False
    if message.scope.private and len(message.clauses) == 1 and not head.clause.strays:
        return _at_most_unfinished(case)
    return head.ground is Ground.WORD and not objections(case)


def _at_most_unfinished(case: Case) -> bool:
    return all(veto.doubt == "missing_argument" for veto, _ in objections(case))


def _reading(message: ParsedMessage, choices: Sequence[_Choice], trace: Trace) -> Reading:
    chosen = [choice.candidate for choice in choices]
    doubts = [
        _doubt(message.text, choice.candidate, *found) for choice in choices for found in choice.objections
    ]
    marks = tuple(sorted({clause.span for candidate in chosen for clause in candidate.clauses}))
    if not doubts and trace.score < SURE_ENOUGH and not _is_nothing_else(message, chosen):
        doubts.append(Doubt("unlikely", message.text[marks[0][0] : marks[-1][1]] if marks else ""))
    combined = product(*map(_versions, choices))
    sketches = tuple(dict.fromkeys(islice(combined, _MOST_SKETCHES)))
    whole = tuple(filter(is_whole, sketches))
    phases = [c.move.phase for c in chosen if c.frame.action.withdraws and len(c.frame.action.phases) > 1]
    return Reading(
        "unsure" if doubts else "clear",
        whole[0] if whole else tuple(order for order in sketches[0] if is_whole((order,))),
        tuple(doubts[:_MOST_DOUBTS]),
        whole if doubts else (),
        about=tuple(dict.fromkeys(order.action for sketch in sketches for order in sketch)),
        text=message.text,
        marks=marks,
        explicit=all(candidate.ground > Ground.BOLD for candidate in chosen),
        bold=all(_in_bold(candidate, message) for candidate in chosen),
        conditional=any(doubt.code == "conditional" for doubt in doubts),
        sketches=sketches if doubts else (),
        phase=phases[0] if phases else None,
        trace=trace,
    )


def _is_nothing_else(message: ParsedMessage, chosen: Sequence[Candidate]) -> bool:
    """The message is the orders in their own words, or one name, so that the score has nothing to doubt."""
    clauses = {clause for candidate in chosen for clause in candidate.clauses}
    bound = {binding.word for candidate in chosen for binding in candidate.bindings}
    words = [word for clause in message.clauses for word in clause.mentions if word not in bound]
    if not words:
        return True
    keys = {candidate.frame.key for candidate in chosen}
    worded = all(each.ground is Ground.WORD and all(b.stands for b in each.bindings) for each in chosen)
    urged = not message.scope.private and any(w.verb not in (None, VerbForm.MINE) for w in words)
    return (
        worded
        and not urged
        and len(clauses) == len(message.clauses)
        and all(_is_part(word, keys) for word in words)
    )


def _is_part(word: Mention, keys: set[str]) -> bool:
    meaning = word.meaning
    own = meaning.names.keys() & keys or any(key in keys for key, _ in meaning.labels)
    return bool(own or meaning.cues & _SMALL_WORDS or (word.person and word.person.pronoun == "speaker"))


def _versions(choice: _Choice) -> list[Order]:
    """What the player may be offered for one move, in the sequence in which he wrote it."""
    offered = [choice.candidate, *(rival for _, objection in choice.objections for rival in objection.rivals)]
    offered.sort(key=lambda each: [binding.start for binding in each.bindings if binding.argument])
    return list(dict.fromkeys(order for each in offered for order in islice(each.sketches(), _MOST_SKETCHES)))


def _doubt(text: str, candidate: Candidate, veto: Veto, objection: Objection) -> Doubt:
    words = text[slice(*objection.words)] if objection.words else ""
    param = objection.place.param.key if objection.place else None
    return Doubt(veto.doubt, words, objection.seats, candidate.frame.key, param)


def _in_bold(candidate: Candidate, message: ParsedMessage) -> bool:
    """An order with no target is bold if its words are."""
    spans = [b.word.span for b in candidate.bindings] or [clause.span for clause in candidate.clauses]
    return any(start < stop and begin < end for start, end in spans for begin, stop in message.bold)
