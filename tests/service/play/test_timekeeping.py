from datetime import timedelta
from functools import partial

import pytest

from service.mail.ports import MailError, MailFault
from service.play.core.calendar import Calendar
from service.play.flow import tick
from service.play.flow.forecast import forecast
from service.play.master import review, timekeeping
from service.play.setup.mailbox import connect_mailbox
from service.play.setup.settings import change_calendar
from tests.support.club import ACCOUNT, MASTER_EMAIL, TABLE, address_of

SPYING = ["Юля", "spy", "Дима"]


def test_a_night_extended_in_its_last_second_stays_open(club, night):
    club.at("22:59:59")
    night.do(timekeeping.extend, club.moment("23:45"))
    club.at("23:31")
    night.reply("Юля", "Шпионю за Димой")
    assert night.phase == ("night", 1, "open")
    assert SPYING in night.standing
    assert "23:45" in night.posts[-1]


def test_extending_a_closed_night_makes_a_late_order_count(club, night):
    club.at("23:05")
    night.reply("Юля", "Шпионю за Димой")
    night.do(timekeeping.extend, club.moment("23:45"))
    assert (night.phase, night.held) == (("night", 1, "open"), {})
    assert SPYING in night.standing


def test_a_pause_stops_the_clock_and_resuming_gives_time_again(club, night):
    night.do(timekeeping.pause)
    club.at("09:00")
    night.reply("Юля", "Шпионю за Димой")
    night.do(timekeeping.resume)
    assert SPYING in night.standing
    assert night.deadline == club.moment("11:00")


def test_closing_early_does_not_punish_those_who_had_yet_to_vote(club, game):
    game.all_vote("Паша", but=["Юля"])
    game.do(timekeeping.close_early)
    club.at("08:01")
    assert game.phase == ("night", 1, "open")
    assert "втогол" not in game.posts[-1]


def test_a_phase_waits_for_a_fetch_that_began_after_its_deadline(club, night):
    night.reply("Юля", "Шпионю за Олегом")
    club.at("22:59")
    club.mail.fetch_error = MailError(MailFault.UNREACHABLE, "imap")
    night.reply("Юля", "Шпионю за Димой")
    for moment in ("23:01", "23:10", "23:40"):
        club.at(moment)
    assert night.phase == ("night", 1, "open")
    assert {"imap", "waiting"} <= set(club.alarms())

    club.mail.fetch_error = None
    club.at("23:55")
    assert SPYING in night.standing
    assert set(club.alarms()) == {"stopped"}
    night.do(timekeeping.close_early)
    club.at("23:56")
    assert night.phase == ("night", 1, "closed")


def test_a_wrong_password_raises_an_alarm_at_once_and_new_settings_are_tried_at_once(club, game):
    club.mail.fetch_error = MailError(MailFault.PASSWORD, "imap")
    club.work()
    assert "парол" in club.alarms()["imap"].lower()
    club.mail.fetch_error = None
    connect_mailbox(club.world, club.master_id, ACCOUNT)
    club.work()
    assert club.alarms() == {}


def test_a_night_whose_letters_could_not_be_sent_does_not_run(club, game):
    game.all_vote("Паша")
    club.mail.send_error = lambda letter: MailError(MailFault.UNREACHABLE, "smtp")
    for moment in ("21:01", "22:00", "23:01", "02:00"):
        club.at(moment)
    assert game.phase == ("night", 1, "open")

    club.mail.send_error = lambda letter: None
    club.at("02:30")
    assert game.deadline == club.moment("23:00")
    assert f"{game.deadline.astimezone(club.clock().tzinfo):%H:%M}" in game.last_letter("Юля")


def test_a_player_whose_opening_letter_is_refused_gets_no_miss(club):
    game = club.new_game(house_rules={"removal_after": 1})
    game.all_vote("Паша")
    refusal = MailError(MailFault.LETTER_REFUSED, "smtp")
    club.mail.send_error = lambda letter: refusal if letter.to == address_of("Юля") else None
    game.finish_round()
    assert "Юля" in game.alive
    assert any("Юля" in letter.text for letter in club.letters_to(MASTER_EMAIL))


