"""Cuts a pasted or exported table into rows and cells, whatever separates them."""

import csv
import io
import re
from dataclasses import dataclass

from service.gamefiles.faults import bad_row
from service.play.setup.create import MOST_SEATS
from service.texts.cleaning import one_line

# The surer first: a comma also stands between aliases, and spaces between words.
SEPARATORS = ("\t", ";", "|", ",")
MOST_ROWS = 10 * MOST_SEATS  # With titles, the reserve and whatever else.
QUOTES = (("'", "'"), ("“", "”"), ('="', '"'))


@dataclass(frozen=True)
class Row:
    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def read_rows(text: str) -> list[Row]:
    """Without blank rows, ruled lines, comments, and columns that are empty throughout."""
    text = re.sub(r'(?im)^("?sep=.*|```.*|#(?: [^\t;|,\n]*$| [^\W_].*|#+ .*)|//.*)$', "", text)
    aligned = re.sub(r"(?<=\S) {2,}(?=\S)", "\t", text)
    tables = [_split(text, separator) for separator in SEPARATORS] + [_split(aligned, "\t")]
    rows = max(tables, key=lambda rows: sum(len(row.cells) > 1 for row in rows))
    if len(rows) > MOST_ROWS:
        raise bad_row("too_many_rows", most=MOST_SEATS)
    if text.count('"') % 2 and (swallowing := next((row for row in rows if _swallows(row)), None)):
        raise bad_row("open_quote", swallowing.line)
    rows = [Row(row.line, [_unquoted(one_line(_listed(cell))) for cell in row.cells]) for row in rows]
    used = {index for row in rows for index, cell in enumerate(row.cells) if cell}
    return [Row(row.line, [cell for index, cell in enumerate(row.cells) if index in used]) for row in rows]


def _split(text: str, separator: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    rows, line = [], 1
    for cells in reader:
        if any(char.isalnum() for cell in cells for char in cell):
            rows.append(Row(line, cells))
        line = reader.line_num + 1
    return rows


def _swallows(row: Row) -> bool:
    return any("\n" in cell for cell in row.cells)


def _listed(cell: str) -> str:
    """In a spreadsheet, aliases are often written one under another."""
    return ", ".join(filter(None, map(str.strip, cell.split("\n"))))


def _unquoted(cell: str) -> str:
    for opening, closing in QUOTES:
        if len(cell) > len(opening) and cell.startswith(opening) and cell.endswith(closing):
            return cell[len(opening) : -len(closing)].strip()
    return cell
