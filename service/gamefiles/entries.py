"""One player as a master wrote him down, in a game file or in a roster."""

import re
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, model_validator

from service.gamefiles.faults import say
from service.play.core.errors import PlayError
from service.play.setup.addresses import clean_address
from service.play.setup.create import clean_name
from service.texts.cleaning import one_line

# What people put where there is nothing to put.
BLANK = re.compile(r"[-–—\s?]*|нет|без почты|н/д|#?n/?a|none|null|nan", re.IGNORECASE)


def _name(value: object) -> object:
    try:
        return clean_name(value) if isinstance(value, str) else value
    except PlayError as error:
        raise ValueError(str(error)) from None


def _address(value: object) -> str | None:
    try:
        return None if BLANK.fullmatch(str(value).strip()) else clean_address(one_line(str(value)))
    except PlayError as error:
        raise ValueError(str(error)) from None


def _aliases(value: object) -> object:
    if isinstance(value, list | tuple | dict):
        return value
    return [alias for alias in re.split(r"[,;|/\n]", str(value)) if not BLANK.fullmatch(alias.strip())]


Name = Annotated[str, BeforeValidator(_name)]


class Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)

    name: Name
    email: Annotated[str | None, BeforeValidator(_address)] = None
    aliases: Annotated[tuple[Name, ...], BeforeValidator(_aliases)] = ()
    note: str = ""
    side: str | None = None
    role: str | None = None
    profession: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, written: Any) -> Any:
        if not isinstance(written, dict):
            return written
        if written.get("name") in (None, "") and written.keys() <= cls.model_fields.keys():
            raise ValueError(say("no_name"))
        return {key: value for key, value in written.items() if value not in (None, "")}


def clashes(entries: list[Entry]) -> list[tuple[int, int, str]]:
    """Each name or address that two players share: the later player's index, the earlier's, and the word."""
    owners: dict[str, int] = {}
    return [
        (index, first, word)
        for index, entry in enumerate(entries)
        for word in filter(None, (entry.name, *entry.aliases, entry.email))
        if (first := owners.setdefault(word.lower().replace("ё", "е"), index)) != index
    ]
