import pytest

from service.play.core.sources import routes_to
from service.play.setup.start import send_cards
from tests.service.forums.loopback import serving
from tests.service.forums.pretend import ACCOUNT
from tests.service.forums.pretend_messages import MessageBoard
from tests.service.web.setup.forms import press, refusals, values
from tests.support.browser import words
from tests.support.club import Club

PAGE = "/games/1/forum/messages"
CONNECT, FIND, SAVE = "Проверить и подключить", "Найти на форуме", "Всё верно, сохранить"


@pytest.fixture
def club(tmp_path, monkeypatch):
    monkeypatch.setattr("service.forums.forms.sleep", lambda seconds: None)
    club = Club(tmp_path / "data", mailbox=False)
    yield club
    club.world.close()


@pytest.fixture
def board(request, club, draft):
    board = MessageBoard(getattr(request, "param", "phpbb"), club.clock)
    for name in ("Юля", "Олег", "Инна_77"):
        board.id_of(name)
    with serving(board) as server:
        board.url = server.url + board.skin.thread
        yield board


def written_to(game):
    return game.see(lambda tx: [seat.name for seat in tx.game.seats if routes_to(seat, tx.now)])


def test_a_roster_of_forum_names_gets_its_cards_once_the_master_has_seen_who_was_found(master, draft, board):
    page = press(master, PAGE, CONNECT, {"url": board.url, **ACCOUNT})
    assert values(page, FIND)["member.1"] == ["Юля"]

    page = press(master, page, FIND, {"member.3": "Инна_77", "member.4": "https://f.test/profile/104-pasha/"})
    assert (words(page).count("не найден"), written_to(draft)) == (3, [])
    assert f"u={board.id_of('Инна_77')}" in page.text

    page = press(master, page, SAVE)
    assert written_to(draft) == ["Юля", "Олег", "Инна", "Паша"]
    assert "около 2 минут" in words(page)
    draft.do(send_cards)
    assert "Судья" in board.letters_to("Инна_77")[0].body


def test_the_threads_login_serves_the_messages_and_their_members_vote_in_it(master, draft, board):
    press(master, "/games/1/forum", "Прочитать и подключить", {"url": board.url, **ACCOUNT})

    press(master, press(master, press(master, PAGE, CONNECT), FIND), SAVE)

    assert draft.see(lambda tx: tx.seat("Олег").account_id) == str(board.id_of("Олег"))


def test_a_stored_password_is_not_sent_to_another_forum(master, draft, board):
    press(master, PAGE, CONNECT, {"url": board.url, **ACCOUNT})
    with serving(board) as other:
        assert "нужны логин и пароль" in refusals(press(master, PAGE, CONNECT, {"url": other.url}))
        assert other.requests == []


@pytest.mark.parametrize(
    ("is_new", "password", "cause"),
    [(True, ACCOUNT["password"], "слишком новая"), (False, "не тот", "пароль")],
)
def test_an_account_that_cannot_be_used_is_not_connected(master, draft, board, is_new, password, cause):
    board.rules.host_is_new = is_new

    assert cause in refusals(
        press(master, PAGE, CONNECT, {"url": board.url, **ACCOUNT, "password": password})
    )
    assert draft.see(lambda tx: tx.game.master.accounts) == []


@pytest.mark.parametrize("second", [ACCOUNT["login"], "юля"], ids=["the host", "another seat's"])
def test_the_host_cannot_be_seated_nor_one_member_twice(master, draft, board, second):
    page = press(master, PAGE, CONNECT, {"url": board.url, **ACCOUNT})
    board.members["юля"] = board.id_of("Юля")

    assert refusals(press(master, press(master, page, FIND, {"member.2": second}), SAVE))
    assert written_to(draft) == []


@pytest.mark.parametrize("board", ["mybb"], indirect=True)
def test_on_mybb_the_page_says_that_orders_are_only_read(master, draft, board):
    page = press(master, PAGE, CONNECT, {"url": board.url, **ACCOUNT})
    page = press(master, press(master, page, FIND, {"member.1": "https://f.test/profile.php?id=101"}), SAVE)

    assert ("защита от роботов" in words(page), written_to(draft)) == (True, [])
    assert "Подключён" in words(page)


def test_the_account_is_disconnected(master, draft, board):
    page = press(
        master, press(master, press(master, PAGE, CONNECT, {"url": board.url, **ACCOUNT}), FIND), SAVE
    )

    assert "отключены" in words(press(master, page, "Отключить"))
    assert written_to(draft) == []
