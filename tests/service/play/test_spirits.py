import pytest

from engine.orders import Order
from service.play.master import review
from service.play.master.timekeeping import close_early
from tests.support.spirits import spirits_table

SPIRITS = spirits_table(("Олег", "archer"), ("Юля", "archer"))
PROFESSIONS = {
    "archer": {"name": "Пращник", "effect": "damage", "amount": 35, "words": ["праща"]},
    "healer": {"name": "Травник", "effect": "heal", "amount": 20},
}


@pytest.fixture
def spirits(club):
    return club.new_game(SPIRITS, ruleset="spirits", professions=PROFESSIONS)


def test_a_masters_own_profession_is_on_the_card_is_understood_and_is_told_in_private(spirits):
    assert "Пращник" in spirits.letters("Олег")[0].text
    spirits.reply("Олег", "Праща на Юлю")
    spirits.finish_round()
    assert spirits.phase == ("day", 1, "open")
    assert "65" in spirits.last_letter("Юля")
    assert "65" not in spirits.last_letter("Олег").split("http")[0] + spirits.posts[-1].split("№")[0]


def test_day_orders_count_by_mail_and_in_the_thread_and_refusals_stay_private(spirits):
    spirits.finish_round()
    posts = len(spirits.posts)
    spirits.reply("Мрак", "Кара на Юлю")
    spirits.post("Олег", "Ставлю метку на Марата")
    spirits.post("Юля", "Кара на Олега")
    assert spirits.standing == [["Мрак", "smite", "Юля"], ["Олег", "mark", "Марат"]]
    assert "Не принято" in spirits.last_letter("Юля")
    assert len(spirits.posts) == posts


def test_whoever_could_act_and_sent_nothing_gets_one_gentle_reminder(club, spirits):
    spirits.reply("Олег", "Пас")
    club.at("20:45")
    reminded = [name for name in SPIRITS if "просто напоминание" in spirits.last_letter(name)]
    assert reminded == ["Юля", "Марат", "Полина", "Глеб"]


def test_the_autopilot_leaves_a_manual_professions_result_to_the_master(club):
    manual = {**PROFESSIONS, "archer": {"name": "Гадалка", "effect": "manual", "words": ["гадание"]}}
    game = club.new_game(SPIRITS, ruleset="spirits", professions=manual, options={"autopilot": True})
    game.reply("Олег", "Гадание на Юлю")
    club.at("21:30")
    assert game.phase == ("night", 0, "closed")


def test_an_order_for_tonight_does_not_close_a_doubt_about_today(spirits):
    spirits.finish_round()
    spirits.reply("Олег", "Ставлю метку на Юлю или на Марата")
    spirits.reply("Олег", "Праща на Юлю")
    assert list(spirits.held.values()) == ["unsure"]


def test_a_doubt_about_tomorrow_holds_up_no_outcome_and_is_decided_tomorrow(spirits):
    spirits.reply("Мрак", "Кара на Юлю или на Марата")
    spirits.finish_round()
    spirits.on_message(*spirits.held, review.accept, [Order("smite", ("Марат",))])
    assert spirits.standing == [["Мрак", "smite", "Марат"]]


def test_an_order_for_tomorrow_counts_though_it_was_fetched_after_the_outcome(club, spirits):
    stamp = club.moment("21:29:50")
    spirits.finish_round()
    spirits.reply("Мрак", "Кара на Юлю", stamp=stamp)
    assert spirits.standing == [["Мрак", "smite", "Юля"]]


def test_closing_early_excuses_nobody_where_nothing_is_mandatory(spirits):
    spirits.do(close_early)
    assert spirits.see(lambda tx: tx.phase.acts) == []
