"""A master's YAML file, whose faults are given their lines."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from service.gamefiles.faults import BadInput, Fault, bad_row
from service.gamefiles.text import text_of
from service.userfiles import FileError, line_of, load_yaml

T = TypeVar("T")


def read_yaml(source: bytes | str, read: Callable[[dict[str, Any]], T], if_no_keys: str) -> T:
    """`read` raises BadInput with each fault's path. `if_no_keys` is the code for a file of another shape."""
    content = text_of(source)
    try:
        written = load_yaml(content)
    except FileError as error:
        raise BadInput(Fault(str(error))) from None
    if not isinstance(written, dict):
        raise bad_row(if_no_keys)
    try:
        return read(written)
    except BadInput as error:
        # A missing key has no line.
        placed = (
            replace(fault, line=line_of(content, fault.path))
            if fault.path and fault.path[0] in written
            else fault
            for fault in error.faults
        )
        raise BadInput(*placed) from None
