"""A roster file as text, whether it was saved as text or as an .xlsx workbook."""

import csv
import io
import warnings
import zipfile
from contextlib import closing
from typing import Any

from service.gamefiles.cells import MOST_ROWS
from service.gamefiles.faults import BadInput, bad_row
from service.gamefiles.text import LARGEST_FILE, LARGEST_WORKBOOK, text_of

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_LARGEST_UNPACKED = 4 * LARGEST_WORKBOOK
_MOST_COLUMNS = 60
_MOST_SHEETS = 10


def roster_as_text(source: bytes | str) -> str:
    """A workbook's rows become lines of the same numbers, with tabs between the cells. Raises BadInput."""
    if not (isinstance(source, bytes) and source.startswith(_WORKBOOKS)):
        return text_of(source)
    try:
        rows = _rows_of_workbook(source)
    except BadInput:
        raise
    except Exception:  # A damaged file, or one of another program, can raise anything in the library.
        raise bad_row("spreadsheet") from None
    width = max((index + 1 for row in rows for index, cell in enumerate(row) if cell), default=0)
    text = io.StringIO()
    csv.writer(text, "excel-tab", lineterminator="\n").writerows(
        row[:width] if any(row) else [] for row in rows
    )
    return text_of(text.getvalue().rstrip("\n") + "\n")


def _rows_of_workbook(data: bytes) -> list[list[str]]:
    """Of the sheet that was open when it was saved or, if that is empty, of the first that is not."""
    import openpyxl  # It takes a quarter of a second, which other commands should not pay.

    if len(data) > LARGEST_WORKBOOK or _unpacked_size(data) > _LARGEST_UNPACKED:
        raise bad_row("too_large", kilobytes=LARGEST_WORKBOOK // 1024)
    with (
        warnings.catch_warnings(action="ignore"),  # Of styles and extensions that it does not know.
        closing(openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as book,
    ):
        visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        for sheet in sorted(visible, key=lambda sheet: sheet is not book.active)[:_MOST_SHEETS]:
            values = sheet.iter_rows(max_row=2 * MOST_ROWS, max_col=_MOST_COLUMNS, values_only=True)
            rows, characters = [], 0
            for row in values:
                rows.append([_text(value) for value in row])
                characters += sum(map(len, rows[-1]))
                if characters > LARGEST_FILE:
                    raise bad_row("too_large", kilobytes=LARGEST_FILE // 1024)
            if characters:
                return rows
    return []


def _unpacked_size(data: bytes) -> int:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return sum(member.file_size for member in archive.infolist())


def _text(value: Any) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else ", ".join(filter(None, map(str.strip, str(value).splitlines())))
