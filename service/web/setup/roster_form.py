"""The roster on a game's form. The master sees a table as it was read before anybody is seated by it."""

import hashlib
from dataclasses import dataclass, field, replace

from flask import request

from service.gamefiles.entries import Entry
from service.gamefiles.faults import BadInput
from service.gamefiles.roster import read_reserve, read_roster, read_table
from service.gamefiles.roster_table import COLUMNS, RosterTable
from service.gamefiles.spreadsheet import roster_as_text
from service.web.setup.fields import refuse_faults
from service.web.setup.uploads import upload
from service.web.setup.words import typed


@dataclass
class RosterForm:
    text: str
    table: RosterTable | None = None  # To be shown, with a choice for each column.
    entries: list[Entry] | None = None  # None: it is refused, or he has yet to see the table.
    reserve: list[Entry] = field(default_factory=list)

    @property
    def mark(self) -> str:
        """Ties his choice of columns to the text that he made it for."""
        return hashlib.sha256(" ".join(self.text.split()).encode()).hexdigest()

    @property
    def choices(self) -> list[tuple[str, str]]:
        return [(key, RosterTable.label(key)) for key in COLUMNS]


def typed_roster(offered: str, *, optional: bool) -> RosterForm:
    """`offered` is the text that the form came with, which was written from seats and needs no checking."""
    form = RosterForm(request.form.get("roster", ""))
    try:
        # A browser empties a file field when the page returns, so what was in the file moves into the text.
        if file := upload("roster_file"):
            form.text = roster_as_text(file)
        if optional and not form.text.strip():
            form.entries = []
        else:
            _read(form, known=form.text.split() == offered.split())
    except BadInput as error:
        refuse_faults(error, "roster")
    return form


def _read(form: RosterForm, *, known: bool) -> None:
    table = read_table(form.text)
    chosen = request.form.getlist("column") if typed("roster_seen") == form.mark else None
    plain = not any(table.headings) and set(table.columns) <= {"name", "email"}
    if chosen:
        form.table = replace(
            table, columns=chosen[: len(table.columns)]
        )  # Shown again if anything is refused.
    elif table.could_be_name or table.left_out or not (known or plain):
        form.table = table
        return
    form.entries, form.reserve = read_roster(form.text, chosen), read_reserve(form.text, chosen)
