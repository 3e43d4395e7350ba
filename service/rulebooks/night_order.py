"""The order of the night as a master rearranges it: only the steps that his abilities use."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from engine.rulebook.effects import USUAL_ORDER
from engine.rulebook.effects.hanging import Hanging
from engine.rulebook.format import Ability, Rulebook
from engine.rulebook.reading import read_rulebook
from engine.rulebook.steps import EFFECT_PREFIX, spelled_out

Steps = list[list[str]]
_USUAL = list(USUAL_ORDER)


def read_with_steps(written: Mapping[str, Any]) -> Rulebook:
    """An ability that has no step gets its usual one, and the steps of what is gone go. Raises SetupError."""
    night = dict(written.get("night") or {})
    order = night.pop("order", None)
    book = read_rulebook({**written, "night": night})
    if order is None:
        return book
    steps = _fitted(book, [[step] if isinstance(step, str) else step for step in order])
    return replace(book, night=replace(book.night, order=tuple(map(tuple, steps))))


def steps_in_use(book: Rulebook) -> Steps:
    return _fitted(book, spelled_out(book))


def effect_of(book: Rulebook, name: str) -> str | None:
    """None where the name is an ability's."""
    return None if name in book.abilities else name.removeprefix(EFFECT_PREFIX)


def abilities_at(book: Rulebook, steps: Sequence[Sequence[str]], name: str) -> list[Ability]:
    """Those of which something happens under this name."""
    if (effect := effect_of(book, name)) is None:
        return [book.abilities[name]]
    named = {it for step in steps for it in step}
    return [ability for key, ability in book.abilities.items() if key not in named and ability.has(effect)]


def rearranged(book: Rulebook, change: str, name: str) -> Steps | None:
    """None is the usual order. A change that makes no sense, as from a stale page, changes nothing."""
    steps = steps_in_use(book)
    at = next((index for index, step in enumerate(steps) if name in step), None)
    if change == "usual":
        return None
    if at is None:
        if change == "single_out" and name in book.abilities:
            shared = [
                [it for it in step if book.abilities[name] in abilities_at(book, steps, it)] for step in steps
            ]
            steps.insert(next(index for index, names in enumerate(shared) if names), [name])
    elif change == "earlier" and at:
        steps.insert(at - 1, steps.pop(at))
    elif change == "later":
        steps.insert(at + 1, steps.pop(at))
    elif change == "join" and at:
        steps[at - 1] += steps.pop(at)
    elif change in ("part", "return"):
        steps[at].remove(name)
        if change == "part":
            steps.insert(at + 1, [name])
    return _fitted(book, steps)


def _fitted(book: Rulebook, order: Sequence[Sequence[str]]) -> Steps:
    named = {name for step in order for name in step if name in book.abilities}
    needed = {effect.key for key, it in book.abilities.items() if key not in named for effect in it.effects}
    if book.day.hanging == "night":
        needed.add(Hanging.key)
    steps: Steps = []
    for step in order:
        kept = []
        for name in step:
            if (effect := effect_of(book, name)) is None or effect in needed:
                kept.append(name)
                needed.discard(effect or "")
        steps += [kept] if kept else []
    for effect in sorted(needed, key=_USUAL.index):
        later = (at for at, step in enumerate(steps) if _usual_place(book, step[0]) > _USUAL.index(effect))
        steps.insert(
            next(later, len(steps)), [EFFECT_PREFIX + effect if effect in book.abilities else effect]
        )
    return steps


def _usual_place(book: Rulebook, name: str) -> int:
    return _USUAL.index(effect_of(book, name) or book.abilities[name].do.key)
