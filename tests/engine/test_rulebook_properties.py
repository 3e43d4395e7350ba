"""What must hold under any rulebook, tried on seeded random ones."""

import json
from dataclasses import replace
from functools import cache
from random import Random

from engine.events import EVERYONE, Record
from engine.orders import Order, Sent
from engine.rulebook.reading import read_rulebook
from engine.rulebook.writing import as_written
from engine.standing import standing
from service.rulebooks.random_games import random_game
from service.rulebooks.ready import rules_for
from service.texts.narrator import Narrator
from tests.engine.random_rulebooks import random_rulebook
from tests.engine.scripted import SEATS
from tests.engine.tables import told

RULEBOOKS = 60
MOST_PHASES = 12
# The keys by which a master makes something public on purpose.
TELLING = {"public", "signed", "reveal", "revealed", "announced", "reveal_cause", "tell", "mutual"}


def phases_of(rules, seed):
    return [phase for phase, _ in zip(random_game(rules, SEATS, seed), range(MOST_PHASES), strict=False)]


@cache
def played():
    games = ((seed, rules_for(random_rulebook(seed), {})) for seed in range(RULEBOOKS))
    return [(seed, rules, phases_of(rules, seed)) for seed, rules in games]


def test_the_sequence_in_which_orders_came_changes_nothing():
    lot = Random(1)
    for seed, rules, phases in played():
        for phase in phases:
            # Only votes under `tie: first`, and letters that pile up, are meant to keep their sequence.
            slots = [rules.actions[sent.order.action].slot for sent in phase.orders]
            kept = [slot.collects or (slot.ballot and rules.book.day.tie == "first") for slot in slots]
            free = [sent for sent, keeps in zip(phase.orders, kept, strict=True) if not keeps]
            shuffled = [*lot.sample(free, len(free)), *(sent for sent in phase.orders if sent not in free)]
            assert rules.resolve(phase.state, shuffled, seed=seed) == phase.outcome, seed


def test_a_stored_game_goes_on_as_if_it_had_not_been_stored():
    for seed, rules, phases in played():
        reopened = rules_for(rules.key, json.loads(json.dumps(rules.settings())))
        for phase in phases:
            state = reopened.load(json.loads(json.dumps(rules.dump(phase.state), sort_keys=True)))
            assert state == phase.state, seed
            assert reopened.resolve(state, phase.orders, seed=seed) == phase.outcome, seed


def test_a_rulebook_that_is_written_out_reads_back_the_same():
    for _, rules, _ in played():
        assert read_rulebook(json.loads(json.dumps(as_written(rules.book)))) == rules.book


def test_every_event_has_words_after_storage():
    for _, rules, phases in played():
        records = [event.record() for phase in phases for event in phase.outcome.events]
        stored = [Record(it.kind, it.audience, json.loads(json.dumps(it.facts))) for it in records]
        assert all(Narrator(rules).events(stored))


def test_private_events_reach_only_the_living():
    for _, _, phases in played():
        for phase in phases:
            readers = {it.audience.name for it in phase.outcome.events if it.audience.scope == "seat"}
            assert readers <= set(phase.outcome.state.alive)


def discreet(node):
    if isinstance(node, list):
        return [discreet(item) for item in node]
    if not isinstance(node, dict):
        return node
    return {
        key: "block" if (key, it) == ("do", "reveal") else discreet(it)
        for key, it in node.items()
        if key not in {*TELLING, "shows"}
    }


def test_nothing_hidden_changes_public_text():
    """Phases in which the same players come and go read the same, whatever cards and orders lay behind."""
    repeats = 0
    for seed in range(RULEBOOKS // 3):
        written = discreet(random_rulebook(seed))
        rules = rules_for(written | {"day": written["day"] | {"reveal": "nothing"}}, {})
        texts = {}
        for phase in (phase for game in range(8) for phase in phases_of(rules, game)):
            before, after = phase.state, phase.outcome.state
            gone = [(seat, after.left[seat]) for seat in before.alive if seat not in after.alive]
            back = [(seat, before.left[seat]) for seat in after.alive if seat not in before.alive]
            facts = repr(
                (before.phase.kind, before.phase.number == 1, gone, back, bool(after.winner), after.also_won)
            )
            text = told(rules, phase.outcome.events, EVERYONE)
            repeats += facts in texts
            assert texts.setdefault(facts, text) == text, seed
    assert repeats > 200


def test_a_view_does_not_change_with_what_its_seat_cannot_know():
    for seed, rules, phases in played():
        for state in (phase.state for phase in phases[::3]):
            for seat in state.alive:
                own = [it for it in state.lingering if it.what == "silence"]
                records = {seat: state.records.get(seat, {})}
                blind = replace(state, lingering=tuple(own), records=records, armour_used={}, pardons_used={})
                assert rules.view(blind, seat) == rules.view(state, seat), seed


def test_any_order_at_all_is_either_refused_or_resolved_and_only_an_allowed_one_is_accepted():
    lot, accepted = Random(2), 0
    for seed, rules, phases in played():
        for state in (phase.state for phase in phases[::2]):
            sent = [
                Sent(
                    lot.choice(SEATS),
                    Order(action, tuple(lot.choices([*SEATS, "Никто"], k=lot.randrange(4)))),
                )
                for action in lot.choices([*rules.actions, "dance"], k=150)
            ]
            orders = standing(rules, state, sent).orders
            accepted += len(orders)
            for item in orders:
                assert rules.actions[item.order.action] in rules.allowed(rules.view(state, item.sender)), seed
            assert rules.resolve(state, orders).state.phase != state.phase
    assert accepted > 300
