"""The examples of docs/ru/rulebooks.md, run in the sequence in which the page gives them."""

import re
from pathlib import Path

import yaml
from typer.testing import CliRunner

from service.cli.adjudicate import _rulebook_in
from service.cli.main import app

PAGE = Path(__file__).parents[3] / "docs" / "ru" / "rulebooks.md"


def save(block):
    """Its first line names the file. With a «+» it adds entries to that file's sections."""
    heading = block.splitlines()[0]
    file = Path(heading.split()[-1])
    if "+" in heading:
        book = yaml.safe_load(file.read_bytes())
        for section, entries in yaml.safe_load(block).items():
            book[section] |= entries
        block = yaml.safe_dump(book, sort_keys=False)
    file.write_text(block, encoding="utf-8")


def test_each_command_of_the_guide_prints_the_lines_that_it_shows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("service.rulebooks.review.MOST_MOVES", 2000)
    shown = 0
    for kind, block in re.findall(r"```(\w+)\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL):
        if kind == "yaml":
            save(block)
            _rulebook_in.cache_clear()  # A real command is a process of its own.
            continue
        for command, *lines in map(str.splitlines, block.split("$ nochnik ")[1:]):
            printed = CliRunner().invoke(app, command.split()).output.splitlines()
            assert [line for line in lines if line not in printed] == [], "\n".join(printed)
            shown += len(lines)
    assert shown >= 10
