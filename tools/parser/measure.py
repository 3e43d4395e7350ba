"""Scores the parser on labelled messages: `python -m tools.parser.measure dev`.

Each argument is a folder of tests/cases/phrases/ or any file of cases. The failures of `sealed` are never
shown, so that nobody mends them and its figure stays one of unseen text.
"""

import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from service.cli.parse import read_message
from tools.parser.corpus import Case, judge, load


def measure(cases: Iterable[Case], show: bool) -> Counter[str]:
    verdicts: Counter[str] = Counter()
    for case in cases:
        reading, _ = read_message(case)
        verdicts[verdict := judge(case, reading)] += 1
        if show and verdict != "right":
            vetoes = reading.trace.vetoes if reading.trace else ()
            got = [order.as_list() for order in reading.orders]
            print(f"{verdict}: {case.get('text', case.get('eml'))!r} is {case['expect']}, not {got} {vetoes}")
    return verdicts


def summary(verdicts: Counter[str]) -> str:
    total = verdicts.total()
    silent = verdicts["missed"] + verdicts["wrong"]
    return (
        f"{verdicts['right'] / total:.1%} right of {total}: {verdicts['asked']} asked, "
        f"{verdicts['missed']} missed, {verdicts['wrong']} wrong ({silent / total:.2%} silent)"
    )


def main(arguments: list[str]) -> None:
    for name in (each for each in arguments if each != "--show"):
        show = "--show" in arguments and "sealed" not in name
        print(f"{name}: {summary(measure(load(Path(name)), show))}")


if __name__ == "__main__":
    main(sys.argv[1:] or ["dev"])
