import pytest

from tests.service.forums.loopback import serving
from tests.service.forums.pretend import ACCOUNT, PretendBoard
from tests.service.forums.skins import PROSILVER, SKINS
from tests.service.web.setup.forms import ask, press, refusals, values
from tests.support.browser import words

FORUM = "/games/1/forum"
ATTACH, SAVE = "Прочитать и подключить", "Сохранить аккаунты"


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr("service.forums.forms.sleep", lambda seconds: None)


@pytest.fixture
def url():
    board = PretendBoard(PROSILVER, 7)
    board.add(1, "День 1", author="Ведущий", user=2)
    board.add(1, "Привет", author="Юлечка", user=6)
    board.add(1, "<blockquote>Чужие слова</blockquote>Голосую за Олега &lt;script&gt;", author="Юля", user=7)
    board.add(1, "Я тут", author="Oleg_88", user=8)
    with serving(board) as server:
        yield server.url + PROSILVER.thread


def linked(game):
    return game.see(lambda tx: {seat.name: seat.account_id for seat in tx.game.seats if seat.account_id})


def test_a_pasted_address_shows_the_last_posts_as_read_and_guesses_the_accounts(master, draft, url):
    page = press(master, FORUM, ATTACH, {"url": url, **ACCOUNT})

    assert draft.see(lambda tx: (tx.thread().url, tx.thread().engine)) == (url, "phpbb")
    assert "Голосую за Олега <script>" in words(page)
    assert "Чужие слова" not in page.text
    assert linked(draft) == {}

    press(master, page, SAVE)
    assert linked(draft) == {"Юля": "7", "Олег": "8"}
    assert draft.see(lambda tx: tx.thread().host_accounts) == ["2"]


def test_the_master_has_the_last_word_on_accounts(master, draft, url):
    page = press(master, FORUM, ATTACH, {"url": url})

    page = press(master, page, SAVE, {"owner.6": "1"})
    assert "Юля: этому игроку выбраны два аккаунта" in refusals(page)
    assert values(page, SAVE)["owner.6"] == ["1"]

    press(master, page, SAVE, {"owner.7": "", "owner.2": "host"})
    assert linked(draft) == {"Юля": "6", "Олег": "8"}

    press(master, FORUM, SAVE, {"owner.6": "2", "owner.8": "1", "owner.2": ""})
    assert linked(draft) == {"Юля": "8", "Олег": "6"}
    assert draft.see(lambda tx: tx.thread().host_accounts) == []


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"password": "не тот"}, "пароль"),
        ({"password": ""}, "и логин, и пароль"),
        ({"url": "http://"}, "адрес"),
    ],
)
def test_a_thread_that_cannot_be_read_is_not_attached(master, draft, url, changes, cause):
    page = press(master, FORUM, ATTACH, {"url": url, "purpose": "votes", **ACCOUNT} | changes)

    assert cause in refusals(page)
    assert (values(page, ATTACH)["purpose"], values(page, ATTACH)["password"]) == (["votes"], [""])
    assert draft.see(lambda tx: [thread.url for thread in tx.game.threads]) == [None]


@pytest.mark.parametrize("skin", SKINS.values(), ids=SKINS)
def test_a_wrong_password_is_noticed_at_once_on_every_engine(master, draft, skin):
    with serving(PretendBoard(skin, 3)) as server:
        typed = {"url": server.url + skin.thread, **ACCOUNT}

        assert "пароль" in refusals(press(master, FORUM, ATTACH, typed | {"password": "не тот"}))
        assert "Пост 3" in press(master, FORUM, ATTACH, typed).text


def test_a_stored_password_is_kept_by_a_blank_and_never_shown(club, master, draft, url):
    press(master, FORUM, ATTACH, {"url": url, **ACCOUNT})
    save = "Проверить и сохранить"
    assert values(master.get(FORUM), save)["password"] == [""]

    press(master, FORUM, save, {"timezone": "UTC"})

    address = draft.see(lambda tx: club.world.connections.address(tx.thread()))
    assert (address.password, address.timezone) == (ACCOUNT["password"], "UTC")
    assert "и логин, и пароль" in refusals(
        press(master, FORUM, ATTACH, {"url": url + "0", "login": "Ведущий"})
    )


def test_a_thread_is_read_again_on_request_and_detached(master, draft, url):
    press(master, FORUM, ATTACH, {"url": url})

    assert "Я тут" not in master.get(FORUM).text
    assert "Я тут" in press(master, FORUM, "Прочитать заново").text
    assert "на встроенной странице" in words(press(master, FORUM, "Отключить"))


def test_authors_of_earlier_pages_are_offered(master, draft):
    board = PretendBoard(PROSILVER, 0)
    board.add(1, "Пишусь", author="Катя", user=9)
    board.add(45)
    with serving(board) as server:
        press(master, press(master, FORUM, ATTACH, {"url": server.url + PROSILVER.thread}), SAVE)

    assert linked(draft) == {"Катя": "9"}


def test_an_account_is_typed_in_as_a_name_or_as_the_address_of_a_profile(master, draft, url):
    page = press(master, FORUM, ATTACH, {"url": url})
    typed = {"member.3": "аня", "member.4": "https://f.example/memberlist.php?mode=viewprofile&u=44"}

    assert "Инна: по этой ссылке" in refusals(press(master, page, SAVE, {"member.3": "https://f.example/"}))
    page = press(master, page, SAVE, typed | {"member.5": "Молчунья"})

    assert linked(draft) == {"Юля": "7", "Олег": "8", "Инна": "5", "Паша": "44"}
    assert values(page, SAVE)["member.5"] == ["Молчунья"]


def test_on_mybb_the_master_is_told_at_once_that_he_will_paste_the_posts(master, draft):
    with serving(PretendBoard(SKINS["mybb"], 3)) as server:
        page = press(master, FORUM, ATTACH, {"url": server.url + SKINS["mybb"].thread, **ACCOUNT})

    assert "защита от роботов" in words(page)


def test_a_thread_attached_in_mid_game_is_first_shown_with_its_post_and_letters(club, master, game, url):
    shown = ask(master, FORUM, ATTACH, {"url": url, **ACCOUNT})
    assert "Личные письма получат 7 игроков" in words(shown)
    assert (ACCOUNT["password"] in shown.text, game.see(lambda tx: tx.thread().url)) == (False, None)

    assert "Тема подключена" in words(ask(master, shown, "Да, сделать"))
    address = game.see(lambda tx: club.world.connections.address(tx.thread()))
    assert (address.url, address.password) == (url, ACCOUNT["password"])


def test_a_move_to_another_forum_shows_that_the_accounts_will_be_forgotten(master, game, url):
    press(master, press(master, FORUM, ATTACH, {"url": url}), SAVE)
    with serving(PretendBoard(PROSILVER, 3)) as other:
        shown = ask(master, FORUM, ATTACH, {"url": other.url + PROSILVER.thread})

    assert "аккаунты игроков забыты" in words(shown)
    assert linked(game) == {"Юля": "7", "Олег": "8"}
