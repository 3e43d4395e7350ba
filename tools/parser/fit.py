"""Fits the score to tests/cases/phrases/train and writes its table: `python -m tools.parser.fit`.

A label gives the orders and not the words that give them, so the fit raises the total chance of all the
candidates with the right order. Under an `unsure` label it raises that of all candidates against no order.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from math import prod, sqrt
from pathlib import Path
from typing import NamedTuple

from parsers.candidates.search import find_candidates
from parsers.markup import read_markup
from parsers.score.traits import KINDS, Describer, Traits, kind_of
from parsers.score.weights import SCALE, TABLE, chances
from service.cli.parse import ParseInput, prepare
from tools.parser.corpus import Case, load

EPOCHS = 20
STEP = 0.18
SHRINKAGE = 0.002
RAREST = 3  # Messages that a trait must occur in.
SMALLEST_WEIGHT = 0.04


class LabelledMove(NamedTuple):
    candidates: list[list[int]]  # Each as indices of the example's groups.
    right: list[bool]  # For each candidate, and last for no order.


class Example(NamedTuple):
    groups: list[tuple[int, Traits]]
    moves: list[LabelledMove]
    unsure: bool


def example(case: Case) -> Example:
    reader, _, context = prepare(ParseInput.model_validate(case))
    document = read_markup(case["text"], case.get("markup", "plain"))
    message = reader.message(document.text, document.bold, context, document.asked)
    candidates = find_candidates(message)
    describer = Describer(message, candidates)
    expected = [] if case["expect"] == "unsure" else case["expect"]
    groups: dict[tuple[int, Traits], int] = {}
    moves, scope = [], message.scope
    for move, found in candidates.by_move.items():
        right = [any(order.as_list() in expected for order in each.sketches()) for each in found]
        ordered = any(scope.move_of(scope.vocabulary.frames[order[0]]) == move for order in expected)
        right = right if ordered else [False] * len(found)
        if ordered and not any(right):
            right = [True] * len(found)  # There is an order, though no candidate has it.
        keys = [[(kind_of(each, message), traits) for traits in describer.traits(each)] for each in found]
        indices = [[groups.setdefault(key, len(groups)) for key in each] for each in keys]
        moves.append(LabelledMove(indices, [*right, not ordered]))
    return Example(list(groups), moves, case["expect"] == "unsure")


def errors(example: Example, sums: Sequence[float]) -> dict[int, float]:
    """For each group, the slope of the example's loss."""
    found = [
        chances([sum(sums[group] for group in each) for each in move.candidates]) for move in example.moves
    ]
    silence = prod(each[-1] for each in found)
    slopes: dict[int, float] = defaultdict(float)
    for move, given in zip(example.moves, found, strict=True):
        right = [True] * len(given) if example.unsure else move.right
        total = 1 - silence if example.unsure else sum(c for c, ok in zip(given, right, strict=True) if ok)
        for groups, chance, ok in zip(move.candidates, given, right, strict=False):
            slope = chance - ok * chance / max(total, 1e-12)
            for group in groups if abs(slope) > 0.003 else ():
                slopes[group] += slope
    return slopes


def fit(examples: Sequence[Example]) -> dict[str, list[float]]:
    """By AdaGrad. Gives each trait's weight for each kind of candidate."""
    counts = Counter(t for each in examples for t in {t for _, traits in each.groups for t in traits})
    width = len(KINDS) + 1
    index = {trait: n * width for n, trait in enumerate(sorted(t for t in counts if counts[t] >= RAREST))}

    def indexed(kind: int, traits: Iterable[str]) -> list[int]:
        """Each trait has one weight that all kinds of candidate share, and one for this kind."""
        shared = [index[trait] for trait in traits if trait in index]
        return shared + [at + 1 + kind for at in shared]

    data = [(each, [indexed(kind, traits) for kind, traits in each.groups]) for each in examples]
    weights, squares = [0.0] * (len(index) * width), [0.2] * (len(index) * width)
    average, chance = list(weights), random.Random(0)
    for _ in range(EPOCHS):
        chance.shuffle(data)
        for each, groups in data:
            slopes: dict[int, float] = defaultdict(float)
            for group, slope in errors(each, [sum(map(weights.__getitem__, at)) for at in groups]).items():
                for at in groups[group] if abs(slope) > 0.003 else ():
                    slopes[at] += slope
            for at, slope in slopes.items():
                slope += SHRINKAGE * weights[at]
                squares[at] += slope * slope
                weights[at] -= STEP * slope / sqrt(squares[at])
        # The mean over the epochs depends less than the last of them on which messages came last.
        average = [mean + weight / EPOCHS for mean, weight in zip(average, weights, strict=True)]
    return {
        t: [average[at] + average[at + 1 + kind] for kind in range(len(KINDS))] for t, at in index.items()
    }


def table(examples: Sequence[Example]) -> str:
    lines = ["\t".join(["trait", *KINDS])]
    for trait, row in fit(examples).items():
        if max(map(abs, row)) >= SMALLEST_WEIGHT:
            lines.append("\t".join([trait, *(str(round(weight * SCALE) or "") for weight in row)]))
    return "\n".join(lines) + "\n"


def main() -> None:
    TABLE.write_text(table([example(case) for case in load(Path("train"))]), encoding="utf-8")


if __name__ == "__main__":
    main()
