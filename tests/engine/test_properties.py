"""What must hold in every phase of every game, tried on seeded random games."""

import json
from collections import Counter
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from engine.events import EVERYONE
from engine.orders import Order, Sent
from engine.spirits.events import ProfessionAnnounced
from engine.standing import standing
from engine.state import Card
from service.rulebooks.ready import RULESETS, rules_for
from tests.engine.scripted import SEATS, Turn, any_order, any_orders, turns
from tests.engine.tables import told

GAMES = 25

every_ruleset = pytest.mark.parametrize("key", RULESETS)
# Elsewhere successions go by seat order, and a rulebook may reveal roles.
both_original_games = pytest.mark.parametrize("key", ["century", "spirits"])


@cache
def played(key: str) -> list[Turn]:
    return [turn for seed in range(GAMES) for turn in turns(key, seed)]


def unordered(value):
    if isinstance(value, dict):
        return {key: unordered(item) for key, item in value.items()}
    return sorted(value, key=json.dumps) if isinstance(value, list) else value


@every_ruleset
def test_the_sequence_of_the_standing_orders_changes_nothing(key):
    lot = Random(1)
    for turn in played(key):
        assert turn.rules.resolve(turn.state, lot.sample(turn.orders, len(turn.orders))) == turn.outcome


@both_original_games
def test_seat_order_changes_no_outcome(key):
    lot = Random(2)
    for turn in played(key):
        rules, state = turn.rules, turn.state
        seats = lot.sample(SEATS, len(SEATS))
        reseated = replace(
            state,
            cards={seat: state.cards[seat] for seat in seats},
            alive=tuple(seat for seat in seats if seat in state.alive),
        )
        outcome = rules.resolve(reseated, turn.orders)

        assert unordered(rules.summary(outcome)) == unordered(rules.summary(turn.outcome))
        assert unordered(rules.dump(outcome.state)) == unordered(rules.dump(turn.outcome.state))


@every_ruleset
def test_a_stored_game_goes_on_as_if_it_had_not_been_stored(key):
    for turn in played(key):
        rules = rules_for(key, json.loads(json.dumps(turn.rules.settings())))
        state = rules.load(json.loads(json.dumps(turn.rules.dump(turn.state), sort_keys=True)))

        assert state == turn.state
        assert rules.resolve(state, turn.orders) == turn.outcome


@every_ruleset
def test_private_events_reach_only_the_living(key):
    for turn in played(key):
        readers = {event.audience.name for event in turn.outcome.events if event.audience.scope == "seat"}
        assert readers <= set(turn.outcome.state.alive)


def announced(turn: Turn, outcome) -> str:
    """What the rulings let the public know, taken from the summary and the cards."""
    summary, cards = turn.rules.summary(outcome), outcome.state.cards
    facts = {key: summary.get(key) for key in ("hanged", "killed", "removed", "died", "announced")}
    with_sides = turn.rules.settings()["house_rules"].get("reveal_dead_side", True)
    gone = [seat for seat in turn.state.alive if seat not in outcome.state.alive]
    return json.dumps([facts, [cards[seat].side for seat in gone if with_sides]])


@both_original_games
def test_games_that_announce_the_same_have_the_same_public_text(key):
    """Each phase is replayed with other cards and orders behind the same names."""
    lot = Random(3)
    texts: dict[str, list[str]] = {}
    compared = Counter()
    for turn in played(key):
        rules = turn.rules
        other = replace(
            rules.deal(SEATS, lot.getrandbits(32)), phase=turn.state.phase, alive=turn.state.alive
        )
        for outcome in (turn.outcome, rules.resolve(other, any_orders(rules, other, lot))):
            facts, text = announced(turn, outcome), told(rules, outcome.events, EVERYONE)
            compared[facts] += 1
            assert texts.setdefault(facts, text) == text
    assert sum(count > 1 for count in compared.values()) >= 10


@both_original_games
def test_public_text_holds_no_role_and_no_figure(key):
    for turn in played(key):
        text = " ".join(told(turn.rules, turn.outcome.events, EVERYONE))
        assert not any(map(str.isdigit, text))
        public = [event.record() for event in turn.outcome.events if event.audience == EVERYONE]
        told_facts = {name for record in public for name, value in record.facts.items() if value}
        assert told_facts <= {"seat", "side", "profession", "for_votes"}


def test_a_century_view_does_not_change_with_what_the_seat_cannot_know():
    for turn in played("century"):
        state = turn.state
        for seat in state.alive:
            own = state.cards[seat]
            cards = {name: Card(card.side, "judge") for name, card in state.cards.items()} | {seat: own}
            if own.side == "town":
                cards = {name: replace(card, side="town") for name, card in cards.items()}
            records = {seat: state.records.get(seat, {})}
            blind = replace(state, cards=cards, lingering=(), records=records, armour_used={})
            assert turn.rules.view(blind, seat) == turn.rules.view(state, seat)


def test_a_keepers_imitation_is_announced_exactly_as_a_warriors_choice():
    compared = 0
    for turn in played("spirits"):
        rules, state = turn.rules, turn.state
        if state.phase.kind != "night" or state.phase.number < 3:
            continue
        for keeper in state.alive:
            card = state.cards[keeper]
            if card.side != "keepers" or keeper in state.announced:
                continue
            second = next(key for key in rules.professions if key not in card.professions)
            orders = [sent for sent in turn.orders if sent.order.action == "second_profession"]
            orders = standing(
                rules, state, [*orders, Sent(keeper, Order("second_profession", (second,)))]
            ).orders
            disguised = replace(
                state, cards=state.cards | {keeper: Card("dark", "warrior", card.professions)}
            )
            feigned, real = (
                [event for event in rules.resolve(table, orders).events if event.audience == EVERYONE]
                for table in (state, disguised)
            )

            assert ProfessionAnnounced(EVERYONE, keeper, card.professions[0]) in feigned
            assert feigned == real
            compared += 1
    assert compared > 10


@every_ruleset
def test_any_order_at_all_is_either_refused_or_resolved(key):
    lot = Random(4)
    accepted = 0
    for turn in played(key)[::3]:
        rules = turn.rules
        words = [*SEATS, *rules.professions, "Никто", ""]
        sent = [
            Sent(lot.choice(SEATS), Order(action, tuple(lot.choices(words, k=lot.randrange(4)))))
            for action in lot.choices([*rules.actions, "dance"], k=60)
        ]
        stand = standing(rules, turn.state, sent)
        accepted += len(stand.orders)

        assert all(item.sender in turn.state.alive for item in stand.orders)
        assert rules.resolve(turn.state, stand.orders).state.phase != turn.state.phase
    assert accepted > 10


@every_ruleset
def test_an_action_that_is_not_allowed_is_always_refused(key):
    lot = Random(5)
    for turn in played(key)[::4]:
        for seat in SEATS:
            view = turn.rules.view(turn.state, seat)
            for action in set(turn.rules.actions.values()) - set(turn.rules.allowed(view)):
                assert turn.rules.refusal(view, any_order(view, action, lot))
