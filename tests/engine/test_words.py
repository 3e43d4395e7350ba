"""Everything that the rules can say has its words in templates/rules/."""

import json
import re
from dataclasses import fields
from pathlib import Path

import pytest

import engine
from engine.events import MASTER, Event, Record, only
from engine.orders import Act, Order, Refusal
from engine.rules import SetupError
from engine.scenario import play
from engine.state import DRAW
from parsers.markup import read_markup
from parsers.reader import Reader
from parsers.reading import Context
from service.rulebooks.ready import RULESETS, rules_for
from service.texts.narrator import Narrator, setup_error
from service.texts.render import entries
from service.texts.stand_ins import stand_ins
from tests.engine.scripted import PROFESSIONS, SEATS, turns
from tests.engine.tables import CASES, Table

ENGINE = Path(engine.__file__).parent

every_ruleset = pytest.mark.parametrize("key", RULESETS)
WITH_OWN_WORDS = ("century", "spirits")


def narrator(key: str, **house_rules) -> Narrator:
    return Narrator(rules_for(key, {"professions": PROFESSIONS, "house_rules": house_rules}))


def codes(call: str, *folders: Path) -> set[str]:
    """The string that each such call in the engine's source starts with."""
    source = "".join(file.read_text(encoding="utf-8") for folder in folders for file in folder.glob("*.py"))
    return set(re.findall(call + r'\s*"(\w+)"', source))


def folders(key: str) -> tuple[Path, ...]:
    return ENGINE, ENGINE / key, ENGINE / key / "roles"


def assert_russian(text: str) -> None:
    assert re.search("[а-я]", text), text
    assert not re.search(r"[A-Za-z{}]|  | [.,]|\.\.", text), text


def descendants(base: type) -> list[type]:
    return [kind for child in base.__subclasses__() for kind in (child, *descendants(child))]


@every_ruleset
def test_every_event_has_words(key):
    for kind in descendants(Event):
        if not kind.__subclasses__() and kind.__module__.startswith(("engine.events", f"engine.{key}")):
            blank = kind(MASTER, *[None] * (len(fields(kind)) - 1))
            assert narrator(key).has_words(f"event_{blank.record().kind}")


@every_ruleset
def test_the_events_of_whole_games_read_as_one_russian_line_each_after_storage(key):
    phases = [(turn.rules, turn.outcome) for seed in range(6) for turn in turns(key, seed)]
    for game in (
        play(case, rules_for) for case in CASES if case["rules"] == key and "professions" not in case
    ):
        phases += [(game.rules, one.outcome) for one in game.rounds]
    for rules, outcome in phases:
        records = [event.record() for event in outcome.events]
        stored = [Record(r.kind, r.audience, json.loads(json.dumps(r.facts))) for r in records]
        for line in Narrator(rules).events(stored):
            assert_russian(line)
            assert "\n" not in line


@every_ruleset
def test_every_refusal_has_words(key):
    for code in codes(r"Refusal\(", *folders(key)) | {"only_by_night"}:
        assert_russian(narrator(key).refusal(Refusal(code, ("Юля",))))


def test_every_reason_for_a_failed_order_has_words():
    reasons = {
        "blocked",
        "actor_out",
        "not_hanged",
        "guarded",
        "target_out",
        "disputed",
        "no_ballot",
        "no_dose",
    }
    assert reasons
    assert all(narrator("century").has_words(f"failed_{reason}") for reason in reasons)


def test_every_setup_error_has_words():
    raised = codes(r"SetupError\(", *{file.parent for file in ENGINE.rglob("*.py")})
    assert raised <= entries("rules/setup_errors").keys()


@every_ruleset
def test_every_side_role_and_action_has_words(key):
    say = narrator(key)
    texts = [say.title(), say.role(None), say.winner(DRAW)]
    texts += [text for side in say.rules.sides for text in (say.side(side), say.winner(side))]
    texts += [text for role in say.rules.roles for text in (say.role(role), say.role_description(role))]
    texts += map(say.profession, say.rules.professions)
    for name, action in say.rules.actions.items():
        args = tuple((param.choices or SEATS)[0] for param in action.params)
        texts += [say.action(name), say.slot(action.slot.key), say.order(Order(name, args))]
        texts += [say.order(Order(name)), *(say.param(name, param.key) for param in action.params)]
    for text in texts:
        assert_russian(text)


@every_ruleset
def test_every_act_has_words(key):
    say = narrator(key)
    for kind in say.rules.acts:
        assert_russian(say.act_kind(kind.key))
        for value in kind.choices or [None]:
            assert_russian(say.act(Act(kind.key, "Юля", value)))


@every_ruleset
def test_every_house_rule_has_words_and_every_card_reads_well_under_it(key):
    for rule in RULESETS[key].house_rules:
        for value in (*rule.choices, *(() if rule.least is None else (rule.least, 3))):
            say = narrator(key, **{rule.key: value})
            texts = [*say.house_rule(rule.key), say.house_rule_choice(rule.key, value)]
            for state in (say.rules.deal(SEATS, seed) for seed in range(6)):
                for view in (say.rules.view(state, seat) for seat in SEATS):
                    texts += [say.card(view), say.identity(view.card), *say.status(view)]
            for text in texts:
                assert_russian(text)


