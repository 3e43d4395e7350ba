"""The question by which the editor asks for each key of a rulebook, and the words for its values."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache

import yaml

from engine.rulebook.effects import EFFECTS
from engine.rules import Setting
from service.texts.render import TEMPLATES


@dataclass(frozen=True)
class KeyLabel:
    ask: str
    hint: str = ""
    choices: Mapping[str, str] = field(default_factory=dict)  # "number" is for a number of the master's.

    def choice(self, value: Setting) -> str:
        """A number that has no words of its own is shown as it is."""
        return self.choices.get(str(value).lower(), str(value))


def key_label(declaring: type, name: str) -> KeyLabel:
    """`name` is the key as it is written, and `declaring` a class whose `keys_of` lists it."""
    groups = (_labels().get(base.__name__, {}) for base in declaring.__mro__)
    return next(group[name] for group in groups if name in group)


def effect_label(effect: str) -> KeyLabel:
    """How the list of effects offers it."""
    return key_label(EFFECTS[effect], "do")


@cache
def _labels() -> dict[str, dict[str, KeyLabel]]:
    written = yaml.safe_load((TEMPLATES / "rules" / "key_labels.yaml").read_bytes())
    return {of: {name: KeyLabel(**label) for name, label in keys.items()} for of, keys in written.items()}
