from datetime import timedelta

import pytest

from service.play.setup.masters import find_master, set_password
from tests.support.browser import visitor, words
from tests.support.club import LOGIN


def is_in(client):
    return client.get("/").status_code == 200


def guess(client, times):
    return [client.log_in(password="not it").status_code for _ in range(times)]


def test_a_stranger_is_sent_to_log_in_and_then_to_the_page_he_wanted(stranger, game):
    login = stranger.get(f"/games/{game.id}/players").location
    answer = stranger.send(login, follow=False, login=" Master ", password="correct horse")
    assert answer.location == f"/games/{game.id}/players"


@pytest.mark.parametrize("elsewhere", ["https://example.com", "//example.com", "/\\example.com", "/%09/x"])
def test_logging_in_never_leads_to_another_site(master, elsewhere):
    assert master.get(f"/login?next={elsewhere}").location == "/"


def test_a_wrong_login_and_a_wrong_password_read_the_same(stranger):
    wrong_password, wrong_login = stranger.log_in(password="not it"), stranger.log_in("nobody")
    assert words(wrong_password) == words(wrong_login)
    assert "Неверный логин или пароль" in words(wrong_login)
    assert "not it" not in wrong_password.text
    assert not is_in(stranger)


def test_guessing_is_stopped_for_a_while(club, stranger):
    assert guess(stranger, 6) == [401] * 5 + [429]
    assert stranger.log_in().status_code == 429
    club.at(club.clock() + timedelta(minutes=15))
    assert stranger.log_in().status_code == 302


def test_a_guesser_cannot_lock_the_master_out_of_his_own_browser(master, stranger):
    master.send("/logout")
    assert not is_in(master)
    assert guess(stranger, 6)[-1] == 429
    master.log_in()
    assert is_in(master)


def test_a_changed_password_ends_old_sessions(club, app, master):
    with club.world.db.write() as session:
        set_password(find_master(session, LOGIN), "battery staple")
    assert not is_in(master)
    fresh = visitor(app)
    fresh.log_in(password="battery staple")
    assert is_in(fresh)


@pytest.mark.parametrize("pasted", ["correct horse ", " correct horse", "correct horse\xa0\n"])
def test_spaces_around_a_pasted_password_do_not_matter(stranger, pasted):
    stranger.log_in(password=pasted)
    assert is_in(stranger)


def test_a_password_that_was_set_with_a_stray_space_works_without_it(club, stranger):
    with club.world.db.write() as session:
        set_password(find_master(session, LOGIN), "ночь темна ")
    assert stranger.log_in(password="ночьтемна").status_code == 401
    assert stranger.log_in(password="ночь темна").status_code == 302


def test_a_copy_of_the_cookie_ends_with_the_login_and_his_other_devices_stay_in(app, master):
    name, thief, phone = app.config["SESSION_COOKIE_NAME"], visitor(app), visitor(app)
    phone.log_in()
    thief.set_cookie(name, master.get_cookie(name).value)
    assert thief.get("/").status_code == 200
    master.send("/logout")
    assert (thief.get("/").status_code, phone.get("/").status_code) == (302, 200)
