"""The labelled messages, and how a reading of one is judged."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from parsers.reading import Reading

PHRASES = Path(__file__).parents[2] / "tests" / "cases" / "phrases"

Case = dict[str, Any]


def load(path: Path) -> list[Case]:
    """The cases of a file or of a folder. `path` may also be a name such as "dev"."""
    path = path if path.exists() else PHRASES / path
    files = sorted(path.glob("*.jsonl")) if path.is_dir() else [path]
    return [case for file in files for case in _cases(file)]


def _cases(file: Path) -> Iterator[Case]:
    """A line with `table` gives the keys that later lines take over with `at`."""
    tables = {}
    for line in file.read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        if "table" in row:
            tables[row.pop("table")] = row
            continue
        case = tables.get(row.get("at"), {}) | row | {"file": file.stem}
        yield case | {"eml": str(file.parent / case["eml"])} if "eml" in case else case


def judge(case: Case, reading: Reading) -> str:
    """right; asked, where a human would have understood; missed, where an order was not seen; or wrong."""
    expected = case["expect"]
    if reading.status == "unsure":
        return "right" if expected == "unsure" or case.get("may_ask") else "asked"
    if reading.status == "none":
        return "right" if expected == [] else "missed"
    orders = sorted(order.as_list() for order in reading.orders)
    return "right" if expected != "unsure" and orders == sorted(expected) else "wrong"
