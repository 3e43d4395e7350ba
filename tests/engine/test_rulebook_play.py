"""What a scenario cannot show of a rulebook: the deal, views, what is told to whom, and the master's part."""

from collections import Counter

import pytest

from engine.events import EVERYONE, only
from engine.orders import DECIDE, Act, Order, Sent
from engine.rules import SetupError
from engine.standing import standing
from engine.state import Card
from service.rulebooks.ready import rules_for
from tests.engine.scripted import SEATS
from tests.engine.small_rulebook import small_with

ROLES = {"Аня": "cop", "Боря": "citizen", "Вера": "citizen", "Глеб": "citizen", "Даша": "citizen"}
ROLES |= {"Егор": "citizen", "Марк": "goon", "Нина": "goon"}


class SmallGame:
    def __init__(self, changes, **roles):
        self.rules = rules_for(small_with(changes), {})
        self.state = self.rules.stage({"players": {seat: {"role": r} for seat, r in (ROLES | roles).items()}})

    def view(self, seat):
        return self.rules.view(self.state, seat)

    def resolve(self, *orders, acts=(), seed=0):
        sent = [Sent(sender, Order.from_list(parts)) for sender, *parts in map(str.split, orders)]
        return self.rules.resolve(self.state, standing(self.rules, self.state, sent).orders, acts, seed)

    def play(self, *orders, acts=()):
        self.outcome = self.resolve(*orders, acts=acts)
        self.state = self.outcome.state
        return self

    def told(self, audience):
        return {e.kind: e.record().facts for e in self.outcome.events if e.audience == audience}


def dealt(changes, size=11, seed=0, fixed=None):
    return rules_for(small_with(changes), {}).deal(SEATS[:size], seed, fixed).cards


def test_counts_may_go_by_the_size_of_the_table():
    changes = {"roles.goon.count": {5: 1, "8": 2, 11: 3}}
    goons = [sum(card.role == "goon" for card in dealt(changes, size).values()) for size in (5, 7, 8, 11)]
    assert goons == [1, 1, 2, 3]


def test_a_pool_gives_so_many_roles_by_lot_and_its_side_to_those_that_have_none():
    pool = {"roles": ["a", "b", "c"], "draw": 2, "side": "mafia"}
    changes = {"roles.a": {}, "roles.b": {}, "roles.c": {}, "pools": [pool]}
    draws = {frozenset(c for c in dealt(changes, seed=n).values() if len(c.role) == 1) for n in range(30)}

    assert len(draws) == 3
    assert all(len(draw) == 2 and {card.side for card in draw} == {"mafia"} for draw in draws)


def test_a_card_dealt_by_hand_comes_out_of_the_deck():
    cards = dealt({}, fixed={"Аня": Card("mafia", "goon")})
    assert cards["Аня"].role == "goon"
    assert Counter(card.role for card in cards.values()) == {"goon": 2, "cop": 1, "citizen": 8}


@pytest.mark.parametrize(
    ("changes", "fixed", "code"),
    [
        ({"roles.goon.count": 11}, [], "counts_do_not_fit"),
        ({"roles.citizen.count": 7}, [], "counts_do_not_fit"),
        ({"roles.cop.side": None}, [], "sides_do_not_fit"),
        ({"pools": [{"roles": ["cop"], "draw": 2}]}, [], "pool_too_small"),
        ({}, [Card("town", "cop")] * 2, "role_overdealt"),
        ({}, [Card("mafia", "cop")], "bad_choice"),
    ],
)
def test_a_deal_that_cannot_be_made_is_refused(changes, fixed, code):
    with pytest.raises(SetupError, match=code):
        dealt(changes, fixed=dict(zip(SEATS, fixed, strict=False)))


def test_a_game_with_no_first_day_opens_with_the_night():
    phase = rules_for(small_with({"day.first": False}), {}).deal(SEATS, 0).phase
    assert (phase.kind, phase.number) == ("night", 1)


def test_a_stored_game_keeps_its_rulebook_whatever_its_key_means_later():
    stored = rules_for(small_with({"day.tie": "all"}), {"house_rules": {"vote_changes": 1}}).settings()
    day = rules_for("custom", stored).book.day
    assert (day.tie, day.vote_changes, stored["rulebook"]["day"]["pass"]) == ("all", 1, "counts")


@pytest.mark.parametrize(
    ("reveal", "side", "role"), [("side", "town", None), ("role", "town", "cop"), ("nothing", None, None)]
)
def test_the_public_learns_of_the_dead_only_what_the_rulebook_reveals(reveal, side, role):
    game = SmallGame({"day.reveal": reveal}).play("Марк vote Аня")
    assert game.told(EVERYONE) == {"hanged": {"seat": "Аня", "side": side, "role": role}}


def test_a_kill_may_announce_its_kind_its_ability_and_more_of_its_victim():
    loud = {"do": "kill", "kind": "blade", "signed": True, "reveal": "role"}
    killed = (
        SmallGame({"abilities.hit": loud, "day.reveal_cause": True})
        .play()
        .play("Марк hit Аня")
        .told(EVERYONE)
    )
    assert [killed["killed"][fact] for fact in ("role", "causes", "actions")] == ["cop", ("blade",), ("hit",)]


def test_a_pardon_looks_like_any_day_with_no_hanging_unless_it_reveals():
    quiet = SmallGame({"roles.cop.pardons": 1}).play("Марк vote Аня")
    loud = SmallGame({"roles.cop.pardons": 1, "roles.cop.revealed": "pardoned"}).play("Марк vote Аня")

    assert quiet.told(EVERYONE) == {"nobody_hanged": {}}
    assert loud.told(EVERYONE)["revealed"]["role"] == "cop"


