import errno
import re
from datetime import timedelta

import pytest
from sqlalchemy import update
from sqlalchemy.exc import OperationalError

from service.store.models import Installation
from service.texts.render import TEMPLATES
from tests.support.browser import visitor, words


def fail_with(app, error):
    app.testing = False

    @app.get("/fail")
    def fail():
        raise error


def test_a_form_without_its_token_does_nothing(master, game):
    answer = master.post(f"/games/{game.id}/control/pause")
    assert (answer.status_code, "Страница устарела" in words(answer)) == (400, True)
    assert game.see(lambda tx: tx.game.paused_at) is None


@pytest.mark.parametrize("path", ["/", "/login", "/nowhere"])
def test_every_answer_has_the_strict_headers(master, path):
    headers = master.get(path).headers
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert (headers["Cache-Control"], headers["Referrer-Policy"]) == ("no-store", "same-origin")


def test_no_template_has_what_the_security_policy_would_block():
    inline = re.compile(r"<style|<script(?![^>]*\bsrc=)|\s(?:style|on[a-z]+)=\"[^\"]*[:(]")
    assert [
        path.name for path in (TEMPLATES / "web").rglob("*.html") if inline.search(path.read_text())
    ] == []


def test_cookies_are_secure_once_the_address_is_https(club, app):
    plain = visitor(app).log_in().headers["Set-Cookie"]
    assert ("HttpOnly" in plain, "SameSite=Lax" in plain, "Secure" in plain) == (True, True, False)
    with club.world.db.write() as session:
        session.execute(update(Installation).values(public_url="https://mafia.example.ru"))
    assert "Secure" in visitor(app).log_in().headers["Set-Cookie"]


def test_a_huge_request_is_turned_away(master, game):
    answer = master.send(f"/games/{game.id}/enter", text="a" * 3_000_000)
    assert (answer.status_code, "Слишком много данных" in words(answer)) == (413, True)


def test_a_huge_id_is_just_a_wrong_address(master):
    assert master.get(f"/games/{2**31}").status_code == master.get("/games/" + "9" * 5000).status_code == 404


def test_an_error_page_does_not_quote_the_error(app):
    fail_with(app, ValueError("Дима — мафия"))
    answer = visitor(app).get("/fail")
    assert (answer.status_code, "мафия" in answer.text) == (500, False)
    assert "Что-то пошло не так" in words(answer)


def test_on_a_full_disk_everyone_learns_that_nothing_was_saved_and_only_a_master_where(club, app):
    fail_with(app, OSError(errno.ENOSPC, "No space left on device"))
    player, master = visitor(app), visitor(app)
    master.log_in()
    answer = player.get("/fail")
    assert (answer.status_code, "НЕ записано" in words(answer)) == (503, True)
    assert str(club.world.data_dir) not in answer.text
    assert str(club.world.data_dir) in master.get("/fail").text


def test_health_follows_the_worker_after_a_minute_of_grace(club, stranger):
    assert stranger.get("/healthz").status_code == 200
    club.clock.jump_to(club.clock() + timedelta(seconds=61))
    assert stranger.get("/healthz").status_code == 503
    club.work()
    assert stranger.get("/healthz").status_code == 200


def test_health_fails_with_the_database(club, stranger, monkeypatch):
    def refuse():
        raise OperationalError("SELECT", None, Exception("gone"))

    monkeypatch.setattr(club.world.db, "read", refuse)
    assert stranger.get("/healthz").status_code == 503
