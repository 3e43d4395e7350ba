"""The scripted players' words and habits, read from templates/demo/."""

from functools import cache
from pathlib import Path
from typing import Any, Literal

import yaml
from pydantic import BaseModel, ConfigDict, field_validator

from engine.orders import Action
from engine.rules import AnyRules
from service.rulebooks.review import usual_table
from service.texts.render import TEMPLATES
from service.texts.stand_ins import DeclinedName

FOLDER = TEMPLATES / "demo"

# Whom an argument names: a rival, someone to help, one of the team or oneself, one who has left, or anyone.
Aim = Literal["foe", "friend", "team", "gone", "anyone"]

_AIMS_OF_PLACES: dict[str, Aim] = {"performer": "team", "recipient": "friend"}


class ScriptPart(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Character(ScriptPart):
    name: DeclinedName  # Written out: declining it with the parser's tables would hide the parser's mistakes.
    note: str = ""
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
    say: tuple[str, ...] = ()
    by_card: bool = False  # The example on the card is a phrase for it too.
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
    free_letters: tuple[str, ...]  # For a night on which the master reads the letters himself.
    last_words: tuple[str, ...]
    decision: str  # The master's word on an order that the rules leave to him.


class Script(ScriptPart):
    title: str
    ruleset: str
    settings: dict[str, Any] = {}  # The ruleset's own keys, as in a game file.
    cast: tuple[Character, ...]
    spared: tuple[str, ...]  # Fields of the View that list seats which are no use attacking.
    talk: tuple[str, ...]
    posts: tuple[str, ...]  # What an order is wrapped in on the board.
    room: tuple[str, ...] = ()
    moves: dict[str, Habit]  # By action, or by `effect_…` for a profession or a rulebook's ability.
    any_ability: bool = False  # It plays abilities that it has no entry for.
    manners: Manners

    def character(self, name: str) -> Character:
        return next(character for character in self.cast if character.name.nom == name)

    def habit(self, action: Action) -> Habit | None:
        if not (self.any_ability and action.effects):
            return self.moves.get(f"effect_{action.effect}" if action.effect else action.key)
        habit = self.moves.get(f"effect_{action.effects[0].partition(' ')[0]}", Habit())
        names = [param.key for param in action.params if not param.text]
        aims = tuple(_AIMS_OF_PLACES.get(name, (*habit.aims, "foe")[0]) for name in names)
        # The script's phrases are those of one player, about one other, by night.
        fits = names == ["target"] and not action.team and "day" not in action.phases
        own = {"aims": aims, "by_card": True, "in_public": action.in_thread, "say": habit.say * fits}
        return habit.model_copy(update=own)


def script_for(rules: AnyRules) -> Script:
    """The game's own script, or else the one for any rulebook, with as many players as suit it."""
    if (FOLDER / rules.key / "cast.yaml").exists():
        return _script(rules.key)
    script = _script("rulebook")
    own = {"ruleset": rules.key, "settings": rules.settings(), "cast": script.cast[: usual_table(rules)]}
    return script.model_copy(update=own)


@cache
def _script(folder: str) -> Script:
    return Script(
        **_load(FOLDER / folder / "cast.yaml"),
        ruleset=folder,
        moves=_load(FOLDER / folder / "moves.yaml"),
        manners=_load(FOLDER / "manners.yaml"),
    )


def _load(path: Path) -> Any:
    return yaml.safe_load(path.read_text(encoding="utf-8"))
