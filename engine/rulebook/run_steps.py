"""Runs a phase's orders through the steps of the night."""

from collections.abc import Sequence
from typing import Any

from engine.rulebook.attempts import EffectAttempt, NightOrder
from engine.rulebook.effect import Effect
from engine.rulebook.effects import USUAL_ORDER
from engine.rulebook.effects.hanging import Hanging
from engine.rulebook.effects.kill import Kill
from engine.rulebook.format import Rulebook
from engine.rulebook.marks import BLOCKED, DOSE, SILENCE
from engine.rulebook.night import Night
from engine.rulebook.steps import NightSteps

_EFFECTS = tuple(USUAL_ORDER.values())
Turn = tuple[int, int]  # The step, and within it the effect's place in the usual order.


class StepRunner:
    def __init__(self, book: Rulebook) -> None:
        steps = NightSteps(book)
        self._turns: dict[str, list[tuple[Turn, Effect, int]]] = {
            key: [
                ((steps.of(ability, effect) or 0, _EFFECTS.index(type(effect))), effect, index)
                for index, effect in enumerate(ability.effects)
            ]
            for key, ability in book.abilities.items()
        }
        # At dusk it comes after all that is done by day.
        last = max((turn[0] for turns in self._turns.values() for turn, _, _ in turns), default=0)
        at_night = steps.hanging if book.day.hanging == "night" else None
        self._hanging = (last + 1 if at_night is None else at_night, _EFFECTS.index(Hanging))

    def run(self, night: Night, orders: Sequence[NightOrder]) -> None:
        turns: dict[Turn, list[EffectAttempt[Any]]] = {self._hanging: []} if night.counts_votes else {}
        for order in orders:
            action = order.shape.action.key
            for turn, effect, index in self._turns[action]:
                turns.setdefault(turn, []).append(EffectAttempt(order, action, effect, index))
        if night.lingering:
            self._carry_over(night, turns)
        for step, place in sorted(turns):
            if step != night.step:
                night.end_step()
                night.step = step
            _EFFECTS[place].run(night, turns[step, place])
        night.end_steps()

    def _carry_over(self, night: Night, turns: dict[Turn, list[EffectAttempt[Any]]]) -> None:
        for silence in night.due(SILENCE):
            if silence.value == "orders":  # He may still be a performer of his team's.
                night.marks[BLOCKED].setdefault(silence.target, [])
        for dose in () if night.by_day else night.due(DOSE):
            (step, _), _, _ = self._turns[dose.action][dose.value]
            night.doses.setdefault(step, []).append(dose)
            turns.setdefault((step, _EFFECTS.index(Kill)), [])
