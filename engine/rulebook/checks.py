"""The faults that lie between keys: each makes a rulebook impossible to play."""

from collections.abc import Iterator

from engine.orders import TARGET
from engine.rulebook.effects.learn import Learn
from engine.rulebook.effects.lend import Lend
from engine.rulebook.format import Ability, Rulebook
from engine.rulebook.keys import REST
from engine.rulebook.steps import NightSteps
from engine.rules import SetupError


def faults_of(book: Rulebook) -> Iterator[SetupError]:
    for ability in book.abilities.values():
        yield from _of_ability(book, ability)
    yield from _of_roles(book)
    yield from _of_counts(book)
    yield from NightSteps(book).faults()


def _of_ability(book: Rulebook, ability: Ability) -> Iterator[SetupError]:
    path = ("abilities", ability.key)
    if ability.key.startswith(("pass:", "no_shot:")):
        yield SetupError("reserved_key", path, reserved=["pass:…", "no_shot:…"])
    if sum(isinstance(effect, Learn) for effect in ability.effects) > 1:
        yield SetupError("learn_twice", (*path, "also"))
    if ability.dead and any(effect.key not in ("learn", "copy") for effect in ability.effects):
        yield SetupError("dead_needs_learn", (*path, "dead"))
    if ability.when == "day" and book.day.hanging == "night":
        yield SetupError("day_ability_needs_dusk", (*path, "when"))
    if ability.also and any(param.text or param.optional for param in ability.do.params):
        yield SetupError("effect_stands_alone", (*path, "also"), effect=ability.do.key)
    for index, effect in enumerate(ability.effects):
        here = (*path, "also", index - 1) if index else path
        if index and effect.params != (TARGET,):
            yield SetupError("effect_only_as_do", here, effect=effect.key)
        if effect.aim == "self" and effect.params != (TARGET,):
            yield SetupError("cannot_aim_at_self", (*here, "aim"), effect=effect.key)
        if isinstance(effect, Learn) and effect.what == "is_role" and not effect.role:
            yield SetupError("missing", (*here, "role"))
        if isinstance(effect, Lend) and effect.ability in book.team_abilities:
            yield SetupError(
                "team_ability_for_one", (*here, "ability"), ability=book.abilities[effect.ability].name
            )


def _of_roles(book: Rulebook) -> Iterator[SetupError]:
    in_cycle: set[str] = set()
    for role in book.roles.values():
        path = ("roles", role.key)
        for name, keys in (("abilities", role.abilities), ("bequeaths", (role.bequeaths,))):
            for key in keys:
                if key and key in book.team_abilities:
                    yield SetupError("team_ability_for_one", (*path, name), ability=book.abilities[key].name)
        if role.becomes and not (role.becomes.night or role.becomes.when_gone):
            yield SetupError("becomes_when", (*path, "becomes"))
        line, heir = {role.key: role.name}, role
        while heir.succeeds and heir.succeeds not in line:
            heir = book.roles[heir.succeeds]
            line[heir.key] = heir.name
        if heir.succeeds == role.key and role.key not in in_cycle:
            in_cycle.update(line)
            yield SetupError("succession_cycle", (*path, "succeeds"), roles=list(line.values()))


def _of_counts(book: Rulebook) -> Iterator[SetupError]:
    of_roles: list[tuple[str | int, ...]] = [
        *(("roles", role.key, "count") for role in book.roles.values() if role.count == REST),
        *(("pools", index, "draw") for index, pool in enumerate(book.pools) if pool.draw == REST),
    ]
    of_sides = [("sides", side.key, "count") for side in book.sides.values() if side.count == REST]
    for path in (*of_roles[1:], *of_sides[1:]):
        yield SetupError("second_rest", path)
