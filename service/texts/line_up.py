"""What the public rules of a rulebook tell of: the roles that can be met, and the night's order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from engine.rulebook.deal import count_at
from engine.rulebook.effects.convert import Convert
from engine.rulebook.format import Ability, Role, Rulebook, Side
from engine.rulebook.keys import REST
from engine.rulebook.steps import NightSteps
from service.texts.render import phrase


@dataclass(frozen=True)
class PublicLineUp:
    roles: list[Role]
    sides: list[Side]
    draws: list[int]  # From each pool; 0 where the number is not known.
    steps: list[list[str]]


def public_line_up(book: Rulebook, seats: int | None) -> PublicLineUp:
    roles = _roles(book, seats)
    draws = [count_at(pool.draw, seats) if seats else 0 for pool in book.pools]
    return PublicLineUp(roles, _sides(book, roles), draws, _steps(book, roles))


def _roles(book: Rulebook, seats: int | None) -> list[Role]:
    """Those that can be dealt to so many players, and those that a player can then come to hold."""
    found = {key for pool in book.pools for key in pool.roles}
    for key, role in book.roles.items():
        if role.count == REST or (count_at(role.count, seats) if seats else role.count):
            found.add(key)
    while new := set(_gained(book, [book.roles[key] for key in found])) - found:
        found |= new
    return [role for key, role in book.roles.items() if key in found]


def _steps(book: Rulebook, roles: Sequence[Role]) -> list[list[str]]:
    """The abilities at each step, by name. One that spans several steps is named with its effect."""
    order, steps = NightSteps(book), dict[int, list[str]]()
    for ability in _abilities(book, roles):
        at = {effect.key: order.of(ability, effect) or 0 for effect in ability.effects}
        whole = len(set(at.values())) == 1
        for effect, step in at.items() if ability.phase == "night" else ():
            name = ability.name if whole else f"{ability.name} ({phrase('rules/effect_names', effect)})"
            steps.setdefault(step, []).append(name)
    if book.day.hanging == "night":
        steps.setdefault(order.hanging or 0, []).append(phrase("rules/effect_names", "hanging"))
    return [list(dict.fromkeys(steps[step])) for step in sorted(steps)]


def _sides(book: Rulebook, roles: Sequence[Role]) -> list[Side]:
    manned = {role.side for role in roles} | {pool.side for pool in book.pools}
    return [side for key, side in book.sides.items() if key in manned or side.count]


def _abilities(book: Rulebook, roles: Sequence[Role]) -> list[Ability]:
    held = {key for role in roles for key in role.abilities}
    held.update(key for side in _sides(book, roles) for key in side.abilities)
    return [ability for key, ability in book.abilities.items() if key in held]


def _gained(book: Rulebook, roles: Sequence[Role]) -> Iterator[str]:
    for role in roles:
        yield from role.becomes.role if role.becomes else ()
    for ability in _abilities(book, roles):
        yield from (effect.to for effect in ability.effects if isinstance(effect, Convert))
