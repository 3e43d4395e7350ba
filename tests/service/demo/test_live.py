"""The demo as its user runs it: a process of its own, with the real worker."""

import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from functools import partial

import httpx
import pytest
from selectolax.lexbor import LexborHTMLParser

from service.demo.auto import START
from service.demo.clock import MovableClock
from service.demo.demo_game import dealt_demo
from service.demo.live import LiveDemo
from service.demo.pages import demo_app
from service.demo.players import ScriptedPlayers
from service.demo.script import script_for
from service.play.flow.tally import tally
from service.play.intake.pages import post_on_board
from service.play.setup.start import start_game
from service.rulebooks.ready import RULESETS
from service.worker.jobs import work_until_idle
from tests.support.browser import visitor


@contextmanager
def running_demo(temporary):
    screenless = {key: value for key, value in os.environ.items() if not key.endswith("DISPLAY")}
    command = [
        sys.executable,
        "-c",
        "from service.cli.main import run; run()",
        "demo",
        "--seed=1",
        "--port=0",
    ]
    env = screenless | {"TMPDIR": str(temporary), "BROWSER": "true", "PYTHONIOENCODING": "utf-8"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", env=env) as process:
        try:
            greeting = ""
            while "Ctrl+C" not in greeting:
                line = process.stdout.readline()
                assert line, "the demo ended before it was ready"
                greeting += line
            yield process, re.search(r"http://\S+", greeting)[0], re.search(r"Пароль: (\S+)", greeting)[1]
        finally:
            process.kill()


def submit(client, response, selector, **typed):
    form = LexborHTMLParser(response.text).css_first(selector)
    fields = {field.attributes["name"]: field.attributes.get("value") for field in form.css("input")}
    return client.post(form.attributes.get("action") or response.url, data=fields | typed)


def bar(response):
    return LexborHTMLParser(response.text).css_first(".banner").text()


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_the_user_skips_to_a_night_with_a_riddle_and_stops_the_demo(tmp_path):
    with (
        running_demo(tmp_path) as (process, url, password),
        httpx.Client(base_url=url, follow_redirects=True, timeout=120, trust_env=False) as client,
    ):
        day = submit(client, client.get("/login"), "form", login="master", password=password)
        assert "К концу дня" in bar(day)
        night = submit(client, day, ".banner form")
        assert "К концу ночи" in bar(night)
        assert "К концу ночи" in bar(submit(client, day, ".banner form")), "a stale click skips nothing"
        review = submit(client, night, ".banner form")
        assert "Ваш черёд" in bar(review)
        mail = "".join(client.get(f"/demo/letters/{number}").text for number in range(1, 12))
        assert "Ваша карточка" in mail
        assert "пишет ведущему" in mail
        assert "не засчитано" in mail

        process.send_signal(signal.SIGTERM)
        assert process.wait(60) == 0
    assert list(tmp_path.iterdir()) == []


@pytest.fixture
def game(tmp_path):
    with dealt_demo(tmp_path, script_for(RULESETS["century"]), 1, MovableClock(START)) as game:
        with game.world.change(game.game_id) as tx:
            start_game(tx)
        work_until_idle(game.world)
        yield game


def test_the_demos_pages_are_the_masters_and_its_entrance_works_once(game):
    app, entrance = demo_app(LiveDemo(game))
    master, stranger = visitor(app), visitor(app)
    stranger.get("/demo/enter/guess")
    master.get(entrance)
    stranger.get(entrance)

    for path in ("/demo/letters", "/demo/letters/html/0"):
        assert "Хюррем" in master.get(path).text
        assert stranger.get(path).location.startswith("/login")
    assert stranger.send("/demo/skip", follow=False, phase=1, status="open").location == "/login"
    assert "Пробная игра" not in stranger.get("/login").text
    assert (
        master.get("/demo/letters/12").status_code == master.get("/demo/letters/html/999").status_code == 404
    )


def test_a_seat_that_the_user_plays_by_hand_is_left_to_him(game):
    settle = partial(work_until_idle, game.world)
    with game.world.change(game.game_id) as tx:
        post_on_board(tx, tx.seat("Сулейман"), "Голосую против Сулеймана")
    settle()
    ScriptedPlayers(game, settle).finish_phase()
    with game.world.look(game.game_id) as tx:
        votes = {ballot.voter: ballot.candidate for ballot in tally(tx, tx.game.phases[0]).ballots}
    assert votes.pop("Сулейман") == "Сулейман"
    assert sum(map(bool, votes.values())) > 7
