"""What is playable but probably not what the master meant."""

from collections.abc import Iterator

from engine.rulebook.effect import Effect
from engine.rulebook.effects.convert import Convert
from engine.rulebook.effects.lend import Lend
from engine.rulebook.effects.protect import Protect
from engine.rulebook.format import Ability, Rulebook
from engine.rulebook.steps import NightSteps
from engine.rules import SetupError

# An effect that is of no use unless it comes before some step of another.
_MUST_PRECEDE = {
    "protect": "kill",
    "bodyguard": "kill",
    "trap": "kill",
    "antidote": "kill",
    "disguise": "learn",
}


def warnings(book: Rulebook) -> list[SetupError]:
    """Worded like faults, but never raised."""
    return [*_of_the_table(book), *_of_abilities(book), *_of_steps(book), *_of_words(book)]


def roles_in_play(book: Rulebook) -> set[str]:
    """Those that can be dealt, and those that a player can come to hold."""
    found = {role.key for role in book.roles.values() if role.count}
    found.update(key for pool in book.pools for key in pool.roles)
    found.update(key for role in book.roles.values() if role.becomes for key in role.becomes.role)
    found.update(effect.to for effect in _effects(book) if isinstance(effect, Convert))
    return found


def _effects(book: Rulebook) -> list[Effect]:
    return [effect for ability in book.abilities.values() for effect in ability.effects]


def _of_the_table(book: Rulebook) -> Iterator[SetupError]:
    if book.end.judged == "master":
        return
    in_play = roles_in_play(book)
    for role in book.roles.values():
        if role.key not in in_play:
            yield SetupError("role_never_dealt", ("roles", role.key), role=role.name)
    manned = {book.roles[key].side for key in in_play} | {pool.side for pool in book.pools}
    sides = [side for side in book.sides.values() if side.key in manned or side.count]
    if sum(side.wins != "never" for side in sides) < 2:
        yield SetupError("no_rivals", ("sides",))


def _of_abilities(book: Rulebook) -> Iterator[SetupError]:
    held = {key for role in book.roles.values() for key in (*role.abilities, role.bequeaths)}
    held.update(effect.ability for effect in _effects(book) if isinstance(effect, Lend))
    for ability in book.abilities.values():
        path, name = ("abilities", ability.key), ability.name
        teams = [side for side in book.sides.values() if ability.key in side.abilities]
        if not teams and ability.key not in held:
            yield SetupError("ability_unused", path, ability=name)
        elif not teams and ability.by != "team":
            yield SetupError("only_for_teams", (*path, "by"), ability=name)
        if teams and ability.mandatory:
            yield SetupError("only_for_roles", (*path, "mandatory"), ability=name)
        if teams and ability.when == "hanged":
            yield SetupError("only_for_roles", (*path, "when"), ability=name)
        if ability.by == "named" and any(not side.knows_team for side in teams):
            yield SetupError("performer_unknown", (*path, "by"), ability=name)


def _of_steps(book: Rulebook) -> Iterator[SetupError]:
    steps, last = NightSteps(book), dict[str, int]()
    timed = [
        (it, effect, steps.of(it, effect) or 0) for it in book.abilities.values() for effect in it.effects
    ]
    for _, effect, step in timed:
        last[effect.key] = max(step, last.get(effect.key, 0))
    for ability, effect, step in timed:
        later = _MUST_PRECEDE.get(effect.key)
        against_kills = not isinstance(effect, Protect) or effect.from_ == "kills"
        if later in last and against_kills and step >= last[later]:
            yield SetupError("step_too_late", ("night", "order"), ability=ability.name, effect=later)


def _of_words(book: Rulebook) -> Iterator[SetupError]:
    """Only a word shared outright: what else players' words cannot tell apart is for the parser to find."""
    reported: set[tuple[str, str]] = set()
    for role in book.roles.values():
        meanings: dict[tuple[str, str], Ability] = {}
        for key in (*role.abilities, *(book.sides[role.side].abilities if role.side else ())):
            ability = book.abilities[key]
            for word in (ability.name, *ability.words):
                other = meanings.setdefault((ability.phase, word.casefold()), ability)
                if other is not ability and (key, other.key) not in reported:
                    reported.add((key, other.key))
                    yield SetupError(
                        "same_word", ("abilities", key), word=word, ability=ability.name, other=other.name
                    )
