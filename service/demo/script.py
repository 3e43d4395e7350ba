"""The scripted players' words and habits, read from templates/demo/."""

from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

import yaml
from pydantic import BaseModel, ConfigDict, field_validator

from engine.orders import Action
from service.texts.render import TEMPLATES

FOLDER = TEMPLATES / "demo"

# Whom an argument names: a rival, someone to help, one of the team (oneself too), or whoever the rules allow.
Aim = Literal["foe", "friend", "team", "anyone"]


class DeclinedName(NamedTuple):
    """Written out by hand: declining it with the parser's own tables would hide the parser's mistakes."""

    nom: str
    gen: str
    dat: str
    acc: str
    ins: str


class ScriptPart(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Character(ScriptPart):
    name: DeclinedName
    note: str
    email: str
    client: str  # A template in templates/demo/clients/, without its extension.

    @field_validator("name", mode="before")
    @classmethod
    def _from_cases(cls, written: str) -> list[str]:
        forms = [form.strip() for form in written.split(",")]
        return forms * len(DeclinedName._fields) if len(forms) == 1 else forms


class HalfSaid(ScriptPart):
    say: str
    answer: str


class Habit(ScriptPart):
    """How an action is chosen and worded. In a phrase, `a` and `b` are its arguments."""

    aims: tuple[Aim, ...] = ()
    choices: tuple[str, ...] = ()  # For an action that takes a choice rather than names.
    weight: float | dict[str, float] = 1  # Against the slot's other actions; it may differ by side.
    in_public: float = 0  # The chance that it goes to the board rather than by mail.
    say: tuple[str, ...]
    say_of_self: tuple[str, ...] = ()  # When the first argument is the writer.
    half_said: tuple[HalfSaid, ...] = ()  # With an argument left out, and the answer to our question.

    def weight_for(self, side: str) -> float:
        return self.weight.get(side, 0) if isinstance(self.weight, dict) else self.weight


class Manners(ScriptPart):
    """What players write in any game. Each wraps an order as `{order}`, or names players as `a` and `b`."""

    letters: tuple[str, ...]
    second_thoughts: tuple[str, ...]
    late: tuple[str, ...]
    either: str
    answers: tuple[str, ...]
    by_title: tuple[str, ...]
    questions: dict[str, str]  # With the master's answers.


class Script(ScriptPart):
    title: str
    settings: dict[str, Any] = {}  # The ruleset's own keys, as in a game file.
    cast: tuple[Character, ...]
    spared: tuple[str, ...]  # Fields of the View that list seats which are no use attacking.
    talk: tuple[str, ...]
    posts: tuple[str, ...]  # What an order is wrapped in on the board.
    room: tuple[str, ...] = ()
    moves: dict[str, Habit]  # By action, or by `effect_…` for one that the game file defines.
    manners: Manners

    def character(self, name: str) -> Character:
        return next(character for character in self.cast if character.name.nom == name)

    def move(self, action: Action) -> Habit | None:
        return self.moves.get(f"effect_{action.effect}" if action.effect else action.key)


def scripted_rulesets() -> list[str]:
    return sorted(path.parent.name for path in FOLDER.glob("*/cast.yaml"))


@cache
def script_for(ruleset: str) -> Script:
    return Script(
        **_load(FOLDER / ruleset / "cast.yaml"),
        moves=_load(FOLDER / ruleset / "moves.yaml"),
        manners=_load(FOLDER / "manners.yaml"),
    )


def _load(path: Path) -> Any:
    return yaml.safe_load(path.read_text(encoding="utf-8"))