def test_a_result_names_the_target_as_it_was_sent():
    game = SmallGame(
        {"roles.driver": {"side": "town", "abilities": "drive"}, "abilities.drive": {"do": "swap"}},
        Боря="driver",
    )
    game.play().play("Боря drive Вера Марк", "Аня check Вера")
    assert game.told(only("Аня"))["finding"] == {
        "action": "check",
        "what": "side",
        "targets": ("Вера",),
        "answer": "mafia",
        "own": True,
    }


def test_last_words_last_for_the_next_phase():
    game = SmallGame({"day.last_words": "hanged"}).play("Марк vote Аня")
    assert game.state.last_words == ("Аня",)
    assert game.play("Марк hit Боря").state.last_words == ()


def test_a_convert_learns_his_new_team_and_changes_rooms():
    changes = {
        "abilities.hit": {"do": "convert", "to": "goon"},
        "roles.mason": {"side": "town", "room": True},
    }
    game = SmallGame(changes, Боря="mason", Вера="mason")
    assert (game.view("Боря").room, game.view("Боря").roommates) == ("role:mason", ("Вера",))
    game.play().play("Марк hit Боря")

    assert game.told(only("Боря"))["new_role"]["partners"] == ("Марк", "Нина")
    assert game.told(only("Нина"))["team_changed"]["joined"] == ("Боря",)
    assert (game.view("Боря").room, game.view("Вера").room) == ("mafia", None)


def test_a_role_outside_its_team_is_not_known_to_it_but_may_know_it():
    game = SmallGame({"roles.mole": {"side": "mafia", "in_team": False, "knows": "goon"}}, Боря="mole")

    assert game.view("Марк").partners == ("Нина",)
    assert (game.view("Боря").room, game.view("Боря").knows) == (None, (("goon", ("Марк", "Нина")),))


def test_a_silenced_player_is_muted_for_one_day_and_only_he_is_told():
    game = SmallGame({"abilities.check": {"do": "silence"}}).play().play("Аня check Марк")

    assert game.view("Марк").muted
    assert "silenced" in game.told(only("Марк"))
    assert game.told(EVERYONE) == {"nobody_killed": {}}
    assert not game.play().play().view("Марк").muted


def test_a_blocked_player_is_told_only_where_the_rulebook_says_so():
    for tell in (True, False):
        game = SmallGame({"abilities.check": {"do": "block"}, "night.tell_blocked": tell})
        assert ("was_blocked" in game.play().play("Аня check Боря").told(only("Боря"))) == tell


@pytest.mark.parametrize("changes", [{"roles.cop.luck": 40}, {"abilities.hit.chance": 60}])
def test_chance_follows_its_odds_and_repeats_with_the_seed(changes):
    game = SmallGame(changes).play()
    lives = ["Аня" in game.resolve("Марк hit Аня", seed=n % 300).state.alive for n in range(600)]

    assert 95 < sum(lives[:300]) < 145
    assert lives[:300] == lives[300:]


def test_a_manual_order_is_undecided_until_the_master_answers_that_very_order():
    game = SmallGame({"abilities.check": {"do": "manual"}}).play()
    (asked,) = game.resolve("Аня check Марк").undecided
    answer = Act(DECIDE, "Аня", "Он не спал.", asked.question)

    assert (asked.actor, asked.target, asked.worked, asked.needs_master) == ("Аня", "Марк", True, True)
    assert game.resolve("Аня check Нина", acts=[answer]).undecided
    game.play("Аня check Марк", acts=[answer, Act("kill", "Марк"), Act("set_role", "Боря", "cop")])
    assert not game.outcome.undecided
    assert game.told(only("Аня")) == {"result_given": {"text": "Он не спал."}}
    assert game.told(EVERYONE)["killed"]["seat"] == "Марк"
    assert game.view("Боря").card.role == "cop"


def test_letters_taken_as_they_are_all_stand_until_a_pass():
    game = SmallGame(
        {
            "abilities.check": {"do": "manual", "takes": "text"},
            "abilities.hit": {"do": "manual", "takes": "text"},
        }
    )
    outcome = game.play().resolve("Аня check раз", "Аня pass", "Аня check два", "Аня check три")

    assert [event.text for event in outcome.events if event.needs_master] == ["два", "три"]
    assert game.rules.actions["pass"].slot == game.rules.actions["check"].slot


def test_the_hanged_avenger_is_allowed_his_one_order():
    game = SmallGame({"abilities.check": {"do": "kill", "when": "hanged"}}).play("Марк vote Аня")
    assert [action.key for action in game.rules.allowed(game.view("Аня"))] == ["check"]


@pytest.mark.parametrize("goons", [1, 4])
def test_a_count_by_size_gives_way_to_a_whole_table_dealt_by_hand(goons):
    hand = [Card("mafia", "goon")] * goons + [Card("town", "cop")] + [Card("town", "citizen")] * (10 - goons)
    fixed = dict(zip(SEATS, hand, strict=True))
    assert dealt({"roles.goon.count": {3: 2}}, fixed=fixed) == fixed


def test_a_game_with_a_huge_house_rule_still_opens():
    stored = rules_for("century", {"house_rules": {"vote_changes": 99999}}).settings()
    assert rules_for("century", stored).settings() == stored
