"""The service as a whole: its health check, its log, and what it survives."""

import re
import signal
import threading
from datetime import timedelta

import httpx

from service.web.app import create_app
from service.worker import jobs
from tests.service.faults.commands import leave_to_processes, nochnik
from tests.service.faults.live import has_nothing_to_do, live_club, wait_until, working
from tests.support import dovecot
from tests.support.club import TABLE, address_of
from tests.support.postgres import Postgres


def test_the_health_check_fails_while_the_worker_is_stuck(club, game, monkeypatch):
    browser, stuck, free = create_app(club.world).test_client(), threading.Event(), threading.Event()
    tick = jobs.tick

    def stuck_tick(*arguments):
        stuck.set()
        free.wait()
        tick(*arguments)

    monkeypatch.setattr(jobs, "tick", stuck_tick)
    with working(club.world):
        try:
            assert browser.get("/healthz").status_code == 200
            game.post("Юля", "Голосую против Паши", work=False)
            wait_until(stuck.is_set)
            club.clock.jump_to(club.clock() + timedelta(minutes=2))
            assert browser.get("/healthz").status_code == 503
        finally:
            free.set()
        wait_until(lambda: browser.get("/healthz").status_code == 200)


def test_the_log_of_a_real_service_tells_what_happened_and_no_secret(club, forum, tmp_path):
    leave_to_processes(club)
    with nochnik(tmp_path / "log", "serve", "--port", 0, "--data-dir", club.world.data_dir) as service:
        game = forum.host()
        wait_until(lambda: game.see(lambda tx: tx.phase.announced_at))
        game.reply("Юля", "Шпионю за Димой")
        wait_until(lambda: game.letters("Юля")[-1].subject.startswith("Re:"))
        seats = game.see(lambda tx: [(seat.code, seat.link, seat.email) for seat in tx.game.seats])

        # A bug whose error quotes a secret, met by the worker and by a page.
        with club.world.change(game.id) as tx:
            tx.game.calendar = {"timezone": "Дима стреляет в Катю"}
        service.wait_for(r"game 1 failed")
        with httpx.Client(base_url=service.url, follow_redirects=True, trust_env=False) as browser:
            assert browser.get(f"/l/{seats[0][1]}").status_code == 500
        assert service.stop(signal.SIGTERM) == 0

    log = service.output
    assert all(
        re.search(event, log) for event in (r"letter \d+ sent", r"post \d+ published", r"message \d+ read")
    )
    # Without the lines of our own source, which name no seat.
    said = "\n".join(line for line in log.splitlines() if not line.startswith(" ")).lower()
    words = [
        "шпион",
        "стреляет",
        "мафия",
        "пароль",
        dovecot.PASSWORD,
        *TABLE,
        *(card.role for card in TABLE.values()),
    ]
    assert [secret for secret in (*words, *sum(seats, ())) if secret.lower() in said] == []


def test_the_worker_outlives_a_restart_of_postgres(tmp_path, caplog):
    with Postgres() as postgres, live_club(tmp_path / "data", database_url=postgres.empty_database()) as club:
        game = club.new_game()
        letters = len(game.letters("Юля"))
        with working(club.world):
            postgres.stop()
            club.deliver(
                address_of("Юля"),
                "Голосую против Паши",
                reply_to=club.letters_to(address_of("Юля"))[-1],
                work=False,
            )
            wait_until(lambda: "OperationalError" in caplog.text)
            postgres.start()
            club.at("08:01", work=False)
            wait_until(lambda: game.standing and has_nothing_to_do(club.world))
        assert game.standing == [["Юля", "vote", "Паша"]]
        assert len(game.letters("Юля")) == letters + 1
