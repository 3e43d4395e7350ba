"""Names for example phrases. They are far from the roster, so a quoted example names nobody in the game."""

from functools import lru_cache
from typing import NamedTuple

from rapidfuzz import fuzz

from service.texts.render import render

NEAR = 55  # Of 100.


class DeclinedName(NamedTuple):
    nom: str
    gen: str
    dat: str
    acc: str
    ins: str


@lru_cache(maxsize=256)
def stand_ins(roster: tuple[str, ...]) -> list[DeclinedName]:
    """The best first. Those far enough keep the order of the list, so examples seldom change."""
    words = [word for name in roster for word in name.casefold().split()]

    def nearness(stand_in: DeclinedName) -> float:
        name = stand_in.nom.casefold()
        # A nick that starts alike may be read as the short form of the name.
        return max([NEAR, *(100 if word[:3] == name[:3] else fuzz.ratio(word, name) for word in words)])

    return sorted(
        (DeclinedName(*line.split()) for line in render("rules/stand_ins.j2").splitlines()), key=nearness
    )
