"""The master edits the public post before it goes."""

import pytest

from engine.orders import REMOVE, Act
from service.play.master import morning


@pytest.fixture
def edited(console, night):
    night.close_phase()
    screen = console(night, "/preview")
    draft = screen.html.css_first("[name=post]").text()
    screen.press(
        "Сохранить текст", post=f"Туман <над> городом.\r\n\r\n{draft}".replace("Начинается день 2.", "")
    )
    return night


def test_his_text_goes_out_as_text_and_untouched_lines_keep_their_links(edited):
    edited.finish_round()
    assert edited.posts[-1].startswith("<p>Туман &lt;над&gt; городом.</p>\n<p><b>Ночь 1: итоги</b></p>")
    assert '/posts/2">Юля</a>' in edited.posts[-1]
    assert "Начинается" not in edited.posts[-1]


def test_a_text_written_for_another_outcome_must_be_looked_at_again(console, edited):
    edited.do(morning.overrule, Act(REMOVE, "Олег"))
    screen = console(edited, "/preview")
    assert "Итоги изменились после вашей правки" in screen
    assert "Подтвердить итоги" not in screen.texts("button")

    screen.press("Вернуть текст Ночника")
    edited.finish_round()
    assert "Туман" not in edited.posts[-1]


def test_an_edit_lifts_the_confirmation(club, console, edited):
    edited.confirm()
    console(edited, "/preview").press("Сохранить текст", post="Другое")
    club.at("23:31")
    assert edited.phase == ("night", 1, "closed")
