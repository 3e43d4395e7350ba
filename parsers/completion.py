"""A player's short answer to our question about an unsure reading."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from engine.orders import Order
from parsers.answers import choice_number, yes_or_no
from parsers.candidates.bindings import bindings_for
from parsers.candidates.candidate import BLANK, Binding, Fit
from parsers.candidates.heads import heads_of
from parsers.candidates.message import ParsedMessage
from parsers.clauses.clause import Clause
from parsers.lexicon.cues import Cue
from parsers.lexicon.frames import Frame, Strength, is_team
from parsers.reading import Doubt, Reading
from parsers.verdict import Orders, is_whole

_NO_ANSWER = frozenset({Cue.IF, Cue.OR, Cue.CANCEL, Cue.DECLINE})
_WHOSE = frozenset({Cue.TEAM, Cue.OWN})


def complete(pending: Reading, answer: ParsedMessage) -> Reading | None:
    """None if the text is no answer to the question."""
    candidates = pending.candidates
    agreed, number = yes_or_no(answer.text), choice_number(answer.text)
    if agreed is False:
        return replace(pending, orders=(), candidates=(), sketches=(), doubts=(Doubt("declined"),))
    if agreed:
        return _narrowed(pending, candidates, answer) if len(candidates) == 1 else pending
    if number is not None and candidates:
        listed = 1 <= number <= len(candidates)
        return _narrowed(pending, [candidates[number - 1]], answer) if listed else pending
    clause = _only_clause(answer)
    sketches = _answered(pending, answer, clause) if clause else None
    return _narrowed(pending, sketches, answer) if sketches else None


def _only_clause(answer: ParsedMessage) -> Clause | None:
    """The one clause that says anything, if it says it plainly."""
    telling = [c for c in answer.clauses if c.arguments or c.acting or c.strays or c.cues & _WHOSE]
    if len(telling) != 1 or any(clause.cues & _NO_ANSWER for clause in answer.clauses):
        return None
    clause = telling[0]
    greets = any(Cue.GREETING in each.cues for each in clause.sentence.clauses)
    greeted = greets and any(each.is_nominative for each in clause.arguments)
    chats = Cue.CHAT in clause.cues and not clause.acting
    refused = any(argument.refused for argument in clause.arguments)
    return None if clause.strays or clause.moods or chats or greeted or refused else clause


def _answered(pending: Reading, answer: ParsedMessage, clause: Clause) -> list[Orders]:
    frames = answer.scope.vocabulary.frames
    sketches = list(pending.sketches or pending.candidates)
    meanings = [word.meaning for word in clause.acting]
    named = {key for each in meanings for key, strength in each.names.items() if strength >= Strength.WORD}
    if pending.candidates and any(each.person.numbered and not each.person.sure for each in clause.arguments):
        return []  # «Давай первого» is no seat, after a list of choices.
    named |= {key for each in meanings if not (each.choices or each.names) for key in each.foreign}
    if named and named.isdisjoint(pending.about) and not any(each.choices for each in meanings):
        return []
    kept = _of_kind(sketches, answer, clause)
    if not (clause.arguments or any(each.choices for each in meanings)):
        return kept if kept != sketches else []
    filled = []
    for sketch in kept:
        index = _asked_about(pending, sketch, kept)
        versions = [other[index] for other in kept if other[index].action == sketch[index].action]
        orders = _with_names(frames[sketch[index].action], sketch[index], versions, answer, bool(named))
        filled += [(*sketch[:index], order, *sketch[index + 1 :]) for order in orders]
    return filled


def _of_kind(sketches: list[Orders], answer: ParsedMessage, clause: Clause) -> list[Orders]:
    """«Личный», «от мафии» or «яд» keeps the readings whose disputed order is such."""
    frames, team = answer.scope.vocabulary.frames, answer.for_team[clause.index]
    strongest = max((word.meaning.strength for word in clause.acting), default=Strength.NONE)

    def suits(key: str) -> bool:
        disputed = not all(any(order.action == key for order in sketch) for sketch in sketches)
        spoken = any(word.meaning.names.get(key) == strongest for word in clause.acting)
        return disputed and (spoken if team is None else is_team(frames[key].action.slot) == team)

    return [sketch for sketch in sketches if any(suits(order.action) for order in sketch)] or sketches


def _asked_about(pending: Reading, sketch: Orders, rivals: list[Orders]) -> int:
    doubted = {doubt.action for doubt in pending.doubts}

    def urgency(index: int) -> tuple[bool, ...]:
        order = sketch[index]
        return BLANK in order.args, any(other[index] != order for other in rivals), order.action in doubted

    return max(range(len(sketch)), key=urgency)


def _with_names(
    frame: Frame, order: Order, versions: list[Order], answer: ParsedMessage, worded: bool
) -> list[Order]:
    """The order with the answer's names in the places that the question left open."""
    known = [*order.args, *[BLANK] * len(frame.places)]
    unsettled = [
        place
        for at, place in enumerate(frame.places)
        if known[at] == BLANK or len({version.args[at : at + 1] for version in versions}) > 1
    ]
    heads = heads_of(answer, frame)
    options = {place: bindings_for(answer, frame, place, heads, any_form=True) for place in frame.places}
    if frame.takes_many:
        return [Order(order.action, args) for args in product(*(b.seats for b in options[frame.places[0]]))]
    by_word: dict[object, list[Binding]] = {}
    for binding in (binding for found in options.values() for binding in found):
        by_word.setdefault(binding.word, []).append(binding)
    # «Стреляю я» names the sender twice.
    named = [found for found in by_word.values() if found[0].argument] or list(by_word.values())
    given = {}
    for found in named:
        # A lone name answers the question that was put, whatever its case.
        lone = len(named) == len(unsettled) == 1 and not worded and all(b.fit < Fit.STATED for b in found)
        free = [b for b in found if b.place not in given and (b.place in unsettled if lone else b.fit)]
        best = max(free, key=lambda b: (b.fit, b.place in unsettled), default=None)
        if best is None or not best.seats or (worded and unsettled and best.place not in unsettled):
            return []  # With the action's own word and a name for a settled place, it is a new order.
        given[best.place] = best.seats
    choices = (given.get(place, (known[at],)) for at, place in enumerate(frame.places))
    return [Order(order.action, args) for args in product(*choices)] if given else []


def _narrowed(pending: Reading, found: Sequence[Orders], answer: ParsedMessage) -> Reading:
    sketches = tuple(dict.fromkeys(found))
    candidates = tuple(filter(is_whole, sketches))
    about = tuple(dict.fromkeys(order.action for sketch in sketches for order in sketch))
    reading = replace(pending, orders=candidates[0] if candidates else (), about=about)
    if len(sketches) == len(candidates) == 1:
        return replace(reading, status="clear", doubts=(), candidates=(), sketches=())
    frames = answer.scope.vocabulary.frames
    missing = tuple(
        Doubt("missing_argument", action=order.action, param=param.key)
        for order in sketches[0]
        for param, arg in zip(frames[order.action].action.params, order.args, strict=False)
        if arg == BLANK
    )
    doubts = missing or (Doubt("rival_orders"),)
    return replace(reading, doubts=doubts, candidates=candidates, sketches=sketches)
