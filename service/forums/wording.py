"""The boards' wording, from wording.yaml."""

import re
from functools import cache
from pathlib import Path
from typing import Annotated, Any

import yaml
from pydantic import BaseModel, BeforeValidator

from service.forums.ports import ForumFault


def _compile(alternatives: Any) -> re.Pattern[str]:
    return re.compile(alternatives if isinstance(alternatives, str) else "|".join(alternatives), re.I)


Pattern = Annotated[re.Pattern[str], BeforeValidator(_compile)]


class BoardWording(BaseModel):
    months: list[tuple[str, ...]]
    days_ago: dict[int, tuple[str, ...]]
    just_now: Pattern
    minutes_ago: Pattern
    noon: Pattern
    midnight: Pattern
    merged: Pattern
    challenge: Pattern
    refusals: dict[ForumFault, Pattern]
    message_refusals: dict[ForumFault, Pattern]


@cache
def wording() -> BoardWording:
    text = Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8")
    return BoardWording.model_validate(yaml.safe_load(text))
