"""The curated cases, by phenomenon. Every one is read right."""

import pytest

from service.cli.parse import read_message
from service.texts.doubts import explain, question, trace_lines
from tools.parser.corpus import PHRASES, judge, load


@pytest.mark.parametrize(
    "path",
    [*sorted(PHRASES.glob("curated/*.jsonl")), PHRASES.parent / "mail.jsonl"],
    ids=lambda path: path.stem,
)
def test_messages_are_read_as_labelled(path):
    faults = []
    for case in load(path):
        reading, narrator = read_message(case)
        if (verdict := judge(case, reading)) != "right":
            faults.append((verdict, case.get("text", case.get("eml")), reading.orders, reading.trace))
        assert all(trace_lines(reading, narrator))
        if reading.status == "unsure":
            assert all(explain(reading, narrator)) and reading.doubts and question(reading, narrator)
    assert faults == []
