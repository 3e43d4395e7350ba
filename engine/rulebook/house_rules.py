"""House rules: the few keys of a rulebook that a master picks for one game, without editing it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from engine.rulebook.format import Rulebook
from engine.rulebook.keys import LARGEST_NUMBER
from engine.rules import HouseRule, Setting
from engine.settings import Path, read_house_rules


@dataclass(frozen=True)
class HouseKey:
    rule: HouseRule
    path: Path  # Of the attribute that it sets.
    values: tuple[Setting, ...] = ()  # What each of its choices means there, if not the choice itself.

    def value_in(self, book: Rulebook) -> Setting:
        found: Any = book
        for step in self.path:
            found = found[step] if isinstance(found, Mapping) else getattr(found, str(step))
        return self.rule.choices[self.values.index(found)] if self.values else found


_DEADLINE = HouseKey(HouseRule("deadline_inclusive", (True, False)), ("day", "deadline_inclusive"))
_CHANGES = HouseKey(HouseRule("vote_changes", ("unlimited",), least=0), ("day", "vote_changes"))
_EDITS = HouseKey(HouseRule("edited_vote", ("review", "void")), ("day", "edited_vote"))
_REMOVAL = HouseKey(HouseRule("removal_after", (2, "never"), least=1), ("removal_after",))

_OF_ANY_RULEBOOK = (_DEADLINE, _CHANGES, _EDITS, _REMOVAL)
_OF_READY_RULEBOOKS = {
    "century": (
        _DEADLINE,
        _CHANGES,
        _EDITS,
        HouseKey(HouseRule("self_vote_strike", (True, False)), ("day", "self_vote"), ("strike", "own_goal")),
        _REMOVAL,
        HouseKey(HouseRule("eliminated_act", (False, True)), ("night", "victims_act")),
        HouseKey(
            HouseRule("stolen_vote", ("void", "transferred")),
            ("abilities", "steal", "do", "transfer"),
            (False, True),
        ),
        HouseKey(HouseRule("unbroken_tie", ("nobody", "lot")), ("day", "tie")),
        HouseKey(
            HouseRule("advocate_covers", ("next_day", "same_day")), ("abilities", "defend", "do", "covers")
        ),
        HouseKey(
            HouseRule("mafia_wins_at", ("parity", "wipeout")), ("sides", "mafia", "wins"), ("parity", "last")
        ),
    )
}


def with_house_rules(
    key: str, book: Rulebook, written: Any
) -> tuple[Rulebook, tuple[HouseRule, ...], dict[str, Setting]]:
    """The rulebook as it will be played, the house rules that it offers, and their values."""
    offered = _OF_READY_RULEBOOKS.get(key, _OF_ANY_RULEBOOK)
    own = {house.rule.key: house.value_in(book) for house in offered}
    rules = tuple(house.rule for house in offered)
    values = read_house_rules(rules, written, own)
    for house in offered:
        if (value := values[house.rule.key]) != own[house.rule.key]:
            meant = house.values[house.rule.choices.index(value)] if house.values else value
            # No game lasts long enough to tell a larger number from the largest that a rulebook may hold.
            book = _changed(book, house.path, min(meant, LARGEST_NUMBER) if type(meant) is int else meant)
    return book, rules, values


def _changed(whole: Any, path: Path, value: Setting) -> Any:
    if not path:
        return value
    step = str(path[0])
    if isinstance(whole, Mapping):
        return {**whole, step: _changed(whole[step], path[1:], value)}
    return replace(whole, **{step: _changed(getattr(whole, step), path[1:], value)})