@pytest.mark.parametrize("gap", [timedelta(hours=16), timedelta(days=365), timedelta(days=-365)])
def test_after_an_outage_or_a_jump_of_the_clock_the_game_waits_for_the_master(club, gap):
    game = club.new_game(options={"autopilot": True})
    club.clock.jump_to(club.clock() + gap)
    club.work()
    assert game.phase == ("day", 1, "open")
    assert "паузу" in club.alarms()["stopped"]
    assert "на паузу" in game.posts[-1]

    game.do(timekeeping.resume)
    game.all_vote("Паша")
    assert len(game.standing) == len(TABLE)
    game.close_phase()
    assert game.phase == ("night", 1, "open")


def test_a_restart_in_the_middle_of_the_day_stops_nothing(club, game):
    club.clock.jump_to(club.moment("09:00"))
    club.work()
    assert club.alarms() == {}


def test_one_broken_game_does_not_hold_up_another(club, game, monkeypatch):
    second, close = club.new_game(title="Вторая"), tick.close_phase
    monkeypatch.setattr(tick, "close_phase", lambda tx: 1 / 0 if tx.game.id == game.id else close(tx))
    game.close_phase()
    assert (game.phase, second.phase) == (("day", 1, "open"), ("night", 1, "open"))
    assert "внутренняя ошибка" in club.alarms()["broken"]


@pytest.mark.parametrize("handled", [review.dismiss, review.reject, partial(review.answer, text="Поздно")])
def test_an_extension_counts_a_late_order_that_the_master_had_dealt_with(club, night, handled):
    club.at("23:05")
    night.reply("Юля", "Шпионю за Димой")
    night.on_message(*night.held, handled)
    night.do(timekeeping.extend, club.moment("23:45"))
    assert SPYING in night.standing


@pytest.mark.parametrize(("keep_schedule", "night_ends"), [(True, "23:00"), (False, "16:00")])
def test_a_day_closed_early_leaves_the_night_its_usual_end(club, game, keep_schedule, night_ends):
    club.at("14:00")
    game.do(timekeeping.close_early, keep_schedule=keep_schedule)
    game.close_phase()
    assert (game.phase, game.deadline) == (("night", 1, "open"), club.moment(night_ends))
    assert "раньше обычного" in game.last_letter("Юля")
    assert any("досрочно" in post for post in game.posts)


def test_an_extension_that_is_taken_back_does_not_lengthen_the_night(club, game):
    usual = game.deadline
    game.do(timekeeping.extend, usual + timedelta(days=1))
    game.do(timekeeping.extend, usual)
    game.close_phase()
    assert game.deadline == club.moment("23:00")


def test_an_earlier_deadline_punishes_nobody(club, game):
    game.do(timekeeping.extend, club.moment("20:30"))
    game.close_phase()
    assert "втогол" not in game.posts[-1]


def test_excuses_for_closing_early_lapse_when_the_phase_is_reopened(club):
    game = club.new_game(house_rules={"removal_after": 1})
    game.all_vote("Паша")
    game.close_phase()
    game.do(timekeeping.close_early)
    game.close_phase()
    assert "Юля" in game.see(lambda tx: forecast(tx).state.alive)
    game.do(timekeeping.extend, club.moment("23:00"))
    game.finish_round()
    assert "Юля" not in game.alive


def test_a_new_time_for_review_leaves_the_announced_morning_where_it_is(club, night):
    night.do(change_calendar, Calendar(review="3h"))
    assert night.see(lambda tx: tx.due(tx.phase)) == club.moment("23:30")
    night.finish_round()
    night.close_phase()
    assert night.see(lambda tx: tx.due(tx.phase) - tx.phase.deadline) == timedelta(hours=3)
