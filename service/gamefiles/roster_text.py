"""Writes a roster out for the master to edit."""

import csv
import io
from collections.abc import Sequence

from service.gamefiles.faults import BadInput, say
from service.gamefiles.roster import read_roster
from service.play.setup.create import Player

Rows = list[list[str]]


def roster_text(players: Sequence[Player]) -> str:
    """The plainest text that `read_roster` reads back as the same players."""
    if not players:
        return ""
    table = [
        say("headings").split(";"),
        *([p.name, p.email or "", ", ".join(p.aliases), p.note] for p in players),
    ]
    plainer = (_as_typed(table[1:]), _as_columns(table))
    return next((text for text in plainer if _reads_as(text, players)), _as_csv(table))


def _as_typed(rows: Rows) -> str:
    return "".join(", ".join(filter(None, row)) + "\n" for row in rows)


def _as_columns(table: Rows) -> str:
    """Without unused columns and trailing blanks. A dash holds the place of any other blank."""
    used = [index for index in range(len(table[0])) if any(row[index] for row in table[1:])]
    lines = ("; ".join(row[i] or "—" for i in used if any(row[i:])) for row in table)
    return "".join(f"{line}\n" for line in lines)


def _as_csv(table: Rows) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=";", lineterminator="\n").writerows(table)
    return text.getvalue()


def _reads_as(text: str, players: Sequence[Player]) -> bool:
    try:
        read = [(entry.name, entry.email, entry.aliases, entry.note) for entry in read_roster(text)]
    except BadInput:
        return False
    return read == [(player.name, player.email, player.aliases, player.note) for player in players]
