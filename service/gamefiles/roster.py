"""Reads a roster: a list that was typed, or a table that was pasted or saved as a file."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from pydantic import ValidationError

from service.gamefiles.addresses import ADDRESS, find_address
from service.gamefiles.bare_roster import NUMBER, has_address, typed_table
from service.gamefiles.cells import Row, read_rows
from service.gamefiles.entries import BLANK, Entry, clashes
from service.gamefiles.faults import BadInput, Fault, bad_row, model_faults, say
from service.gamefiles.headings import columns_under, is_heading, is_total, known_headings
from service.gamefiles.roster_table import SKIP, RosterTable
from service.gamefiles.sections import refuse_unknown_sections, split_sections
from service.gamefiles.spreadsheet import roster_as_text
from service.play.setup.create import MOST_SEATS

MOST_TITLE_ROWS = 10
MOST_NAMES_OFFERED = 5


def read_roster(source: bytes | str, columns: Sequence[str] | None = None) -> list[Entry]:
    """Raises BadInput, which names the rows."""
    return entries_of(read_table(source, columns))


def read_reserve(source: bytes | str, columns: Sequence[str] | None = None) -> list[Entry]:
    """Those under «Запасные:», as far as they can be read. Raises BadInput only if the roster cannot be."""
    table = read_table(source, columns)
    return [entry for row in table.reserve for entry in _reserve_in(row, table)]


def _reserve_in(row: Row, table: RosterTable) -> list[Entry]:
    if any(table.headings) and len(row.cells) == len(table.columns):
        with suppress(BadInput):
            return entries_of(replace(table, rows=[row]))
    with suppress(BadInput):  # The reserve is often just typed under the table.
        return entries_of(typed_table([row]))
    return []


def read_table(source: bytes | str, columns: Sequence[str] | None = None) -> RosterTable:
    """`columns` is the master's own word on what each holds. Raises BadInput."""
    rows, left_out, reserve = split_sections([row for row in read_rows(roster_as_text(source)) if row.filled])
    while rows and not has_address(rows[-1]) and is_total(" ".join(rows[-1].filled)):
        rows.pop()
    table = replace(_headed_table(rows) or typed_table(rows), left_out=left_out, reserve=reserve)
    if not table.rows:
        raise bad_row("no_players")
    if len(table.rows) > MOST_SEATS:
        raise bad_row("too_many_rows", table.rows[MOST_SEATS].line, most=MOST_SEATS)
    refuse_unknown_sections(table.rows)
    return table.with_columns(columns) if columns else table


def entries_of(table: RosterTable) -> list[Entry]:
    """Raises BadInput, which names the rows."""
    if table.could_be_name:
        raise bad_row("which_name", choices=map(table.title, table.could_be_name[:MOST_NAMES_OFFERED]))
    if "name" not in table.columns:
        raise bad_row("no_name_column")
    entries, faults = [], []
    for row in table.rows:
        try:
            entries.append(Entry.model_validate(_fields_of(row, table.columns)))
        except ValidationError as error:
            faults += [Fault(fault.cause, line=row.line) for fault in model_faults(error)]
    faults = faults or [
        Fault(say("repeated_in_row", word=word, first=table.rows[first].line), line=table.rows[index].line)
        for index, first, word in clashes(entries)
    ]
    if faults:
        raise BadInput(*faults)
    return entries


def _headed_table(rows: list[Row]) -> RosterTable | None:
    """None for a table without headings. Whatever stands above them is its title."""
    candidates = []
    for row in rows[:MOST_TITLE_ROWS]:
        if has_address(row):
            break
        if is_heading(row.cells):
            candidates.append(row)
    if not candidates:
        return None
    heading = max(candidates, key=lambda row: known_headings(row.cells))
    body = [row for row in rows if row.line > heading.line and row.cells != heading.cells]
    cells = ((index, cell) for row in body for index, cell in enumerate(row.cells[: len(heading.cells)]))
    columns, names = columns_under(heading.cells, {index for index, cell in cells if ADDRESS.fullmatch(cell)})
    if len(names) == 1:
        columns[names.pop()] = "name"
    if columns[0] == SKIP:  # A numbered row that nobody has taken yet is as good as blank.
        body = [row for row in body if row.filled != row.cells[:1] or not NUMBER.fullmatch(row.cells[0])]
    return RosterTable(heading.cells, body, columns, names)


def _fields_of(row: Row, columns: list[str]) -> dict[str, str]:
    if any(row.cells[len(columns) :]):
        raise bad_row("too_many_cells", row.line)
    found: dict[str, list[str]] = {}
    for field, cell in zip(columns, row.cells, strict=False):
        if field != SKIP and (field == "name" or not BLANK.fullmatch(cell)):
            found.setdefault(field, []).append(cell)
    written = {field: ", ".join(cells) for field, cells in found.items()}
    if "email" not in written and (address := find_address(written.get("name", ""))):
        written |= {"name": written["name"][: address.start()].rstrip(" <(,;:-–—"), "email": address[0]}
    return written
