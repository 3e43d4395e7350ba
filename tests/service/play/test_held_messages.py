"""What waits for the master: when the autopilot may pass it, and what his decisions do."""

from datetime import timedelta

import pytest

from engine.orders import Order
from service.play.core.errors import PlayError
from service.play.master import review
from service.play.master.timekeeping import resume
from service.store.models import Message
from service.upkeep.backup import make_backup
from service.upkeep.folder import DataFolder
from tests.service.upkeep.test_restore import bring_back
from tests.support.club import address_of


@pytest.fixture
def autopilot(club):
    """At night, with the one mandatory order in."""
    game = club.new_game(options={"autopilot": True})
    game.all_vote("Паша")
    game.close_phase()
    game.reply("Юля", "Шпионю за Димой")
    return game


def morning_comes(game):
    game.close_phase()
    game.club.at("23:31")
    return game.phase == ("day", 2, "open")


@pytest.mark.parametrize(
    ("text", "passes"),
    [("Предыдущее письмо не считается", False), ("Забудьте, что я писала", False), ("Спасибо!", True)],
)
def test_the_autopilot_never_passes_a_letter_that_may_have_cancelled_an_order(autopilot, text, passes):
    autopilot.reply("Катя", "Стреляю в Диму")
    autopilot.reply("Катя", text)
    morning_comes(autopilot)
    assert ("Дима" not in autopilot.alive) is passes


@pytest.mark.parametrize("author", ["Катя", "Инна"])
def test_a_night_order_in_public_delays_the_morning_for_no_role(autopilot, author):
    autopilot.post(author, "Стреляю в Диму")
    assert morning_comes(autopilot)


@pytest.mark.parametrize("victim", ["Юля", "Инна"])
def test_a_forged_night_order_delays_the_morning_for_every_role(club, autopilot, victim):
    club.deliver(address_of(victim), "Шпионю за Леной")
    assert not morning_comes(autopilot)


def test_a_valid_order_is_not_corrected_into_an_illegal_one(night):
    night.reply("Юля", "Шпионю за Димой")
    [message_id] = night.see(lambda tx: [m.id for m in tx.session.query(Message).filter(Message.private)])
    with pytest.raises(PlayError, match="Правила не допускают"):
        night.on_message(message_id, review.accept, [Order("shoot", ("Дима",))])
    assert ["Юля", "spy", "Дима"] in night.standing


def test_the_masters_correction_of_the_teams_shot_is_told_as_his(night):
    night.reply("Дима", "Дима стреляет в Катю")
    [message_id] = night.see(lambda tx: [m.id for m in tx.session.query(Message).filter(Message.private)])
    night.on_message(message_id, review.accept, [Order("mafia_shot", ("Дима", "Инна"))])
    assert "Ведущий исправил ход вашей команды" in night.last_letter("Лена")
    assert "Ведущий разобрал" in night.last_letter("Дима")


def test_after_a_restore_the_next_days_votes_wait_for_their_own_day(club, game, tmp_path):
    game.all_vote("Паша")
    make_backup(DataFolder(club.world.data_dir), tmp_path / "backup.zip", club.clock())
    game.finish_round()
    club.at("12:00")
    for name in ("Юля", "Инна", "Катя", "Дима"):
        game.reply(name, "Голосую за Олега")
    club.at("13:00")
    bring_back(club, tmp_path / "backup.zip")
    assert list(game.held.values()) == ["after_restore"] * 4
    with pytest.raises(PlayError):
        game.on_message(next(iter(game.held)), review.accept, [Order("vote", ("Олег",))])

    game.do(resume, club.clock() + timedelta(minutes=5))
    game.finish_round()
    assert ("Паша" in game.alive, "Олег" in game.alive) == (False, True)
    for message_id in game.held:
        game.on_message(message_id, review.accept, [Order("vote", ("Олег",))])
    assert (game.phase[:2], [order[2] for order in game.standing]) == (("day", 2), ["Олег"] * 4)
