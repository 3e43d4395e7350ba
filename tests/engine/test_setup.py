"""Settings and the deal."""

from collections import Counter

import pytest

from engine.rules import SetupError
from engine.state import Card
from service.rulebooks.ready import rules_for
from service.texts.narrator import setup_error
from tests.engine.scripted import SEATS


def sides(state) -> Counter:
    return Counter(card.side for card in state.cards.values())


def test_a_century_deal_has_three_mafia_in_eleven_and_no_role_more_than_three_times():
    rules, dealt = rules_for("century", {}), set()
    for seed in range(200):
        state = rules.deal(SEATS, seed)
        assert sides(state) == {"town": 8, "mafia": 3}
        assert max(Counter(card.role for card in state.cards.values()).values()) <= 3
        dealt.add(state.cards[SEATS[0]])
    assert {card.role for card in dealt} == set(rules.roles)
    assert len(rules.roles) == 13


def test_a_spirits_deal_has_two_leaders_six_warriors_and_each_keeper():
    cards = rules_for("spirits", {}).deal(SEATS, 1, {"Лев": Card("dark", "leader")}).cards

    assert cards["Лев"] == Card("dark", "leader")
    assert Counter(card.role for card in cards.values()) == Counter(
        leader=2, warrior=6, time_keeper=1, strength_keeper=1, balance_keeper=1
    )
    assert all(len(card.professions) == (card.role != "leader") for card in cards.values())


@pytest.mark.parametrize("key", ["century", "spirits", "classic"])
def test_any_roster_size_has_a_usual_table_and_a_seed_repeats_its_deal(key):
    rules = rules_for(key, {})
    for size in range(4, 31):
        seats = [f"Игрок {number}" for number in range(size)]
        state = rules.deal(seats, size)
        assert state.alive == tuple(seats)
        assert state == rules.deal(seats, size)
        assert len(sides(state)) == len(rules.sides) or size < 6


def test_the_usual_table_gives_way_to_cards_dealt_by_hand():
    fixed = dict.fromkeys(SEATS[:4], Card("mafia"))
    assert sides(rules_for("century", {}).deal(SEATS, 0, fixed)) == {"town": 7, "mafia": 4}


def test_a_fixed_warrior_without_a_profession_draws_one():
    state = rules_for("spirits", {}).deal(SEATS, 0, {"Аня": Card("light", "warrior")})
    assert len(state.cards["Аня"].professions) == 1


@pytest.mark.parametrize(
    ("key", "table", "fixed", "code"),
    [
        ("century", {"town": 7, "mafia": 3}, [], "table_size"),
        ("century", {"town": 10, "mafia": 1}, [Card("mafia")] * 2, "side_overfull"),
        ("century", None, [Card("town", "spy")] * 4, "role_overdealt"),
        ("century", None, [Card("town")] * 11, "mafia_count"),
        ("century", None, [Card("town", "leader")], "bad_choice"),
        ("spirits", None, [Card("dark", "leader")] * 2, "role_overdealt"),
        ("spirits", None, [Card("dark", "time_keeper")], "bad_choice"),
        ("spirits", None, [Card("dark", "leader", ("scout",))], "profession_not_held"),
        ("spirits", {"dark": 4, "light": 4, "keepers": 3}, [Card("dark", "warrior")] * 4, "no_leader"),
    ],
)
def test_an_impossible_deal_is_refused(key, table, fixed, code):
    with pytest.raises(SetupError, match=code) as caught:
        rules_for(key, {"table": table}).deal(SEATS, 0, dict(zip(SEATS, fixed, strict=False)))
    assert setup_error(caught.value).endswith(".")


@pytest.mark.parametrize(
    ("key", "settings", "message"),
    [
        ("chess", {}, "rules: значение «chess» не подходит. Допустимо: classic, city, century, spirits"),
        ("century", {"house_rules": {"remove_after": 3}}, "house_rules → remove_after: такого ключа"),
        ("century", {"house_rules": {"removal_after": True}}, "или целое число от 1."),
        ("century", {"house_rules": []}, "house_rules: здесь нужны пары"),
        ("century", {"table": {"town": 3, "mafia": 8}}, "table → mafia: мафии должно быть"),
        ("spirits", {"table": {"dark": 1, "light": 4, "keepers": 3}}, "table → dark: этой стороне"),
        ("spirits", {"table": {"dark": 4, "light": 4, "keepers": 4}}, "table → keepers: хранителей"),
        ("spirits", {"professions": {}}, "professions: нужна хотя бы одна"),
        ("spirits", {"professions": {"heal": {"effect": "seal"}}}, "professions → heal: так уже называется"),
        ("spirits", {"professions": {"a": {"effect": "heal"}}}, "a → amount: это обязательный ключ"),
        ("spirits", {"professions": {"a": {"effect": "heal", "amount": "много"}}}, "а указано «много»"),
        ("spirits", {"professions": {"a": {"effect": "fly"}}}, "a → effect: значение «fly»"),
        ("spirits", {"professions": {"a": {"effect": "seal", "ability": "mark"}}}, "a → ability: значение"),
        ("spirits", {"professions": {k: {"effect": "seal", "name": "Маг"} for k in "ab"}}, "словом «Маг»"),
    ],
)
def test_bad_settings_name_the_key_and_the_cause(key, settings, message):
    with pytest.raises(SetupError) as caught:
        rules_for(key, settings)
    assert message in setup_error(caught.value)


def test_house_rules_may_come_as_text_from_a_form():
    written = {"deadline_inclusive": "No", "removal_after": "3", "edited_vote": " Void"}
    rules = rules_for("century", {"house_rules": written})

    assert (rules.deadline_inclusive, rules.edited_vote) == (False, "void")
    assert rules.settings()["house_rules"]["removal_after"] == 3
