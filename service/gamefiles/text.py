"""A master's file as text, within the size limit."""

import errno
from collections.abc import Callable
from pathlib import Path

from service.gamefiles.faults import BadInput, Fault, bad_row
from service.userfiles import FileError, decode

LARGEST_FILE = 128 * 1024  # Also the longest cell that the csv module reads.
LARGEST_WORKBOOK = 2 * 1024 * 1024

OpenFile = Callable[[str], bytes]  # By the name that a game file gives. Raises BadInput.


def read_file(path: Path) -> bytes:
    """Stops just past the limit, so that a file picked by mistake costs nothing."""
    try:
        with path.open("rb") as file:
            return file.read(LARGEST_WORKBOOK + 1)
    except ValueError:  # A null character in the name.
        raise bad_row("no_file") from None
    except OSError as error:
        code = {errno.ENOENT: "no_file", errno.EISDIR: "folder"}.get(error.errno or 0, "unreadable")
        raise bad_row(code) from None


def text_of(source: bytes | str) -> str:
    data = source.encode(errors="replace") if isinstance(source, str) else source
    if len(data) > LARGEST_FILE:
        raise bad_row("too_large", kilobytes=LARGEST_FILE // 1024)
    try:
        return decode(data)
    except FileError as error:
        raise BadInput(Fault(str(error))) from None
