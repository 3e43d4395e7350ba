"""Knows a roster's column headings and title rows, however they are worded."""

import re
from collections.abc import Collection, Sequence

from service.gamefiles.entries import BLANK
from service.gamefiles.roster_table import SKIP

# The first that fits wins, so «другие имена» is not «имя», and «почта игрока» is not «игрок».
MEANINGS = {
    "email": r"почт[аы]|e? ?mails?|e? ?mail ?address|[еиэ]? ?м[еэа][ий]л|мыло|адреса?|address|ящик",
    "aliases": r"другие|alias(es)?|алиасы?|прозвищ[ае]|псевдонимы|синонимы|варианты|сокращения|other|aka",
    "note": r"заметк[аи]|примечани[ея]|комментари[ий]|notes?|comments?|кто|(настоящ|реальн|основн)\w+|real",
    "side": r"сторона|side",
    "role": r"(спец)?роль|role",
    "profession": r"профессия|profession",
    "number": r"№|#|n|no|nr|номер|п п|место|id|seat|number",
    "name": r"клон(а|ы|ов)?|персонаж[аи]?|маска|игров(ое|ой)|clones?|characters?"
    r"|ник(и|нейм)?|псевдоним|логин|nick(name)?s?|login|user ?name|им(я|ена)|фио|фамилия|зовут|names?"
    r"|игрок(а|и|ов)?|участник(а|и|ов)?|players?|participants?",
}
# Such a heading says outright that this is the name in the game. «Ник» and «Имя» may be the person's own.
NAME_IN_GAME = re.compile(
    r"(ваше? |желаем\w+ )?((им(я|ена)|ник|псевдоним) (в игре|для игры|клона|персонажа)"
    r"|игров(ое|ой) (имя|ник))|клоны?|персонаж|маска|(clone|character)( name)?|in game name"
)
NAME_IN_LIFE = re.compile(r"\b(ваше имя|фио|фамилия|зовут|full name|your name)\b")
# These alone make a heading. «Ник» or «Маска» alone could be a player.
PLAIN_HEADING = re.compile(r"им(я|ена)( \w+)?|(игрок|участник)и?|клоны?|names?|players?")
TITLE = re.compile(
    r"\b(игр[аы]|игрок(и|ов)|состав|список|участник(и|ов)|таблица|партия|roster|players|game)\b"
)
TOTAL = re.compile(r"(итого|всего|total)\b[\W\d]*+(игрок\w*|участник\w*|человек\w*|players|rows)?[\W\d]*")


def is_heading(cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells if not BLANK.fullmatch(cell)]
    if len(filled) < 2 or "@" in "".join(cells):
        return False
    return known_headings(cells) > 1 or any(PLAIN_HEADING.fullmatch(_plain(cell)) for cell in filled)


def known_headings(cells: Sequence[str]) -> int:
    return sum(bool(_meaning(cell)) for cell in cells)


def columns_under(headings: Sequence[str], addresses: Collection[int]) -> tuple[list[str], list[int]]:
    """What each column holds, and all that could be the name. `addresses` are the columns that hold some.

    Each that could be the name is a note for now, which only the hosts see.
    """
    meanings = [_meaning(cell) for cell in headings]
    unknown = [index for index, meaning in enumerate(meanings) if not meaning and index not in addresses]
    named = [index for index, meaning in enumerate(meanings) if meaning == "name"]
    in_game = [index for index in named if NAME_IN_GAME.fullmatch(_plain(headings[index]))]
    in_life = all(NAME_IN_LIFE.search(_plain(headings[index])) for index in named)
    others = [index for index in unknown if headings[index]] if in_life else []
    columns = [{"name": "note", "number": SKIP}.get(meaning or "", meaning or SKIP) for meaning in meanings]
    for index in [] if in_game else others:
        columns[index] = "note"
    # A column of addresses speaks for itself, whatever its heading.
    unheaded = [index for index in sorted(addresses) if not meanings[index]]
    if unheaded and "email" not in columns:
        columns[unheaded[0]] = "email"
    return columns, in_game or sorted(named + others)


def is_title(cell: str) -> bool:
    """«Состав осенней игры», or a heading that has no separators: «Имя и почта»."""
    words = [word for word in _plain(cell).split() if word not in ("и", "в", "e")]
    worded = TITLE.search(_plain(cell)) or PLAIN_HEADING.fullmatch(_plain(cell))
    return cell.endswith(":") or bool(worded) or (len(words) > 1 and all(map(_meaning, words)))


def may_be_heading(cell: str) -> bool:
    return " " not in cell and _meaning(cell) == "name"


def is_total(cell: str) -> bool:
    return bool(TOTAL.fullmatch(cell.lower()))


def _meaning(cell: str) -> str | None:
    plain = _plain(cell)
    return next(
        (key for key, words in MEANINGS.items() if re.search(f"(?<!\\S)({words})(?!\\S)", plain)), None
    )


def _plain(cell: str) -> str:
    spaced = re.sub(r"(?<=[a-zа-я])(?=[A-ZА-Я])", " ", cell)
    return " ".join(re.findall(r"[^\W_]+|[№#]", spaced.lower().replace("ё", "е")))
