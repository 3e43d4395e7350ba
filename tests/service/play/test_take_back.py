import pytest

from engine.orders import REMOVE, REVIVE, Act, Order
from service.play.core.errors import PlayError
from service.play.master import morning, review
from service.play.master.intervene import intervene
from service.play.master.take_back import take_back
from service.play.orders.ledger import orders_of


def test_a_morning_taken_back_is_corrected_and_keeps_the_next_days_votes(night):
    night.reply("Дима", "Стреляю в Инну")
    night.finish_round()
    night.post("Юля", "Голосую за Диму")
    night.do(take_back, "Выстрел был неверно понят")
    assert night.phase == ("night", 1, "closed")
    assert "Поправка" in night.last_letter("Инна")
    assert "Выстрел был неверно понят" in night.posts[-1]

    night.post("Олег", "Голосую за Лену")
    night.do(morning.overrule, Act(REVIVE, "Инна"))
    night.confirm()
    assert night.phase == ("day", 2, "open")
    assert "Инна" in night.alive
    assert night.standing == [["Олег", "vote", "Лена"], ["Юля", "vote", "Дима"]]
    assert night.see(lambda tx: [bool(o.taken_back_at) for o in tx.game.phases[1].outcomes]) == [
        True,
        False,
    ]


def test_only_the_last_morning_can_be_taken_back(second_day):
    second_day.all_vote("Дима")
    second_day.finish_round()
    second_day.do(take_back)
    with pytest.raises(PlayError, match="только последние"):
        second_day.do(take_back)


def test_a_doubt_about_the_next_night_stays_out_of_the_night_taken_back(second_day):
    second_day.reply("Юля", "Шпионю за Димой или за Леной")
    second_day.do(take_back)
    second_day.on_message(*second_day.held, review.accept, [Order("spy", ("Дима",))])
    assert ["Юля", "spy", "Олег"] in second_day.standing
    second_day.confirm()
    second_day.close_phase()
    assert second_day.standing == [["Юля", "spy", "Дима"]]


def test_a_vote_carried_over_stays_open_to_review(second_day):
    second_day.post("Юля", "Голосую против Димы")
    second_day.do(take_back)
    second_day.confirm()
    second_day.do(lambda tx: review.reject(tx, orders_of(tx, tx.phase)[0].message))
    assert second_day.standing == []


def test_a_removal_that_is_undone_gives_back_the_votes_that_it_voided(second_day):
    second_day.post("Юля", "Голосую против Олега")
    second_day.do(intervene, Act(REMOVE, "Олег"))
    second_day.do(take_back)
    second_day.confirm()
    assert second_day.standing == [["Юля", "vote", "Олег"]]