@every_ruleset
def test_every_action_that_names_a_player_has_an_example_and_each_names_a_stranger(key):
    say = narrator(key)
    view = say.rules.view(say.rules.deal(SEATS, 0), SEATS[0])
    for action in say.rules.actions.values():
        examples = say.examples(view, [action])
        assert examples or all(param.choices or param.text for param in action.params)
        assert all("Пафнути" in example for example in examples)


def test_examples_avoid_names_near_the_roster():
    chosen = [
        stand_in.nom
        for stand_in in stand_ins(
            (
                "Отец Пафнутий",
                "Глаша",
                "Хавронья",
            )
        )[:2]
    ]
    assert not {"Пафнутий", "Глафира", "Феврония"} & set(chosen)


def test_a_card_tells_of_partners_house_rules_and_the_masters_own_wording():
    players = {"Аня": "mafia advocate", "Боря": "mafia", "Вера": "town"}
    game = Table("century", players, house_rules={"advocate_covers": "same_day"})
    card = Narrator(game.rules, {"advocate": "Кадий"}, {"advocate": "Вы судите по совести."}).card(
        game.view("Аня")
    )

    assert "С вами в команде: Боря." in card
    assert "Ваша спецроль — Кадий. Вы судите по совести." in card
    assert "дня, который только что закончился" in card


def test_a_renamed_role_is_never_given_a_gender():
    say = Narrator(rules_for("century", {}), {"concubine": "Евнух"})
    facts = {"actor": "Марк", "action": "shoot", "args": ["Аня"], "reason": "blocked"}
    assert say.events([Record("order_failed", MASTER, facts)])[0].endswith("к стрелку приходит Евнух.")


def test_status_reminds_a_guard_whom_he_may_not_repeat():
    game = Table("century", {"Аня": "town guard", "Боря": "town", "Марк": "mafia"})
    game.play("Аня guard Боря")
    assert Narrator(game.rules).status(game.view("Аня"))[0].startswith("Боря — ваша цель прошлой ночи")


@every_ruleset
def test_an_example_is_no_order_as_it_stands_and_is_understood_with_real_names(key):
    say = narrator(key)
    rules = say.rules
    strangers = [stand_in.nom for stand_in in stand_ins(tuple(SEATS))[:2]]
    as_quoted, as_meant = Reader(rules, SEATS, {}), Reader(rules, [*SEATS, *strangers], {})
    states = [rules.deal(SEATS, seed) for seed in range(40)]
    views = {card: rules.view(state, seat) for state in states for seat, card in state.cards.items()}
    for view in views.values():
        for action in rules.repertoire(view.card):
            context = Context(view.seat, view.card, action.phases[0], private=not action.slot.ballot)
            for example in say.examples(view, [action]):
                document = read_markup(example, "plain")
                assert as_quoted.read(document, context).status != "clear", example
                reading = as_meant.read(document, context)
                assert (reading.status, [order.action for order in reading.orders]) == (
                    "clear",
                    [action.key],
                ), example


def test_status_tells_a_leader_what_is_left_to_him_today():
    players = {"Мрак": "dark leader", "Тимур": "dark warrior scout", "Соня": "light warrior binder"}
    game = Table("spirits", players, professions=PROFESSIONS, start="day 1")
    game.play("Мрак darkness Соня")
    game.play("Соня binder Мрак")

    assert Narrator(game.rules).status(game.view("Мрак")) == [
        "Способность «Тьма» нельзя применить второй день подряд.",
        "Печать отнимает у вас способность «Кара».",
        "Сегодня можно применить способность «Проклятье».",
    ]


def test_a_player_is_told_the_totals_behind_his_new_hp_and_no_names():
    players = {
        "Тимур": "dark warrior swordsman",
        "Олег": "dark warrior knight",
        "Соня": "light warrior knight",
        "Вера": "light warrior healer",
    }
    game = Table("spirits", players)
    game.play("Тимур swordsman Соня", "Олег knight Соня", "Вера healer Соня")

    assert game.told(only("Соня")) == [
        "Вы теряете 40 хп: урон — 70, из него поглощено — 5, лечение — 25.",
        "Ваше здоровье: 60 хп.",
    ]
    assert game.told(only("Вера")) == ["Ваше здоровье: 100 хп."]


def test_an_error_lists_roles_by_their_russian_names():
    say = narrator("century")
    with pytest.raises(SetupError) as refused:
        say.rules.stage({"players": {"Аня": {"side": "town", "role": "повар"}}})
    message = setup_error(say.in_names(refused.value))
    assert "визирь" in message.lower()
    assert "vizier" not in message


@pytest.mark.parametrize("key", WITH_OWN_WORDS)
def test_the_public_rules_name_every_role_and_give_counts_only_for_an_open_lineup(key):
    say = narrator(key)
    told, closed = say.rules_text(11), say.rules_text(11, open_lineup=False)

    for text in (told, closed, say.rules_text(None), say.rules_text(1), say.summary()):
        assert_russian(text)
    assert all(say.role(role) in told for role in say.rules.roles)
    assert "— 3" in told
    assert "— 3" not in closed
