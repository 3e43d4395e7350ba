"""A master's own roles, and senders with several moves."""

from functools import cache

import pytest

from engine.state import Card
from parsers.document import Document
from parsers.reader import Reader
from parsers.reading import Context
from parsers.russian.roots import roots
from service.rulebooks.ready import rules_for
from tests.parsers.table import PLAYERS, SENDER, by_mail, outcome, read, said

COVEN = {
    "sides": {
        "village": {"name": "селяне"},
        "coven": {"name": "Тёмный ковен", "wins": "parity", "knows_team": True, "abilities": ["curse"]},
    },
    "roles": {
        "peasant": {"name": "Крестьянин", "side": "village", "count": "rest"},
        "marshal": {"name": "Урядник", "side": "village", "count": 1, "abilities": ["jail", "gun"]},
        "novice": {"name": "Послушница", "side": "coven", "count": 1},
        "witch": {"name": "Ведьма", "side": "coven", "count": 1, "abilities": ["charm"]},
    },
    "abilities": {
        "curse": {"name": "проклятие", "do": "kill"},
        "charm": {"name": "приворот", "do": "block", "words": ["приворожить", "опоить"]},
        "jail": {"name": "арест", "do": "block"},
        "gun": {"name": "выстрел из берданки", "do": "kill", "words": ["топить"]},
    },
    "day": {"pass": "counts"},
}


@cache
def reader():
    return Reader(rules_for(COVEN, {}), PLAYERS, {})


def letter(role, text, phase="night", private=True):
    card = Card(COVEN["roles"][role]["side"], role)
    return reader().read(Document(text), Context(SENDER, card, phase, private))


@pytest.mark.parametrize(
    ("role", "text", "expected"),
    [
        ("marshal", "Арестовываю Олега", "jail Олег"),
        ("marshal", "Блок на Олега", "jail Олег"),
        ("marshal", "Берданка: Олег", "gun Олег"),
        ("marshal", "Иду к Олегу", "unsure"),
        ("novice", "Олег", "curse Олег"),
        ("novice", "Проклинаем Олега", "curse Олег"),
        ("witch", "От ковена: проклинаем Олега, а сама опою Катю", "curse Олег; charm Катя"),
        ("witch", "Проклинаем Олега. Привораживаю Катю", "curse Олег; charm Катя"),
        ("witch", "Привораживаю Катю, а в котёл кидаем Олега", "unsure"),
        ("witch", "Ковен сегодня отдыхает", "no_shot"),
    ],
)
def test_an_ability_answers_to_its_effect_its_name_and_its_words(role, text, expected):
    assert outcome(letter(role, text)) == expected


@pytest.mark.parametrize(("text", "expected"), [("Лечу Олега", "unsure"), ("Выбираю Олега", "curse Олег")])
def test_the_verb_of_an_effect_that_the_game_lacks_is_no_general_verb(text, expected):
    assert outcome(letter("novice", text)) == expected


def test_a_bare_name_from_one_with_two_moves_offers_both():
    assert {said(orders) for orders in letter("witch", "Олег").candidates} == {"charm Олег", "curse Олег"}


def test_a_name_in_the_next_clause_is_not_the_object_of_a_verb_that_has_one():
    assert letter("marshal", "Я топлю за Спартак, а Олег за Зенит").status != "clear"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Отменяю ночной ход", "pass"),
        ("Пропускаю ночь", "pass"),
        ("Отменяем ход команды", "no_shot"),
        ("Отменяю приворот", "pass"),
        ("Снимаю голос", "unvote"),
        ("Воздерживаюсь", "abstain"),
        ("Пропускаю", "unsure"),
        ("Отменяю ход", "unsure"),
        ("Голосую за Олега, а ночью привораживаю Катю", "vote Олег; charm Катя"),
    ],
)
def test_by_day_a_withdrawal_goes_to_the_order_that_it_names(text, expected):
    assert outcome(letter("witch", text, "day")) == expected


def test_a_bare_cancellation_names_no_order():
    reading = letter("marshal", "Отмена")
    assert (outcome(reading), reading.explicit) == ("pass", False)


@pytest.mark.parametrize(
    "text",
    [
        "Голосую против казни Олега",
        "Я против того, чтобы вешать Олега",
        "Отменяю ночной ход",
        "Олег написал:\nГолосую за Диму",
        "#3 Олег\nГолосую за Диму",
    ],
)
def test_a_post_that_only_looks_like_a_vote_moves_none(text):
    assert letter("peasant", text, "day", private=False).status != "clear"


@pytest.mark.parametrize("text", ["Меня заменит Катя", "Инна", "Давай Катю"])
def test_a_name_that_may_be_no_target_fires_no_shot(text):
    assert read(text, by_mail("mamluk")).status != "clear"


def test_a_free_game_takes_a_night_letter_as_it_is():
    rules = rules_for("free", {})
    free = Reader(rules, PLAYERS, {})
    context = Context(SENDER, rules.cards[0], "night", private=True)
    assert free.as_it_is(Document("Крадусь в погреб"), context).orders[0].args == ("Крадусь в погреб",)
    assert free.as_it_is(Document("Спасибо!"), context) is None


@pytest.mark.parametrize(
    ("noun", "verb", "akin"),
    [
        ("арест", "арестовываю", True),
        ("подтасовка", "перетасую", True),
        ("увольнение", "увольняем", True),
        ("проклятие", "проклинаю", True),
        ("розыгрыш", "разыгрываю", True),
        ("перевязка", "переживаю", False),
    ],
)
def test_a_verb_is_known_by_the_root_of_an_abilitys_name(noun, verb, akin):
    assert bool(roots(noun) & roots(verb)) == akin
