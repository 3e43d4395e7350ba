"""The night's order: at which step each effect of each ability happens."""

from collections.abc import Iterator

from engine.rulebook.effect import Effect
from engine.rulebook.effects import EFFECTS, USUAL_ORDER
from engine.rulebook.effects.hanging import Hanging
from engine.rulebook.format import Ability, Rulebook
from engine.rules import SetupError

# Names an effect even where an ability has the same key.
EFFECT_PREFIX = "do:"


def spelled_out(book: Rulebook) -> tuple[tuple[str, ...], ...]:
    """The rulebook's own order, or the usual one."""
    if book.night.order is not None:
        return book.night.order
    return tuple((EFFECT_PREFIX + key if key in book.abilities else key,) for key in USUAL_ORDER)


class NightSteps:
    def __init__(self, book: Rulebook) -> None:
        self._book = book
        self._of_abilities: dict[str, int] = {}
        self._of_effects: dict[str, int] = {}
        self._faults: list[SetupError] = []
        for step, names in enumerate(spelled_out(book)):
            for name in names:
                self._add(name, step)

    def of(self, ability: Ability, effect: Effect) -> int | None:
        return self._of_abilities.get(ability.key, self._of_effects.get(effect.key))

    @property
    def hanging(self) -> int | None:
        return self._of_effects.get(Hanging.key)

    def faults(self) -> Iterator[SetupError]:
        yield from self._faults
        for ability in self._book.abilities.values():
            for key in dict.fromkeys(it.key for it in ability.effects if self.of(ability, it) is None):
                yield SetupError(
                    "no_step", ("night", "order"), ability=ability.name, key=ability.key, effect=key
                )
        if self._book.day.hanging == "night" and self.hanging is None:
            yield SetupError("no_hanging_step", ("night", "order"))

    def _add(self, name: str, step: int) -> None:
        path, steps, key = ("night", "order", step), self._of_abilities, name
        if name not in self._book.abilities:
            steps, key = self._of_effects, name.removeprefix(EFFECT_PREFIX)
            if key not in EFFECTS and key != Hanging.key:
                self._faults.append(SetupError("unknown_step", path, value=name))
        if steps.setdefault(key, step) != step:
            self._faults.append(SetupError("repeated_step", path, value=name))
