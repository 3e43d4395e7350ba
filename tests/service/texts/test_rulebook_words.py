"""Any rulebook is put into Russian, and its public text tells nothing that it hides."""

import json
import re
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from engine.events import EVERYONE, Record
from engine.orders import Act, Order, Refusal
from engine.rulebook import account, events
from engine.rulebook.effects import USUAL_ORDER
from engine.rulebook.writing import as_written
from engine.scenario import play
from engine.state import DRAW
from service.rulebooks.library import library
from service.rulebooks.random_games import random_game, random_orders
from service.rulebooks.ready import rules_for
from service.texts.narrator import Narrator
from service.texts.render import entries
from tests.engine.random_rulebooks import NAMES, random_rulebook
from tests.engine.scripted import SEATS
from tests.engine.test_words import ENGINE, codes

SEEDS = range(60)
PHASES = 8


def assert_russian(text):
    assert re.search("[а-я]", text), text
    assert not re.search(r"[A-Za-z{}\[\]]|  | [.,:]|\.\.|[:,] ?[.,]|«»|\(\)", text), text


@cache
def narrator(seed):
    return Narrator(rules_for(random_rulebook(seed), {}))


def phases(rules, seed):
    return [phase for phase, _ in zip(random_game(rules, SEATS, seed), range(PHASES), strict=False)]


def public_text(say, outcome):
    return say.events([event.record() for event in outcome.events if event.audience == EVERYONE])


def test_every_kind_of_event_and_every_effect_has_words():
    say = narrator(0)
    kinds = [
        it.kind
        for it in (vars(events) | vars(account)).values()
        if isinstance(it, type) and "kind" in vars(it)
    ]
    assert len(kinds) > 30
    assert [kind for kind in kinds if not say.has_words(f"event_{kind}")] == []
    assert entries("rules/effect_names").keys() == USUAL_ORDER.keys()


def test_the_events_of_random_games_read_as_one_russian_line_each_after_storage():
    met = set()
    for seed in SEEDS:
        say = narrator(seed)
        opening = say.rules.opening(say.rules.deal(SEATS, seed))
        for told in (opening, *(phase.outcome.events for phase in phases(say.rules, seed))):
            records = [event.record() for event in told]
            stored = [Record(it.kind, it.audience, json.loads(json.dumps(it.facts))) for it in records]
            met.update(record.kind for record in records)
            for line in say.events(stored):
                assert_russian(line)
                assert "\n" not in line
    assert len(met) > 28


