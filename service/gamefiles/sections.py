"""Sets apart those in a roster who do not play: the reserve, the hosts and the onlookers."""

import re
from typing import NamedTuple

from service.gamefiles.cells import Row
from service.gamefiles.faults import bad_row

_NOT_PLAYING = r"""(?:запасн(?:ые|ых)|резерв(?:ные)?|запас|замен[аы]|зрители|наблюдатели|выбывшие|отказались
    |лист\ ожидания|очередь|reserves?|substitutes)"""
# A word that could be a nick opens a section only with a colon after it.
_SECTION = re.compile(
    rf"""\W*+(?:(?:в|на|список|скамейка)\ )?
    (?:(?:{_NOT_PLAYING}|запасе|резерве|замену)(?:\ игроки|\ состав)?(?:\ ?\(\d+\))?\W*+$
      |(?:{_NOT_PLAYING}|запасе|резерве|замену|запасн(?:ой|ая))(?:\ игроки?)?\ ?:)""",
    re.IGNORECASE | re.VERBOSE,
)
_HOSTS = re.compile(r"(?:(?:со)?ведущ(?:ий|ая|ие)|мастера?)(?: игры)? ?:(?![^:]*@)", re.IGNORECASE)
_PLAYERS = re.compile(
    r"(?:основ\w+|(?:основн\w+ |список )?(?:состав|игрок(?:и|ов)|участник(?:и|ов))|играют) ?:", re.IGNORECASE
)
_RESERVE = re.compile("запас|резерв|замен|ожидан|очередь|reserv|substitut", re.IGNORECASE)
_MARK = r"(?:запасн(?:ой|ая)|(?:в )?(?:запас|резерв)е?)"
_MARKED_NAME = re.compile(rf"\({_MARK}\)", re.IGNORECASE)
_MARKED_CELL = re.compile(_MARK, re.IGNORECASE)


class Sections(NamedTuple):
    players: list[Row]
    left_out: list[Row]
    reserve: list[Row]  # Those of `left_out` who wait for a seat, without the words that say so.


def split_sections(rows: list[Row]) -> Sections:
    found = Sections([], [], [])
    section = ""  # The heading that these rows stand under; none for the players.
    for row in rows:
        first, *rest = row.filled
        labelled = _HOSTS.match(first) or (_SECTION.match(first) and (":" in first or not rest))
        label, _, after = first.partition(":") if labelled else (section, "", first)
        if not rest and _PLAYERS.fullmatch(first):
            section = ""
        elif labelled and not rest and not after.strip():
            section = label
        elif label or _MARKED_NAME.search(" ".join(row.filled)) or any(map(_MARKED_CELL.fullmatch, rest)):
            found.left_out.append(row)
            if not label or _RESERVE.search(label):
                cells = [after, *rest] if labelled else row.cells
                found.reserve.append(Row(row.line, [_MARKED_NAME.sub("", cell).strip() for cell in cells]))
        else:
            found.players.append(row)
    return found


def refuse_unknown_sections(players: list[Row]) -> None:
    for row in players:
        if len(row.filled) == 1 and row.filled[0].endswith(":"):
            raise bad_row("unknown_section", row.line, text=row.filled[0])
