"""Ranks the candidates of each move. `python -m tools.parser.fit` writes the weights."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import repeat
from math import exp
from pathlib import Path

from engine.orders import Order
from parsers.candidates.candidate import Candidate, Ground, Tie
from parsers.candidates.message import ParsedMessage
from parsers.candidates.search import Candidates
from parsers.lexicon.scope import PhaseSlot
from parsers.score.traits import KINDS, Describer, kind_of

TABLE = Path(__file__).with_name("weights.tsv")
SCALE = 100  # The table holds whole numbers.


@dataclass(frozen=True, slots=True)
class Ranking:
    """Candidates that give the same order are one entry, which the likeliest of them stands for."""

    entries: Sequence[tuple[Candidate, float]]  # The likeliest first.
    nothing: float  # The chance that the message gives no order for this move.


@cache
def weights() -> list[Mapping[str, float]]:
    return read_table(TABLE.read_text(encoding="utf-8"))


def read_table(text: str) -> list[Mapping[str, float]]:
    """The weight of each trait, for each kind of candidate."""
    columns: list[dict[str, float]] = [{} for _ in KINDS]
    for line in text.splitlines()[1:]:
        trait, *cells = line.split("\t")
        for column, cell in zip(columns, cells, strict=True):
            if cell:
                column[trait] = int(cell) / SCALE
    return list(columns)


def chances(scores: Sequence[float]) -> list[float]:
    """The last is that of no order, whose score is 0."""
    top = max(0.0, *scores)
    odds = [exp(score - top) for score in (*scores, 0.0)]
    total = sum(odds)
    return [each / total for each in odds]


def rank(message: ParsedMessage, candidates: Candidates) -> dict[PhaseSlot, Ranking]:
    describer, columns = Describer(message, candidates), weights()

    def score(candidate: Candidate) -> float:
        weight = columns[kind_of(candidate, message)].get
        return sum(sum(map(weight, group, repeat(0.0))) for group in describer.traits(candidate))

    return {move: _ranking(found, [*map(score, found)]) for move, found in candidates.by_move.items()}


def _ranking(candidates: Sequence[Candidate], scores: Sequence[float]) -> Ranking:
    found = chances(scores)
    alike: dict[Order, list[tuple[Candidate, float]]] = defaultdict(list)
    for candidate, chance in zip(candidates, found, strict=False):
        alike[candidate.order].append((candidate, chance))
    entries = [(max(each, key=_plainness)[0], sum(chance for _, chance in each)) for each in alike.values()]
    return Ranking(sorted(entries, key=lambda entry: -entry[1]), found[-1])


def _plainness(entry: tuple[Candidate, float]) -> tuple[bool, float]:
    """An order that is given twice is judged where it is given in so many words."""
    candidate, chance = entry
    placed = all(each.stands and each.tie is Tie.CLAUSE for each in candidate.bindings)
    worded = placed and candidate.ground > Ground.NONE
    return worded and chance > 0.001, chance
