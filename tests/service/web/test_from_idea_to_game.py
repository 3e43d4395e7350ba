"""On a phone, by clicks alone, from an empty data folder: own rules, a sign-up, and two rounds of play."""

import re
from contextlib import closing, contextmanager

import pytest
from playwright.sync_api import expect

from service.cli.data import ensure_master
from service.demo.clock import MovableClock
from service.web.app import create_app
from service.wiring import open_world
from service.worker.jobs import work_until_idle
from tests.service.web.setup.forms import press
from tests.support.browser import log_in, visitor, words
from tests.support.club import MONDAY

PHONE = 390
# These decline alike after «против», «в» and «на», so one form does for whoever draws a role.
PEOPLE = {
    name: f"{name}а"
    for name in ("Олег", "Глеб", "Марк", "Стас", "Иван", "Роман", "Борис", "Тимур", "Антон", "Денис")
}


class Evening:
    """The master's phone, the players' browsers, and the clock and the worker around them."""

    def __init__(self, world, clock, app, page):
        self.world, self.clock, self.app, self.page = world, clock, app, page
        self.clicks, self.players, self.desks = 0, {}, {}

    def click(self, name, within=None):
        place = within or self.page
        target = place.get_by_role("button", name=name, exact=True).or_(
            place.get_by_role("link", name=name, exact=True)
        )
        with self.page.expect_navigation():
            target.first.click()
        self.clicks += 1
        assert self.page.evaluate("document.documentElement.scrollWidth") == PHONE, self.page.url
        work_until_idle(self.world)

    def see(self, query):
        with self.world.look(1) as tx:
            return query(tx)

    def gather_and_start(self, title):
        """From the form of a new game."""
        self.page.get_by_label("Название", exact=True).fill(title)
        self.click("Создать игру")
        form = self.page.locator("a[href^='/join/']").get_attribute("href")
        for name in PEOPLE:
            self.players[name] = visitor(self.app)
            press(self.players[name], form, "Записаться", {"name": name})
        self.page.reload()
        for button in ("Принять всех", "Раздать роли", "Начать игру", "Да, сделать"):
            self.click(button)
        for player in self.players.values():
            player.get(re.search(r"/l/[\w-]+", player.get(form).text)[0])
        self.board = self.see(lambda tx: f"/g/{tx.game.slug}")

    def holder(self, role):
        return self.see(
            lambda tx: next(n for n, it in tx.state.cards.items() if tx.narrator.role(it.role) == role)
        )

    def everybody_posts(self, text):
        for name in self.see(lambda tx: tx.state.alive):
            press(self.players[name], self.board, "Опубликовать", {"text": text})
        work_until_idle(self.world)

    def order(self, name, text):
        return words(press(self.players[name], f"{self.board}/me", "Отправить", {"text": text}))

    def desk(self, name):
        return words(self.players[name].get(f"{self.board}/me"))

    def finish_phase(self):
        self._skip_to(lambda tx: tx.cutoff(tx.phase) + tx.calendar.mail_lag)
        for button in ("Сейчас", "Проверить итоги", "Подтвердить итоги"):
            self.click(button)
        self._skip_to(lambda tx: tx.due(tx.phase))
        self.click("Сейчас")

    def _skip_to(self, moment_in):
        self.clock.skip_to(self.world, self.see(moment_in))
        work_until_idle(self.world)


@pytest.fixture
def evening(tmp_path, visit, capsys):
    clock = MovableClock(MONDAY)
    with closing(open_world(tmp_path / "data", clock)) as world:
        ensure_master(world)
        app = create_app(world)
        page = visit(app, PHONE)
        log_in(page, *re.findall(r"(?:логин|пароль): +(\S+)", capsys.readouterr().out))
        yield Evening(world, clock, app, page)


def test_a_classic_game_of_ten_signed_up_players_starts_within_ten_clicks(evening):
    evening.click("Новая игра")
    evening.gather_and_start("Мафия 1")

    assert evening.clicks <= 10
    expect(evening.page.locator("#clock")).to_contain_text("День 1 · в игре 10 из 10")
    assert evening.see(lambda tx: tx.narrator.title()) == "Классика"


def build_the_city(evening):
    """The `rusff_city` set-up of tests/cases/setups/, from the library."""
    page = evening.page
    for button in ("Правила", "Начать с чистого листа", "Добавить из библиотеки"):
        evening.click(button)
    for role in ("Дон", "Мафиози", "Мафиози", "Маньяк", "Доктор", "Детектив", "Путана"):
        with page.expect_response(lambda answer: answer.request.method == "GET" and "library" in answer.url):
            page.get_by_label(f"Добавить: {role}", exact=True).click()
    evening.click("Готово")
    with editing(evening, "Детектив"):
        page.get_by_label("Название роли").fill("Коп")
    with editing(evening, "Дон"):
        page.get_by_label("Убрать эту способность у роли").check()
    with editing(evening, "Путана"):
        visit = page.locator(".ability").first
        visit.get_by_text("Редкие настройки способности").click()
        visit.get_by_text("На кого это действует?").filter(visible=True).click()
        for role in ("Дон", "Маньяк"):
            visit.get_by_role("group", name="У цели роль").get_by_label(role).check()


@contextmanager
def editing(evening, role):
    evening.click(role)
    yield
    evening.click("Сохранить")
    evening.click("Роли")


def test_a_master_builds_his_own_game_and_a_player_uses_his_new_role_in_his_own_words(evening):
    page = evening.page
    build_the_city(evening)
    with editing(evening, "Своя роль"):
        page.get_by_label("Название роли").fill("Гадалка")
        page.get_by_label("За кого она играет?").select_option(label="мирные")
        page.get_by_label("Название способности").fill("гадание")
        page.get_by_label("Что она делает?").select_option("learn")
        page.get_by_label("Какими ещё словами её назовут игроки?").fill("ворожить")
    evening.click("Начать игру")
    evening.gather_and_start("Городская мафия")

    roles = evening.see(lambda tx: sorted(tx.narrator.role(card.role) for card in tx.state.cards.values()))
    city = [
        "Дон",
        "Мафиози",
        "Мафиози",
        "Маньяк",
        "Доктор",
        "Коп",
        "Путана",
        "Мирный житель",
        "Мирный житель",
    ]
    assert roles == sorted([*city, "Гадалка"])
    seer, don, maniac, cop = map(evening.holder, ("Гадалка", "Дон", "Маньяк", "Коп"))

    evening.everybody_posts(f"Голосую против {PEOPLE[maniac]}")
    evening.finish_phase()
    evening.order(seer, f"Сегодня поворожу на {PEOPLE[don]}")
    evening.order(don, f"Стреляем в {PEOPLE[cop]}")
    evening.finish_phase()
    expect(page.locator("#clock")).to_contain_text("День 2 · в игре 8 из 10")
    assert re.search(f"{don}[^.]*мафи", evening.desk(seer))

    evening.everybody_posts(f"Голосую против {PEOPLE[don]}")
    evening.finish_phase()
    doctor = evening.holder("Доктор")
    evening.order(seer, f"Погадаю-ка я на {PEOPLE[doctor]}")
    evening.finish_phase()
    expect(page.locator("#clock")).to_contain_text("День 3 · в игре 7 из 10")
    assert re.search(f"{doctor}[^.]*мирн", evening.desk(seer))
