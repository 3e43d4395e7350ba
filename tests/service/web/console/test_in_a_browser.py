import pytest
from playwright.sync_api import expect

from tests.service.web.console.tables import CLEAR_NIGHT, ELEVEN, UNSURE, play_night
from tests.support.browser import log_in

PHONE = 390
PAGES = (
    "",
    "/preview",
    "/players",
    "/players/1",
    "/control",
    "/enter",
    "/history",
    "/history/messages",
    "/history/activity",
)


class Hand:
    """Counts the master's clicks. Choosing from a list takes two."""

    def __init__(self, page):
        self.page, self.clicks = page, 0
        page.on("dialog", lambda _: self.count(1))

    def count(self, clicks):
        self.clicks += clicks

    def click(self, role, name):
        self.page.get_by_role(role, name=name).first.click()
        self.count(1)

    def choose(self, label, option):
        self.page.get_by_role("combobox", name=label).select_option(option)
        self.count(2)

    def confirm_morning(self):
        self.click("link", "Проверить итоги")
        self.click("button", "Подтвердить итоги")
        expect(self.page.get_by_role("heading", name="Итоги подтверждены")).to_be_visible()


@pytest.fixture
def open_console(visit, app):
    def open_console(game):
        page = visit(app, PHONE)
        log_in(page)
        page.goto(f"/games/{game.id}")
        return page

    return open_console


def refresh(page):
    """Coming back to the tab refreshes it at once, as the timer would."""
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def test_a_clean_night_of_eleven_takes_two_clicks(club, open_console):
    game = play_night(club.new_game(ELEVEN), CLEAR_NIGHT)
    game.close_phase()
    hand = Hand(open_console(game))
    hand.confirm_morning()
    club.at("23:30")
    assert (hand.clicks, game.phase) == (2, ("day", 2, "open"))


def test_a_night_with_two_unsure_readings_takes_six_clicks_even_if_one_has_no_candidate(club, open_console):
    game = play_night(club.new_game(ELEVEN), CLEAR_NIGHT | UNSURE)
    game.close_phase()
    hand = Hand(open_console(game))
    hand.click("button", "блокировка: Даша")
    expect(hand.page.get_by_role("heading", name="Разберите 1 сообщение")).to_be_visible()
    hand.choose("Кого охранять", "Инна")
    hand.click("button", "Засчитать")
    hand.confirm_morning()
    assert ["Нина", "block", "Даша"] in game.standing
    assert ["Марат", "guard", "Инна"] in game.standing
    club.at("23:30")
    assert (hand.clicks, game.phase) == (6, ("day", 2, "open"))


def test_the_screen_refreshes_itself_around_what_he_is_typing(night, open_console):
    night.reply("Олег", "Когда утро?")
    page = open_console(night)
    page.get_by_text("Ответить", exact=True).press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.type("В половине")
    night.reply("Юля", "Шпионю за Димой или за Леной")
    refresh(page)
    expect(page.locator(".message .name")).to_have_text(["Юля", "Олег"])
    page.keyboard.type(" двенадцатого")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Письмо игроку отправлено")).to_be_visible()
    night.club.work()
    assert "В половине двенадцатого" in night.last_letter("Олег")


def test_the_screen_owns_up_when_it_cannot_refresh(game, open_console):
    page = open_console(game)
    page.context.set_offline(True)
    refresh(page)
    expect(page.get_by_text("Нет связи с сервером")).to_be_visible()
    page.context.set_offline(False)
    refresh(page)
    expect(page.get_by_text("Нет связи с сервером")).to_be_hidden()


def test_he_is_asked_before_confirming_without_the_story_that_he_typed(night, open_console):
    night.close_phase()
    hand = Hand(open_console(night))
    hand.click("link", "Проверить итоги")
    hand.page.get_by_role("textbox", name="Им начнутся").fill("Жили-были")
    with hand.page.expect_event("dialog") as asked:
        hand.click("button", "Подтвердить итоги")
    assert "не сохранили" in asked.value.message


def test_a_personal_link_is_copied(game, open_console):
    page = open_console(game)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.get_by_role("link", name="Игроки", exact=True).click()
    page.wait_for_load_state()
    page.get_by_role("button", name="Ссылка").first.click()
    expect(page.get_by_role("button", name="Скопировано")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()").endswith(game.see(lambda tx: tx.seat("Юля").link))


def test_no_page_is_wider_than_a_phone(spirits, open_console):
    spirits.reply("Олег", "Меч на Юлю")
    spirits.finish_round()
    spirits.reply("Юля", "Ы" * 300)
    page = open_console(spirits)
    for path in PAGES:
        page.goto(f"/games/{spirits.id}{path}")
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE, path


def test_on_a_slow_network_a_second_tap_on_the_agreement_does_the_act_once(game, open_console):
    page = open_console(game)
    page.goto(f"/games/{game.id}/control")
    network = page.context.new_cdp_session(page)
    slow = {"offline": False, "latency": 1500, "downloadThroughput": -1, "uploadThroughput": -1}
    page.get_by_role("button", name="+ 30 мин").click()
    agree = page.get_by_role("button", name="Да, сделать")
    expect(agree).to_be_visible()
    network.send("Network.enable")
    network.send("Network.emulateNetworkConditions", slow)
    agree.evaluate("button => { button.click(); setTimeout(() => button.click(), 1200) }")
    expect(page.get_by_text("Новый срок:")).to_be_visible(timeout=20_000)
    game.club.work()
    assert sum("перенёс крайний срок" in post for post in game.posts) == 1
