"""The scripted players, with no mail and no database."""

from collections import Counter
from itertools import product

import pytest

from engine.orders import Order, Sent
from engine.standing import standing
from engine.state import Card
from parsers.markup import read_markup
from parsers.reader import Reader
from parsers.reading import Context
from service.demo.messages import messages_of_phase
from service.demo.script import script_for
from service.rulebooks.ready import RULESETS, rules_for

every_ruleset = pytest.mark.parametrize("ruleset", [key for key in RULESETS if key != "free"])


def table_for(ruleset):
    script = script_for(RULESETS[ruleset])
    return script, rules_for(ruleset, script.settings), [each.name.nom for each in script.cast]


def phases(ruleset, seed, **how):
    """Yields the state and the lines of each phase, and at last the final state with no lines."""
    script, rules, names = table_for(ruleset)
    state, orders = rules.deal(names, seed), []
    for _ in range(60):
        lines = messages_of_phase(
            rules, script, [rules.view(state, name) for name in state.alive], seed, **how
        )
        yield state, lines
        sent = [Sent(line.seat, line.meant) for line in lines if line.meant and line.progress < 1]
        result = standing(rules, state, sent)
        assert not result.refusals
        orders += result.orders
        if state.phase.kind not in rules.settling:
            state = rules.advance(state)
            continue
        state, orders = rules.resolve(state, orders).state, []
        if state.winner:
            break
    yield state, []


@every_ruleset
def test_a_side_wins_on_each_of_the_first_seeds(ruleset):
    winners = {list(phases(ruleset, seed))[-1][0].winner for seed in range(21)}
    assert len(winners) > 1
    assert winners <= set(RULESETS[ruleset].sides)


@every_ruleset
def test_the_same_seed_gives_the_same_lines(ruleset):
    assert list(phases(ruleset, 3)) == list(phases(ruleset, 3)) != list(phases(ruleset, 4))


@every_ruleset
def test_a_riddle_is_set_every_night(ruleset):
    _, rules, names = table_for(ruleset)
    reader = Reader(rules, names, {})
    for seed in range(5):
        for state, lines in phases(ruleset, seed, with_riddle=True):
            if state.phase.kind == "day" or not lines:
                continue
            answering = {line.seat for line in lines if line.answers}
            statuses = [
                reader.read(
                    read_markup(line.text, "plain"), Context(line.seat, state.cards[line.seat], "night", True)
                ).status
                for line in lines
                if line.meant and (line.seat not in answering or not line.answers)
            ]
            assert statuses.count("unsure") > sum(line.answers for line in lines)


@every_ruleset
def test_no_phrase_is_misread_and_hardly_any_needs_a_question(ruleset):
    script, rules, names = table_for(ruleset)
    reader, misread, statuses = Reader(rules, names, {}), [], Counter()
    cards = {card for seed in range(40) for card in rules.deal(names, seed).cards.values()}
    for turn, card in enumerate(sorted(cards, key=repr)):
        me, a, b = (script.cast[(turn + step) % len(names)].name for step in range(3))
        filled = {action.slot for action in rules.repertoire(card) if not action.withdraws}
        for action in rules.repertoire(card):
            if not (move := script.habit(action)) or action.slot not in filled:
                continue
            places = [(True, script.manners.letters + script.manners.second_thoughts)]
            places += [(False, script.posts + script.manners.late)] if move.in_public else []
            for (first, phrases), (private, wrappings) in product(
                ((a, move.say), (me, move.say_of_self)), places
            ):
                args = move.choices[:1] or (first.nom, b.nom)[: len(move.aims)]
                title = rules.actions[args[0]].words[0] if move.choices else ""
                for index, phrase in enumerate(phrases):
                    wrapping = wrappings[(turn + index) % len(wrappings)]
                    text = wrapping.format(order=phrase.format(a=first, b=b, title=title))
                    context = Context(me.nom, card, action.phases[-1] if private else "day", private)
                    reading = reader.read(read_markup(text, "markdown"), context)
                    statuses[reading.status] += 1
                    if reading.status != "unsure" and reading.orders != (Order(action.key, args),):
                        misread.append((card.role, text, reading.status))
    assert misread == []
    assert statuses["unsure"] <= statuses["clear"] / 50


@every_ruleset
def test_talk_holds_no_order(ruleset):
    script, rules, names = table_for(ruleset)
    reader, context = Reader(rules, names, {}), Context(names[0], Card(rules.sides[0]), "day", private=False)
    texts = [remark.format(a=each.name) for remark in script.talk for each in script.cast[1:]]
    assert [
        text for text in texts if reader.read(read_markup(text, "markdown"), context).status != "none"
    ] == []


def test_where_letters_are_collected_as_they_are_nobody_tries_to_withdraw_one():
    meant = {line.meant.action for _, lines in phases("free", 4) for line in lines if line.meant}
    assert "letter" in meant
    assert "pass" not in meant
