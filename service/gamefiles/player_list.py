"""The `players` key of a game file: a list, a mapping by name, plain lines, or a roster file's name."""

from collections.abc import Sequence
from typing import Any

from pydantic import ValidationError

from engine.settings import Path
from service.gamefiles.addresses import find_address
from service.gamefiles.entries import Entry, clashes
from service.gamefiles.faults import BadInput, Fault, model_faults, say
from service.gamefiles.roster import read_roster
from service.gamefiles.text import OpenFile
from service.play.setup.create import MOST_SEATS

KEY: Path = ("players",)
ROSTER_FILES = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods")


def read_players(
    written: Any, open_roster: OpenFile, columns: Sequence[str] | None
) -> list[tuple[Path, Entry]]:
    """Each player, and where in the file he is. Raises BadInput."""
    if isinstance(written, str):
        return [(KEY, entry) for entry in _from_roster(written.strip(), open_roster, columns)]
    if isinstance(written, dict):
        items = [((*KEY, name), _named(name, fields)) for name, fields in written.items()]
    elif isinstance(written, list):
        items = [((*KEY, index), _listed(item)) for index, item in enumerate(written)]
    else:
        raise BadInput(Fault(say("not_players"), KEY))
    if len(items) > MOST_SEATS:
        raise BadInput(Fault(say("too_many_rows", most=MOST_SEATS), KEY))
    entries: list[Entry] = []
    faults: list[Fault] = []
    for path, fields in items:
        try:
            entries.append(Entry.model_validate(fields))
        except ValidationError as error:
            faults += model_faults(error, path, Entry.model_fields)
    faults = faults or [
        Fault(say("repeated_in_file", word=word, first=first + 1), items[index][0])
        for index, first, word in clashes(entries)
    ]
    if faults:
        raise BadInput(*faults)
    return [(path, entry) for (path, _), entry in zip(items, entries, strict=True)]


def _from_roster(text: str, open_roster: OpenFile, columns: Sequence[str] | None) -> list[Entry]:
    file = text if "\n" not in text and text.lower().endswith(ROSTER_FILES) else None
    try:
        return read_roster(open_roster(file) if file else text, columns)
    except BadInput as error:
        inner = (say("in_roster", file=file, fault=str(fault)) for fault in error.faults)
        raise BadInput(*(Fault(cause, KEY) for cause in inner)) from None


def _named(name: str, fields: Any) -> Any:
    """«Юля: {email: …}», «Юля: yulia@example.org» or just «Юля:»."""
    if isinstance(fields, dict):
        return {"name": name, **fields}
    return fields if isinstance(fields, list) else {"name": name, "email": fields}


def _listed(item: Any) -> Any:
    if isinstance(item, dict):
        by_name = len(item) == 1 and not item.keys() & Entry.model_fields.keys()
        return _named(*next(iter(item.items()))) if by_name else item
    if isinstance(item, str) and (address := find_address(item)) and not item[address.end() :].strip(" >)"):
        return {"name": item[: address.start()].rstrip(" <(,;-–—"), "email": address[0]}
    return item if isinstance(item, list) else {"name": item}
