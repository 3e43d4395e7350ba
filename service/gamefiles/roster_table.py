"""A roster as it was read, before its rows become players. The master can correct what each column holds."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from service.gamefiles.cells import Row
from service.gamefiles.faults import bad_row, say

SKIP = "skip"
COLUMNS = ("name", "email", "aliases", "note", "side", "role", "profession", SKIP)


@dataclass(frozen=True)
class RosterTable:
    headings: list[str]  # Empty strings in a table that has none.
    rows: list[Row]
    columns: list[str]  # Each is one of COLUMNS.
    could_be_name: list[int] = field(default_factory=list)  # If there are any, the master must choose.
    left_out: list[Row] = field(default_factory=list)  # The reserve, the hosts and the like.
    reserve: list[Row] = field(default_factory=list)

    def with_columns(self, chosen: Sequence[str]) -> "RosterTable":
        """Takes keys or their Russian labels. Raises BadInput."""
        if len(chosen) != len(self.columns):
            raise bad_row("column_count", width=len(self.columns), count=len(chosen))
        labels = {self.label(key): key for key in COLUMNS}
        keys = {key: key for key in COLUMNS} | labels | {"имя": "name", "-": SKIP}
        for word in chosen:
            if word.strip().lower() not in keys:
                raise bad_row("unknown_column", word=word.strip(), choices=labels)
        columns = [keys[word.strip().lower()] for word in chosen]
        if columns.count("name") != 1:
            raise bad_row("one_name_column")
        return replace(self, columns=columns, could_be_name=[])

    def title(self, index: int) -> str:
        """How a message refers to a column."""
        sample = "".join(self.rows[0].cells[index : index + 1]) if self.rows else ""
        return say("column_title", heading=self.headings[index], number=index + 1, sample=sample)

    def example(self) -> list[str]:
        """One choice that could be made, in labels."""
        last = self.could_be_name[-1:]
        return [self.label("name" if index in last else key) for index, key in enumerate(self.columns)]

    @staticmethod
    def label(key: str) -> str:
        return say("column", key=key)
