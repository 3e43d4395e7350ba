"""Reads a roster that has no headings: «1. Юля <yulia@example.org>», or a table's bare rows."""

import re
from collections import Counter

from service.gamefiles.addresses import ADDRESS, BROKEN_ADDRESS, LATIN_WORD, find_address
from service.gamefiles.cells import Row
from service.gamefiles.entries import BLANK
from service.gamefiles.faults import bad_row
from service.gamefiles.headings import is_title, may_be_heading
from service.gamefiles.roster_table import SKIP, RosterTable
from service.play.setup.create import LONGEST_NAME

NUMBER = re.compile(r"(?:[№#] ?)?\d{1,3}(?:\.0|[.)])?")
BULLET = re.compile(r"(?:[№#] ?)?\d{1,3}(?:[.)] ?(?=\D)| [-–—] )|[-–—*•] ")
SPACED_NUMBER = re.compile(r"\d{1,3} (?=\S)")
FIELDS = ("name", "email", "aliases", "note")
EDGES = " <>()[]:,;-–—"


def typed_table(rows: list[Row]) -> RosterTable:
    """Only a full table of four columns has aliases. In any other, all that is left is the note.

    Taking a real name for an alias would give the player away, while the opposite costs a question.
    """
    rows = [Row(row.line, _pieces(row)) for row in _unnumbered(_one_a_row(_untitled(rows)))]
    places = Counter(index for row in rows if (index := _address_at(row.cells)) is not None)
    usual = places.most_common(1)[0][0] if places else None
    odd_one_out = len(rows) > 2 and places.total() == len(rows) - 1
    if rows and _is_bare(rows[0]) and (odd_one_out or may_be_heading(rows[0].filled[0])):
        raise bad_row("title_or_player", rows[0].line, text=rows[0].filled[0])
    regular = len({len(row.cells) for row in rows}) == 1
    if usual is not None and usual > 1:
        return _undecided(rows, usual, list(range(usual)))
    parted = [(row.line, *_without_address(row, usual)) for row in rows]
    if regular and any(len(texts) > 3 for _, _, texts in parted):
        return _undecided(rows, usual, [index for index in range(len(rows[0].cells)) if index != usual])
    players = [Row(line, _fields(address, texts, regular)) for line, address, texts in parted]
    used = [index for index in range(len(FIELDS)) if not index or any(row.cells[index] for row in players)]
    players = [Row(row.line, [row.cells[index] for index in used]) for row in players]
    return RosterTable([""] * len(used), players, [FIELDS[index] for index in used])


def _undecided(rows: list[Row], addresses: int | None, could_be_name: list[int]) -> RosterTable:
    width = max(len(row.cells) for row in rows)
    columns = [
        "email" if index == addresses else "note" if index in could_be_name else SKIP
        for index in range(width)
    ]
    return RosterTable([""] * width, rows, columns, could_be_name)


def _fields(address: str, texts: list[str], regular: bool) -> list[str]:
    name, *rest = texts or [""]
    if not regular or len(rest) < 2:
        return [name, address, "", ", ".join(text for text in rest if not BLANK.fullmatch(text))]
    return [name, address, *rest]


def has_address(row: Row) -> bool:
    return any(ADDRESS.search(cell) for cell in row.cells)


def _is_bare(row: Row) -> bool:
    return len(row.filled) == 1 and not has_address(row)


def _untitled(rows: list[Row]) -> list[Row]:
    """A title is known by its words, by the gap after it, or by standing above a numbered list."""
    start = 0
    for index, row in enumerate(rows[:-1]):
        if not _is_bare(row) or _is_numbered(row):
            break
        text, rest = row.filled[0], rows[index + 1 :]
        unbroken = len(rest) > 2 and rest[-1].line - rest[0].line < len(rest)
        set_apart = (index < 2 and unbroken and rest[0].line > row.line + 1) or all(map(_is_numbered, rest))
        if set_apart or (index == start and (is_title(text) or len(text) > LONGEST_NAME)):
            start = index + 1
    return rows[start:]


def _one_a_row(rows: list[Row]) -> list[Row]:
    """Names in one line, or the recipients of a letter, are so many players."""
    players = []
    for row in rows:
        recipients = all(ADDRESS.search(cell) for cell in row.filled)
        if recipients or (len(rows) == 1 and not has_address(row)):
            players += [Row(row.line, [cell]) for cell in row.filled]
        else:
            players.append(row)
    return players


def _is_numbered(row: Row) -> bool:
    first = row.cells[0]
    return bool(BULLET.match(first) or (NUMBER.fullmatch(first) and len(row.filled) > 1))


def _unnumbered(rows: list[Row]) -> list[Row]:
    # A player may be called 007 or «7 гномов», so a bare number counts only if most rows begin with one.
    def mostly(pattern: re.Pattern[str], *, whole: bool) -> bool:
        found = pattern.fullmatch if whole else pattern.match
        return 2 * sum(bool(found(row.cells[0])) for row in rows) > len(rows)

    if mostly(NUMBER, whole=True) and all(len(row.filled) > 1 for row in rows if row.cells[0]):
        return [Row(row.line, row.cells[bool(NUMBER.fullmatch(row.cells[0] or "0")) :]) for row in rows]
    marks = (BULLET, SPACED_NUMBER) if mostly(SPACED_NUMBER, whole=False) else (BULLET,)
    return [Row(row.line, [_after(marks, row.cells[0]), *row.cells[1:]]) for row in rows]


def _after(marks: tuple[re.Pattern[str], ...], cell: str) -> str:
    found = next(filter(None, (mark.match(cell) for mark in marks)), None)
    return cell[found.end() :] if found else cell


def _pieces(row: Row) -> list[str]:
    """The cells, with the address in one of its own. A typed line may differ from the others."""
    cells = row.cells
    if len(cells) == 1 and "<" not in cells[0]:
        cells = re.split(r" ?[;,|] ?| [-–—] ", cells[0])
    addressed = has_address(row)
    for index, cell in enumerate(cells):
        found = find_address(cell, named=index > 0) if addressed else BROKEN_ADDRESS.search(cell, index == 0)
        if found:
            before, after = cell[: found.start()].rstrip(" <([:,;-–—"), cell[found.end() :].strip(EDGES + ".")
            return [*cells[:index], *filter(None, (before, found[0], after)), *cells[index + 1 :]]
    return cells


def _address_at(cells: list[str]) -> int | None:
    whole = (index for index, cell in enumerate(cells) if ADDRESS.search(cell))
    broken = (index for index, cell in enumerate(cells) if index and BROKEN_ADDRESS.fullmatch(cell))
    return next(whole, next(broken, None))


def _without_address(row: Row, usual: int | None) -> tuple[str, list[str]]:
    place = _address_at(row.cells)
    if place is None and usual is not None and len(row.cells) > max(usual, 1):
        place = usual
    if place is None:
        return "", row.cells
    if usual is not None and 0 < usual < place and LATIN_WORD.fullmatch(row.cells[place - 1]):
        # «olga,petrova@…» has a comma for a dot. Put together again, it is refused aloud.
        return ",".join(row.cells[place - 1 : place + 1]), row.cells[: place - 1] + row.cells[place + 1 :]
    texts = row.cells[:place] + row.cells[place + 1 :]
    if any(ADDRESS.search(text) for text in texts):
        raise bad_row("two_addresses", row.line)
    return row.cells[place], texts