def test_cards_reminders_and_rules_of_random_rulebooks_are_russian():
    for seed in SEEDS[:30]:
        say = narrator(seed)
        rules = say.rules
        texts = [say.title(), say.rules_text(11), say.rules_text(None), say.rules_text(11, open_lineup=False)]
        texts += [*map(say.winner, (*rules.sides, DRAW)), *map(say.role_description, rules.roles)]
        for phase in phases(rules, seed)[:5:2]:
            for view in (
                rules.view(phase.state, seat) for seat in SEATS[:: 1 + phase.state.phase.number // 2]
            ):
                texts += [say.card(view), say.identity(view.card), *say.status(view), *say.examples(view)]
        for key, action in rules.actions.items():
            texts += [say.action(key), say.slot(action.slot.key), say.order(Order(key))]
            texts += [say.order(Order(key, SEATS[: len(action.params)]))]
            texts += [say.param(key, param.key) for param in action.params]
        for kind in rules.acts:
            texts += [say.act(Act(kind.key, "Юля", value)) for value in kind.choices or [None]]
        for text in texts:
            assert_russian(text)


def test_every_refusal_has_words():
    found = codes(r"Refusal\(", ENGINE, ENGINE / "rulebook", ENGINE / "rulebook" / "effects")
    say = Narrator(rules_for(random_rulebook(0) | {"day": {"passes": 1}}, {}))
    for code in found | {"only_by_night", "only_even", "not_yours", "same_targets", "ballot_to_its_owner"}:
        assert_russian(say.refusal(Refusal(code, ("Юля",))))


def discreet(book):
    """The rulebook without any key that makes something known to all."""
    book["day"] |= {"reveal": "nothing", "reveal_cause": False}
    for role in book["roles"].values():
        role.pop("revealed", None)
    for ability in book["abilities"].values():
        ability.pop("public", None)
        for effect in (ability, *ability.get("also", ())):
            for key in ("signed", "reveal", "announced"):
                effect.pop(key, None)
            if "everyone" in effect.get("tell", ()):
                effect["tell"] = ["self"]
            if effect["do"] == "reveal":
                effect.pop("shows", None)
                effect["do"] = "block"
    return book


def test_other_roles_and_orders_give_the_same_public_text_if_the_same_players_leave():
    compared = 0
    for seed in SEEDS:
        say, lot = Narrator(rules_for(discreet(random_rulebook(seed)), {})), Random(seed)
        rules = say.rules
        for phase in phases(rules, seed)[:4]:
            state, real = phase.state, phase.outcome
            cards = dict(zip(SEATS, lot.sample(list(state.cards.values()), len(SEATS)), strict=True))
            other = replace(state, cards=cards, records={}, team_records={})
            ballots = [sent for sent in phase.orders if rules.actions[sent.order.action].slot.ballot]
            moves = [
                it
                for it in random_orders(rules, other, lot)
                if not rules.actions[it.order.action].slot.ballot
            ]
            imagined = rules.resolve(other, ballots + moves, seed=seed)
            if imagined.state.left == real.state.left and not (imagined.state.winner or real.state.winner):
                compared += 1
                assert public_text(say, imagined) == public_text(say, real)
    assert compared > 80


def test_public_text_names_no_role_side_or_ability_that_the_rulebook_hides():
    hidden = [name[:5].lower() for names in NAMES.values() for name in names.values()]
    for seed in SEEDS:
        say = Narrator(rules_for(discreet(random_rulebook(seed)), {}))
        lines = [line for phase in phases(say.rules, seed) for line in public_text(say, phase.outcome)]
        text = " ".join((*lines, say.rules_text(11, open_lineup=False))).lower()
        assert [name for name in hidden if name in text] == []


def small_game(**changes):
    book = {
        "sides": {"town": {"name": "мирные"}, "mafia": {"name": "мафия", "wins": "parity"}},
        "roles": {"cop": {"side": "town", "abilities": ["check"]}, "goon": {"side": "mafia"}},
        "abilities": {"check": {"name": "проверка", "do": "learn"}},
    }
    for section, entries_of in changes.items():
        for key, entry in entries_of.items():
            book[section][key] |= entry
    say = Narrator(rules_for(book, {}))
    players = {"Аня": {"role": "cop"}, "Боря": {"role": "goon"}}
    return say, say.rules.stage({"players": players})


def finding(say, answer):
    facts = {"action": "check", "what": "side", "targets": ["Боря"], "answer": answer, "own": True}
    return say.events([Record("finding", EVERYONE, facts)])[0]


def test_an_answer_is_given_in_the_masters_words_where_he_has_any():
    say, state = small_game(abilities={"check": {"answers": {"mafia": "чёрный"}}})
    assert finding(say, "mafia") == "Результат хода «проверка»: Боря — чёрный."
    assert finding(say, "town") == "Результат хода «проверка»: Боря — мирный."
    assert "«чёрный» — мафия" in say.card(say.rules.view(state, "Аня"))


def test_the_masters_text_is_never_a_template():
    trap = "{{ 7 * 7 }} {% raw %} {a} %s"
    say, state = small_game(
        sides={"town": {"name": trap}},
        roles={"cop": {"name": trap, "description": trap}},
        abilities={"check": {"name": trap, "description": trap, "answers": {"mafia": trap}}},
    )
    card = say.card(say.rules.view(state, "Аня"))
    assert card.count(trap) == 6
    assert "49" not in card + say.rules_text() + say.winner("town") + finding(say, "mafia")


def test_a_key_of_the_masters_never_picks_a_block_of_ours():
    book = {
        "sides": {"items": {"name": "красные"}, "any_side": {"name": "чёрные"}},
        "roles": {"in_full": {"name": "Сыщик", "side": "items", "abilities": ["withdrawal"]}},
        "abilities": {"withdrawal": {"name": "обыск", "do": "learn"}},
    }
    say = Narrator(rules_for(book, {}))
    assert (say.role("in_full"), say.side("items"), say.action("withdrawal")) == ("Сыщик", "красные", "обыск")


@pytest.mark.parametrize(
    ("name", "winner", "member"),
    [
        ("мирные", "Победили мирные.", "мирный"),
        ("мирные жители", "Победили мирные жители.", "мирный житель"),
        ("горожане", "Победили горожане.", "горожанин"),
        ("мафия", "Победила мафия.", "мафия"),
        ("маньяк", "Победил маньяк.", "маньяк"),
        ("банда Койотов", "Победила банда Койотов.", "на стороне банды Койотов"),
        ("Древнее Зло", "Победило Древнее Зло.", "на стороне Древнего Зла"),
        ("нежить", "Победила нежить.", "на стороне нежити"),
        ("Red Team", "Победила сторона «Red Team».", "на стороне «Red Team»"),
    ],
)
def test_a_sides_name_is_declined_and_its_verb_agrees(name, winner, member):
    say, _ = small_game(sides={"town": {"name": name}})
    assert (say.winner("town"), say.member("town")) == (winner, member)


def test_a_public_shot_is_told_before_its_victim_and_the_hanging():
    book = as_written(library())
    roles = {"Аня": "gunner", "Боря": "maniac", "Вера": "citizen", "Глеб": "don", "Даша": "citizen"}
    day = {"votes": {"Аня": "Вера"}, "orders": [["Аня", "duel", "Боря"]]}
    players = {seat: {"role": role} for seat, role in roles.items()}
    game = play({"rules": book, "players": players, "phases": [day]}, rules_for)

    assert public_text(Narrator(game.rules), game.rounds[0].outcome) == [
        "Аня ходит в открытую — выстрел: Боря.",
        "Сегодня днём погибает Боря — маньяк.",
        "По итогам голосования на виселицу отправляется Вера — мирный житель.",
    ]


def test_open_rules_give_fixed_counts_before_the_table_is_known_and_name_a_sides_rivals():
    text = Narrator(rules_for("city", {})).rules_text(None)
    assert "Мирный житель — все остальные, Комиссар — 1" in text
    assert "и чтобы не осталось маньяка." in text


def test_a_free_games_card_promises_no_way_to_replace_a_letter():
    rules = rules_for("free", {})
    card = Narrator(rules).card(rules.view(rules.deal(SEATS, 0), SEATS[0]))
    assert "Новое письмо не отменяет прежних" in card
    assert "пропускаю" not in card
