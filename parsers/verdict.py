"""Stage 6. From the ranked candidates and their vetoes to a Reading."""

from collections.abc import Mapping, Sequence
from itertools import islice, product

from engine.orders import Order
from parsers.candidates.candidate import BLANK, Candidate, Ground
from parsers.candidates.message import ParsedMessage
from parsers.candidates.search import Candidates
from parsers.choice import choose, is_sure, score_of
from parsers.lexicon.scope import PhaseSlot
from parsers.reading import Doubt, Reading, Trace, Weighed
from parsers.score.weights import Ranking
from parsers.vetoes.case import Case, Objection
from parsers.vetoes.table import Veto, objections

Orders = tuple[Order, ...]
Judged = Mapping[Candidate, Sequence[tuple[Veto, Objection]]]  # The best for each move, with what it met.

_MOST_SKETCHES = 8
_MOST_DOUBTS = 3
_MOST_TRACED = 5


def is_whole(orders: Orders) -> bool:
    return all(BLANK not in order.args for order in orders)


def verdict(message: ParsedMessage, candidates: Candidates, rankings: Mapping[PhaseSlot, Ranking]) -> Reading:
    ranked = sorted(rankings.values(), key=lambda ranking: ranking.nothing)
    best = choose(message, candidates, ranked)
    # Of talk, the trace still shows what its likeliest candidate met.
    shown = best or [ranking.entries[0][0] for ranking in ranked[:1]]
    judged = {
        each: objections(Case(each, message, candidates, [other for other in shown if other is not each]))
        for each in sorted(shown, key=lambda each: each.clauses[0].index)
    }
    entries = sorted((entry for ranking in ranked for entry in ranking.entries), key=lambda entry: -entry[1])
    trace = Trace(
        tuple(Weighed(each.order, round(chance, 3)) for each, chance in entries[:_MOST_TRACED]),
        round(score_of(shown, ranked), 3),
        tuple(dict.fromkeys(veto.name for met in judged.values() for veto, _ in met)),
    )
    return _reading(message, judged, trace) if best else Reading("none", text=message.text, trace=trace)


def _reading(message: ParsedMessage, chosen: Judged, trace: Trace) -> Reading:
    doubts = [_doubt(message.text, candidate, *found) for candidate, met in chosen.items() for found in met]
    if any(doubt.code == "rival_orders" for doubt in doubts):
        doubts = [doubt for doubt in doubts if doubt.code != "extra_name"]  # It is the rival's.
    marks = tuple(sorted({clause.span for candidate in chosen for clause in candidate.clauses}))
    if not doubts and not is_sure(message, chosen.keys(), trace.score):
        doubts.append(Doubt("unlikely", message.text[marks[0][0] : marks[-1][1]]))
    combined = product(*(_versions(each, [found for _, found in met]) for each, met in chosen.items()))
    sketches = tuple(dict.fromkeys(islice(combined, _MOST_SKETCHES)))
    whole = tuple(filter(is_whole, sketches))
    phases = [c.move.phase for c in chosen if c.withdraws and len(c.frame.action.phases) > 1]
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


def _versions(candidate: Candidate, met: Sequence[Objection]) -> list[Order]:
    """What the player may be offered for one move, in the sequence in which he wrote it."""
    offered = [candidate, *(rival for objection in met for rival in objection.rivals)]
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
