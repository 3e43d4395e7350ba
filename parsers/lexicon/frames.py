"""Which word lists speak of an action, and how a sentence names its arguments."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import IntEnum, StrEnum, auto
from functools import cache, cached_property
from typing import Any

from engine.orders import Action, Param, Slot
from parsers.russian.morphology import Cases
from parsers.wordlists import WORDS, entries, load

# The cases that go with each preposition; "" is for a name with none.
Forms = Mapping[str, Cases]
Lists = Mapping[str, Any]


class Strength(IntEnum):
    """How surely a word names an action."""

    NONE = 0
    BORROWED = 1  # It is a word of a related effect.
    HINT = 2  # It means the action only from its holder: «смотрю».
    WORD = 3  # It is the effect's own: «проверяю».
    NAME = 4  # The master gave it to this very ability.


class Part(StrEnum):
    PERFORMER = auto()
    TARGET = auto()
    SECOND = auto()
    RECIPIENT = auto()


_PARTS_BY_KEY = {"performer": Part.PERFORMER, "shooter": Part.PERFORMER, "recipient": Part.RECIPIENT}


@dataclass(frozen=True, slots=True, eq=False)
class Place:
    """One parameter of an action, and the ways to fill it."""

    param: Param
    part: Part
    forms: Forms
    also: Forms  # Less usual ways, which another place may claim first.

    def cases(self, preposition: str) -> Cases:
        return self.forms.get(preposition, frozenset()) | self.also.get(preposition, frozenset())


@dataclass(frozen=True, eq=False)
class Frame:
    action: Action
    sources: Mapping[str, Strength]  # Its word lists, each with the most that a word from there can be.
    places: tuple[Place, ...]
    subject: Part | None  # The part that «Паша» has in «Паша стреляет».
    alone: Forms  # Ways to name the target that need no other word: «за Юлю».
    pair: bool  # Its two targets may come in either sequence.

    @cached_property
    def key(self) -> str:
        return self.action.key

    @cached_property
    def takes_many(self) -> bool:
        return any(param.many for param in self.action.params)

    @cached_property
    def choices(self) -> frozenset[str]:
        return frozenset(choice for param in self.action.params for choice in param.choices or ())


def is_team(slot: Slot) -> bool:
    """A team that decides by majority has a slot for each member, which is not shared."""
    return slot.shared or slot.key.partition(":")[0] == "team"


def forms(listed: str) -> Forms:
    """Reads a list such as «acc, на acc, в сторону gen»."""
    found: dict[str, Cases] = {}
    for entry in entries(listed):
        preposition, _, case = entry.rpartition(" ")
        found[preposition] = found.get(preposition, frozenset()) | {case}
    return found


@cache
def word_lists(ruleset: str) -> Lists:
    """Those of the effects, and of the ruleset's actions if it is written in Python and has a folder."""
    folders = [folder for folder in WORDS.iterdir() if folder.name in ("effects", ruleset)]
    files = sorted(file for folder in folders for file in folder.glob("*.yaml"))
    return {"parts": load(WORDS / "parts.yaml")} | {k: v for file in files for k, v in load(file).items()}


def frame_for(action: Action, lists: Lists) -> Frame:
    main, *others = _effects(action, lists)
    sources: dict[str, Strength] = {}
    for effect, most in ((main, Strength.WORD), *((other, Strength.BORROWED) for other in others)):
        for source, strength in _with_relatives(effect, most, lists):
            sources[source] = max(strength, sources.get(source, strength))
    described = [lists[source] for source, most in sources.items() if most is Strength.WORD]
    if not action.slot.ballot:  # «Моя цель — Олег» is no vote.
        sources["parts"] = Strength.WORD

    def setting(key: str) -> str:
        return next((each[key] for each in described if key in each), "")

    pair = setting("pair") == "yes"
    places = tuple(_places(action, described, lists["parts"], pair))
    subject = setting("subject") or next((p.part for p in places if p.part is Part.PERFORMER), None)
    return Frame(action, sources, places, Part(subject) if subject else None, forms(setting("alone")), pair)


def _effects(action: Action, lists: Lists) -> list[str]:
    if action.withdraws:
        return ["unvote" if action.slot.ballot else "no_shot" if is_team(action.slot) else "pass"]
    if action.slot.ballot:
        return ["vote" if action.params else "abstain"]
    known = [effect if effect in lists else effect.partition(" ")[0] for effect in action.effects]
    return known or [f"effect {action.effect}" if action.effect else action.key]


def _with_relatives(source: str, most: Strength, lists: Lists) -> Iterator[tuple[str, Strength]]:
    if source in lists:
        yield source, most
        yield from _with_relatives(lists[source].get("like"), most, lists)
        yield from _with_relatives(lists[source].get("borrows"), Strength.BORROWED, lists)


def _places(action: Action, described: list[Lists], usual: Lists, pair: bool) -> Iterator[Place]:
    targets = iter((Part.TARGET, Part.SECOND))
    for param in action.params:
        part = _PARTS_BY_KEY.get(param.key) or next(targets, Part.SECOND)
        given = [each[part] for each in described if part in each]
        if len(action.params) == 1 and not action.slot.ballot:
            # With no other place to claim a name, any plain way of naming him will do.
            chosen, spare = [usual["only"], *given], given
        elif pair and part in (Part.TARGET, Part.SECOND):
            chosen, spare = [usual["pair"]], given
        else:
            chosen = [next(each for each in (*given, usual[part]) if "forms" in each)]
            spare = [*given, *chosen]
        usual_ways = forms(", ".join(each.get("forms", "") for each in chosen))
        yield Place(param, part, usual_ways, forms(", ".join(each.get("also", "") for each in spare)))
