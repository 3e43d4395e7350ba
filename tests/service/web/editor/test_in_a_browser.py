"""What the editor's script adds, on a phone's screen."""

from tests.support.browser import log_in


def test_quick_taps_all_count_and_an_effect_opens_its_own_questions(app, visit, editor):
    page = visit(app, width=390)
    log_in(page)
    page.goto(editor.path)
    page.get_by_label("Больше: Бандит").click(click_count=3)
    page.get_by_role("heading", name="За столом 13 игроков").wait_for()

    page.get_by_role("link", name="Своя роль").click()
    page.get_by_label("Название роли").fill("Знахарка")
    page.get_by_label("Название способности").fill("отвар")
    assert not page.get_by_label("От чего защищает?").first.is_visible()
    page.get_by_label("Что она делает?").select_option("protect")
    page.get_by_label("От чего защищает?").first.select_option("hanging")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.get_by_role("button", name="Сохранить").click()
    page.get_by_text("Сохранено.").wait_for()

    assert editor.book.roles["goon"].count == 5
    assert editor.book.abilities["ability1"].do.from_ == "hanging"
