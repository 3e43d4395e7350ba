"""Nothing typed is lost or done twice, whatever the form."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from flask import redirect, request
from playwright.sync_api import expect
from sqlalchemy import func, select

from service.store.models import BoardPost, Game
from tests.service.web.setup.forms import press
from tests.support.browser import log_in, visitor, words
from tests.support.club import LOGIN, PASSWORD, TABLE

NEW_GAME = {"title": "Зимняя игра", "players": "list", "rules": "century", "roster": "\n".join(TABLE)}


def count(club, table, *where):
    with club.world.db.read() as session:
        return session.scalar(select(func.count()).select_from(table).where(*where))


def players_page(app, game):
    client = visitor(app)
    client.get("/l/" + game.see(lambda tx: tx.seat("Олег").link))
    return client, "/g/" + game.see(lambda tx: tx.game.slug)


def test_a_second_tap_creates_no_second_game(club, master):
    page = master.get("/games/new")
    first, second = (press(master, page, "Создать игру", NEW_GAME) for _ in range(2))
    assert (count(club, Game), second.request.path) == (1, first.request.path)


def test_a_second_tap_posts_nothing_but_the_same_words_from_a_fresh_page_do(club, app, game):
    player, board = players_page(app, game)
    page = player.get(board)
    for _ in range(2):
        press(player, page, "Опубликовать", {"text": "Всем привет"})
    assert count(club, BoardPost, BoardPost.seat_id.is_not(None)) == 1
    press(player, page, "Опубликовать", {"text": "Другие слова"})
    press(player, board, "Опубликовать", {"text": "Всем привет"})
    assert count(club, BoardPost, BoardPost.seat_id.is_not(None)) == 3


def test_an_old_page_sent_again_says_that_nothing_was_done(club, app, game):
    player, board = players_page(app, game)
    page = player.get(board)
    press(player, page, "Опубликовать", {"text": "Инна"})
    club.at(club.clock() + timedelta(minutes=5))
    assert "второй раз ничего не сделано" in words(press(player, page, "Опубликовать", {"text": "Инна"}))


def test_a_tap_that_overtakes_the_first_waits_for_its_answer(app):
    calls, entered = [], threading.Event()

    @app.post("/slow")
    def slow():
        calls.append(1)
        entered.set()
        time.sleep(0.1)
        return redirect(f"/done/{len(calls)}")

    app.config["WTF_CSRF_ENABLED"] = False
    with ThreadPoolExecutor() as pool:
        first = pool.submit(visitor(app).post, "/slow", data={"once": "a"})
        entered.wait()
        second = visitor(app).post("/slow", data={"once": "a"})
    assert (first.result().location, second.location, calls) == ("/done/1", "/done/1", [1])
    assert second.content_length == len(second.data)


def test_a_second_tap_gets_the_cookie_that_the_browser_dropped_with_the_first_answer(app, stranger):
    page, name = stranger.get("/login"), app.config["SESSION_COOKIE_NAME"]
    before = stranger.get_cookie(name).value
    press(stranger, page, "Войти", {"login": LOGIN, "password": PASSWORD})
    stranger.set_cookie(name, before)
    assert press(stranger, page, "Войти", {"login": LOGIN, "password": PASSWORD}).request.path == "/"


def test_on_a_slow_network_an_impatient_player_with_no_script_posts_once(club, app, game, visit):
    arrived = []

    @app.after_request
    def dawdle(response):
        if request.method == "POST":
            arrived.append(response.status_code)
            time.sleep(1)
        return response

    page = visit(app, 390, java_script_enabled=False)
    page.goto("/l/" + game.see(lambda tx: tx.seat("Олег").link))
    page.get_by_role("link", name="Тема", exact=True).click()
    page.get_by_label("Сообщение в тему").fill("Всем привет")
    page.get_by_role("button", name="Опубликовать").dblclick(delay=300)

    expect(page.locator(".post", has_text="Всем привет")).to_have_count(1)
    assert (arrived, count(club, BoardPost, BoardPost.seat_id.is_not(None))) == ([302, 302], 1)


def test_a_draft_on_the_board_survives_paging_and_is_gone_after_logging_out(app, game, visit):
    page, link = visit(app, 390), "/l/" + game.see(lambda tx: tx.seat("Олег").link)
    board = "/g/" + game.see(lambda tx: tx.game.slug)
    draft = page.get_by_label("Сообщение в тему")
    page.goto(link)
    page.goto(board)
    draft.fill("Длинная речь")

    page.goto(f"{board}?page=1")
    expect(draft).to_have_value("Длинная речь")
    page.get_by_role("button", name="Выйти").click()
    page.goto(link)
    page.goto(board)
    expect(draft).to_have_value("")


def test_typed_text_outlives_a_neighbouring_form_a_refresh_and_a_lost_connection(app, game, visit):
    page = visit(app, 390)
    log_in(page)
    seat = game.see(lambda tx: tx.seat("Олег").id)
    page.goto(f"/games/{game.id}/players/{seat}")
    letter, note = page.get_by_label("Текст письма"), page.get_by_label("Кто за клоном")
    letter.fill("Загляни в тему")
    note.fill("Вера")
    page.get_by_role("button", name="Сохранить").click()
    expect(page.get_by_text("Сохранено")).to_be_visible()
    expect(letter).to_have_value("Загляни в тему")
    expect(page.locator(".draft-note")).to_have_count(1)

    here = page.url
    page.route("**/write", lambda route: route.abort())
    with page.expect_event("framenavigated"):
        page.get_by_role("button", name="Отправить", exact=True).click()
    page.unroute("**/write")
    page.goto(here)
    expect(letter).to_have_value("Загляни в тему")

    page.get_by_role("button", name="Отправить", exact=True).click()
    expect(page.get_by_text("Письмо отправлено")).to_be_visible()
    expect(letter).to_have_value("")

    note.fill("Не Вера")
    page.reload()
    expect(note).to_have_value("Не Вера")
    page.get_by_role("button", name="Сбросить").click()
    page.reload()
    expect(note).to_have_value("Вера")


def test_refresh_and_back_after_a_refusal_show_the_form_and_not_the_browsers_question(app, game, visit):
    page = visit(app, 390)
    log_in(page)
    page.goto(f"/games/{game.id}/settings")
    night, cohost = page.get_by_label("Длина ночи"), page.get_by_label("Логин соведущего")
    cohost.fill("nobody")
    page.get_by_role("button", name="Добавить соведущего").click()
    expect(page.get_by_role("alert")).to_be_visible()
    assert page.reload().request.method == "GET"
    expect(cohost).to_have_value("nobody")

    for typed, answer in (("три", "alert"), ("3 ч", "status")):
        night.fill(typed)
        page.get_by_role("button", name="Сохранить расписание").click()
        expect(page.get_by_role(answer)).to_be_visible()
    page.go_back()
    expect(night).to_have_value("3 ч")
