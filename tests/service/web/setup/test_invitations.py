import re
from datetime import timedelta

import pytest

from tests.service.web.setup.forms import press, refusals
from tests.support.browser import visitor, words

NEWCOMER = {"login": "Вера", "password": "long enough", "again": "long enough"}


@pytest.fixture
def link(master):
    return re.search(r"/invite/[\w-]+", press(master, "/masters", "Пригласить ведущего").text)[0]


def test_an_invitation_makes_one_master_who_is_no_admin(app, stranger, link):
    other = visitor(app)
    page = other.get(link)

    assert "Добро пожаловать" in words(press(stranger, link, "Стать ведущим", NEWCOMER))
    assert stranger.get("/masters").status_code == stranger.send("/masters/invitations").status_code == 404
    assert "не действует" in words(press(other, page, "Стать ведущим", NEWCOMER | {"login": "other"}))


def test_a_refused_form_does_not_use_the_invitation_up(stranger, link):
    page = press(stranger, link, "Стать ведущим", NEWCOMER | {"login": "master"})

    assert "уже занят" in refusals(page)
    assert press(stranger, page, "Стать ведущим", NEWCOMER).request.path == "/"


def test_an_invitation_ends_after_a_week(club, stranger, link):
    club.at(club.clock() + timedelta(days=7))
    assert stranger.get(link).status_code == 404


def test_an_invitation_is_revoked(master, stranger, link):
    press(master, "/masters", "Отозвать")
    assert stranger.get(link).status_code == 404
