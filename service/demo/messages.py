"""What each scripted player writes in a phase: where, when and in which words."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any, Literal

from engine.orders import Order, Slot
from engine.rules import AnyRules
from engine.state import View
from service.demo.script import Habit, Script
from service.demo.tactics import Tactics
from service.texts.grammar import capital
from service.texts.narrator import PLACES, Narrator
from service.texts.stand_ins import DeclinedName

# The chances of each turn of events.
CHANGE_OF_MIND = 0.12
VAGUE = 0.08
LATE_VOTE = 0.03
TALK = 0.35
QUESTION = 0.015

# Moments, as shares of the phase. Players come in waves: the worker is then needed only after each.
FIRST_WAVE, MAIN_WAVE, LAST_WAVE = 0.0, 0.35, 0.8
WAVE_LENGTH = 0.002
A_WHILE = 0.02
TOO_LATE = 2.0

LETTERS = "abcd"  # What a phrase calls an order's arguments.

Place = Literal["mail", "board", "room", "last_words"]


@dataclass(frozen=True)
class PlannedMessage:
    seat: str
    progress: float  # How much of the phase has gone by. Past 1, it comes just after the deadline.
    place: Place
    text: str
    meant: Order | None = None
    answers: bool = False  # It replies to our question about his last line.


def messages_of_phase(
    rules: AnyRules, script: Script, views: list[View], seed: int, *, with_riddle: bool = False
) -> list[PlannedMessage]:
    """In order of time. `with_riddle`: one order is left unclear, for the master to decide."""
    phase = f"{seed}/{views[0].phase.kind}/{views[0].phase.number}"
    rumour = _rumour(views[0], seed)
    planners = [
        MessagePlanner(Tactics(rules, script, view, rumour, Random(f"{phase}/{view.seat}"))) for view in views
    ]
    lines: list[PlannedMessage] = []
    for planner in Random(phase).sample(planners, len(planners)):
        slots = planner.tactics.slots()
        if with_riddle and slots and (riddle := planner.riddle(slots[0])):
            lines.append(riddle)
            slots, with_riddle = slots[1:], False
        lines += [line for slot in slots for line in planner.fill(slot)]
        lines += planner.chatter() if planner.tactics.view.seat in views[0].alive else ()
    return sorted(lines, key=lambda line: line.progress)


def last_words(script: Script, seats: Sequence[str], round_number: int) -> list[PlannedMessage]:
    farewells = script.manners.last_words
    return [
        PlannedMessage(seat, FIRST_WAVE, "last_words", farewells[turn % len(farewells)])
        for turn, seat in enumerate(seats, start=round_number)
    ]


def _rumour(view: View, seed: int) -> list[str]:
    """It changes only when somebody leaves, so blows keep landing on the same player."""
    return Random(f"{seed}/{len(view.alive)}").sample(view.seats, len(view.seats))


class MessagePlanner:
    def __init__(self, tactics: Tactics) -> None:
        self.tactics = tactics
        self._script, self._view, self._lot = tactics.script, tactics.view, tactics.lot
        self._manners, self._narrator = tactics.script.manners, Narrator(tactics.rules)

    def fill(self, slot: Slot) -> Iterator[PlannedMessage]:
        if not (order := self.tactics.choose(slot)):
            return
        public = self._lot.random() < self._habit(order).in_public and not self._view.muted
        line = PlannedMessage(self._view.seat, self._moment(), "board" if public else "mail", "", order)
        wrappings = self._script.posts if public else self._manners.letters
        if self.tactics.rules.actions[order.action].free_text:
            yield replace(line, text=order.args[-1])
        elif slot.ballot and self._lot.random() < LATE_VOTE:
            yield self._worded(replace(line, progress=TOO_LATE), self._manners.late)
        elif not public and self._lot.random() < VAGUE and (vague := self._vague(order)):
            yield replace(line, text=vague[0])
            yield replace(line, progress=line.progress + A_WHILE, text=vague[1], answers=True)
        else:
            yield self._worded(line, wrappings)
            other = self.tactics.choose(slot, naming_someone=True)
            if other and other != order and self._lot.random() < CHANGE_OF_MIND:
                later = self._moment(LAST_WAVE) + WAVE_LENGTH
                yield self._worded(replace(line, progress=later, meant=other), self._manners.second_thoughts)

    def riddle(self, slot: Slot) -> PlannedMessage | None:
        order = self.tactics.choose(slot, naming_someone=True)
        text = order and self._wavering(order)
        return PlannedMessage(self._view.seat, self._moment(), "mail", text, order) if text else None

    def chatter(self) -> Iterator[PlannedMessage]:
        seat, foes = self._view.seat, self.tactics.foes()
        by_day = self._view.phase.kind == "day"
        in_company = any(name in self._view.alive for name in self._view.roommates)
        if foes and by_day and not self._view.muted and self._lot.random() < TALK:
            text = self._own(self._script.talk).format(a=self._name(foes[0]))
            yield PlannedMessage(seat, self._moment(FIRST_WAVE, MAIN_WAVE), "board", text)
        if foes and not by_day and in_company and self._script.room and self._lot.random() < TALK:
            text = self._own(self._script.room).format(a=self._name(foes[0]))
            yield PlannedMessage(seat, self._moment(FIRST_WAVE), "room", text)
        if self._lot.random() < QUESTION:
            yield PlannedMessage(
                seat, self._moment(), "mail", self._lot.choice(list(self._manners.questions))
            )

    def _own(self, remarks: tuple[str, ...]) -> str:
        """No two players say the same thing on the same day."""
        place = self._view.seats.index(self._view.seat)
        return remarks[(place + self._view.phase.number * 5) % len(remarks)]

    def _worded(self, line: PlannedMessage, wrappings: tuple[str, ...]) -> PlannedMessage:
        assert line.meant is not None
        said = self._lot.choice(self._phrases(line.meant, self._arguments(line.meant)))
        return replace(line, text=self._lot.choice(wrappings).format(order=said))

    def _vague(self, order: Order) -> tuple[str, str] | None:
        """A wording that needs a question, and the short answer to it."""
        habit, names = self._habit(order), self._arguments(order)
        if habit.half_said:
            half = self._lot.choice(habit.half_said)
            return half.say.format(**names), half.answer.format(**names)
        if len(habit.aims) == 1 and (text := self._wavering(order)):
            return text, self._lot.choice(self._manners.answers).format(**names)
        return None

    def _wavering(self, order: Order) -> str | None:
        """The order with its last name turned into «this one or that one»."""
        taken = (*order.args, self._view.seat)
        rivals = [name for name in (*self.tactics.foes(), *self._view.alive) if name not in taken]
        if not rivals or len(order.args) > 2 or order.args[-1] == self._view.seat:
            return None
        forms = zip(self._name(order.args[-1]), self._name(rivals[0]), strict=True)
        either = DeclinedName(*(self._manners.either.format(a=meant, b=rival) for meant, rival in forms))
        return self._phrases(order, self._arguments(order) | {LETTERS[len(order.args) - 1]: either})[0]

    def _phrases(self, order: Order, names: Mapping[str, Any]) -> list[str]:
        rules, habit = self.tactics.rules, self._habit(order)
        action = rules.actions[order.action]
        phrases = habit.say_of_self if order.args[:1] == (self._view.seat,) else habit.say
        if self._narrator.is_rivalled(self._view, action):  # The verb would fit another of his abilities.
            phrases = () if habit.by_card else self._manners.by_title if action.effect else phrases
        said = [phrase.format(**names) for phrase in phrases]
        if habit.by_card:
            by_place = {
                param.key: names[letter] for param, letter in zip(action.params, LETTERS, strict=False)
            }
            people = [by_place.get(place, self._name(self._view.seat)) for place in PLACES]
            said[:0] = self._narrator.examples_of(self._view, action, people) or [capital(action.words[0])]
        return said

    def _arguments(self, order: Order) -> dict[str, DeclinedName | str]:
        """A choice, or an action from the game file, goes by the title that the file gives it."""
        actions = self.tactics.rules.actions
        action = actions[order.action]
        if any(param.choices for param in action.params):
            return {"title": actions[order.args[0]].words[0]}
        names: dict[str, DeclinedName | str] = dict(zip(LETTERS, map(self._name, order.args), strict=False))
        return names | {"title": action.words[0]} if action.words else names

    def _habit(self, order: Order) -> Habit:
        habit = self._script.habit(self.tactics.rules.actions[order.action])
        assert habit is not None
        return habit

    def _name(self, seat: str) -> DeclinedName:
        return self._script.character(seat).name

    def _moment(self, *waves: float) -> float:
        wave = self._lot.choice(waves or (FIRST_WAVE, MAIN_WAVE, MAIN_WAVE, LAST_WAVE))
        return wave + self._lot.uniform(0, WAVE_LENGTH)
