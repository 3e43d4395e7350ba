"""An outage of a place where players move costs them no time."""

from datetime import timedelta

import pytest
from sqlalchemy import select, text

from service.mail.ports import MailError, MailFault
from service.play.flow.tick import games_to_tick
from service.play.intake.downtime import report_pages
from service.store.models import Alarm, BoardPost, Game
from service.worker.jobs import move_games

LATECOMERS = ["Юля", "Олег", "Катя"]


def serve_pages_until(club, when):
    report_pages(club.world, was_down=False)
    club.at(when)


@pytest.mark.parametrize(
    ("down", "up", "deadline"),
    [("20:55:10", "21:00:05", "21:16"), ("20:59:58", "21:00:01", "21:16"), ("20:56:00", "20:59:50", "21:15")],
)
def test_a_restart_that_touches_the_deadline_gives_the_time_back(club, game, down, up, deadline):
    game.all_vote("Паша", but=LATECOMERS)
    serve_pages_until(club, down)
    club.clock.jump_to(club.moment(up))
    report_pages(club.world, was_down=True)
    club.work()
    assert (game.phase, game.deadline, club.alarms()) == (("day", 1, "open"), club.moment(deadline), {})
    assert all("срок перенесён" in game.last_letter(name) for name in LATECOMERS)


def test_a_restart_well_before_the_deadline_moves_nothing(club, game):
    serve_pages_until(club, "20:40")
    club.clock.jump_to(club.moment("20:43"))
    report_pages(club.world, was_down=True)
    club.work()
    assert game.deadline == club.moment("21:00")


def test_a_worker_alone_waits_for_the_pages_and_a_letter_sent_meanwhile_counts(club, game, monkeypatch):
    serve_pages_until(club, "20:59:40")
    monkeypatch.setattr("service.play.intake.downtime.GAP", timedelta(hours=1))  # The worker never stops.
    club.clock.jump_to(club.moment("21:02"))
    game.reply("Юля", "Голосую за Пашу")
    assert (game.phase, list(game.held.values())) == (("day", 1, "open"), ["late"])

    report_pages(club.world, was_down=True)
    assert (game.standing, game.held) == ([["Юля", "vote", "Паша"]], {})


def test_the_master_is_told_when_the_game_waits_for_the_pages(club, game, monkeypatch):
    serve_pages_until(club, "20:59")
    monkeypatch.setattr("service.play.intake.downtime.GAP", timedelta(hours=1))
    club.clock.jump_to(club.moment("21:06"))
    club.work()
    assert "не работает сайт" in club.alarms()["waiting"]


def test_a_mailbox_down_for_the_last_minutes_gives_the_time_back(club, night):
    club.mail.fetch_error = MailError(MailFault.UNREACHABLE, "imap")
    club.at("22:59:52")
    club.mail.fetch_error = None
    club.at("23:01")
    assert (night.phase, night.deadline) == (("night", 1, "open"), club.moment("23:16"))


def test_one_failed_fetch_is_no_outage(club, night):
    club.mail.fetch_error = MailError(MailFault.UNREACHABLE, "imap")
    club.at("22:59:52")
    club.mail.fetch_error = None
    club.at("22:59:57")
    assert night.deadline == club.moment("23:00")


def test_a_phase_waits_for_a_post_that_arrived_in_time_and_waited_for_a_lock(club, game):
    serve_pages_until(club, "20:59:57")
    stamp = club.world.requests.stamp(club.clock)
    for moment in ("21:00:05", "21:00:20", "21:00:25"):
        club.clock.jump_to(club.moment(moment))
        report_pages(club.world, was_down=False)
        club.work()
    club.clock.jump_to(club.moment("21:00:35"))
    report_pages(club.world, was_down=False)
    club.work()
    assert game.phase == ("day", 1, "open")

    with club.world.change(game.id) as tx:
        post = BoardPost(game_id=game.id, seat=tx.seat("Юля"), body="Голосую за Пашу", posted_at=stamp.at)
        tx.session.add(post)
    club.world.requests.handled(stamp)
    club.at("21:00:36")
    assert (game.phase, game.standing) == (("night", 1, "open"), [["Юля", "vote", "Паша"]])


@pytest.mark.parametrize("stored", ['{"day": "?"}', "{"])
def test_a_game_that_cannot_be_loaded_stops_neither_the_handling_of_an_outage_nor_the_clock(
    club, game, stored
):
    second = club.new_game(title="Вторая")
    with club.world.db.write() as session:
        session.execute(
            text("UPDATE games SET calendar = :stored WHERE id = :id"), {"stored": stored, "id": game.id}
        )
    club.clock.jump_to(club.moment("22:00"))
    move_games(club.world)
    assert second.see(lambda tx: tx.game.paused_at)
    with club.world.db.read() as session:
        assert session.scalar(select(Game.paused_at).where(Game.id == game.id))
        assert session.scalar(select(Alarm.text).where(Alarm.game_id == game.id)).count("внутренней ошибки")
    assert not games_to_tick(club.world)
