"""Cards that the master appoints, by their keys or by their Russian names."""

import re
from collections.abc import Callable, Iterable, Sequence

from engine.rules import AnyRules, SetupError
from engine.state import Card
from service.gamefiles.entries import Entry
from service.play.setup.create import Player
from service.texts.narrator import Narrator

ADJECTIVE_ENDING = re.compile(r"(?:[ыи][йе]|ая)(?: \w+)?$")


def players_of(entries: Sequence[Entry], narrator: Narrator) -> list[Player]:
    return [
        Player(entry.name, entry.email, entry.aliases, entry.note, _card(entry, narrator))
        for entry in entries
    ]


def can_be_held(rules: AnyRules, card: Card) -> bool:
    written = {"side": card.side, "role": card.role}
    if card.professions:
        written["profession"] = card.professions[0]
    try:
        rules.stage({"players": {"anyone": written}})
    except SetupError:
        return False
    return True


def key_of(written: str, keys: Iterable[str], *namers: Callable[[str], str]) -> str:
    """An unknown word is left as it is, for the rules to refuse."""
    keys = list(keys)
    named = {folded(name_of(key)): key for name_of in (*namers, str) for key in keys}
    return written if written in keys else named.get(folded(written), written)


def side_key(written: str, narrator: Narrator) -> str:
    """«Мирные», «мирный житель» and «мирная» are one side."""
    sides = narrator.rules.sides
    key = key_of(written, sides, narrator.side)
    alike = [side for side in sides if _stem(narrator.side(side)) == _stem(written)]
    return alike[0] if key not in sides and len(alike) == 1 else key


def folded(word: str) -> str:
    return " ".join(word.casefold().replace("ё", "е").replace("-", " ").strip(' «»"').split())


def _stem(name: str) -> str:
    return ADJECTIVE_ENDING.sub("", folded(name))


def _card(entry: Entry, narrator: Narrator) -> Card | None:
    if not (entry.side or entry.role or entry.profession):
        return None
    rules = narrator.rules
    side = side_key(entry.side, narrator) if entry.side else ""
    role = key_of(entry.role, rules.roles, narrator.role) if entry.role else None
    if (
        role
        and role not in rules.roles
        and (named := side_key(role, narrator)) in ((side,) if side else rules.sides)
    ):
        side, role = named, None  # «Роль: мирный житель».
    if role and not side:
        sides = [card.side for card in rules.cards if card.role == role]
        side = sides[0] if len(sides) == 1 else ""
    professions = (
        (key_of(entry.profession, rules.professions, narrator.profession),) if entry.profession else ()
    )
    return Card(side, role, professions)
