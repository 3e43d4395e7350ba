"""A game's threads are attached, moved and detached while it runs."""

import pytest

from service.forums.addresses import is_same_thread, member_id
from service.forums.ports import ThreadAddress
from service.play.core.errors import PlayError
from service.play.master.intervene import end_game
from service.play.setup.start import start_game
from service.play.setup.threads import attach_thread, detach_thread, link_account, mark_host_accounts
from service.store.models import Purpose
from tests.service.forums.pretend import ACCOUNT, PretendBoard
from tests.service.forums.skins import MYBB, XENFORO


@pytest.fixture
def board(club, serve):
    board = PretendBoard(XENFORO, 1, club.clock)
    board.url = serve(board).url + XENFORO.thread
    return board


def attach(game, url, **account):
    return game.do(attach_thread, game.club.world.vault, Purpose.TALK, ThreadAddress(url, **account))


def detach(game):
    game.do(lambda tx: detach_thread(tx, tx.thread()))


def accounts(game):
    return game.see(lambda tx: (tx.seat("Юля").account_id, tx.thread().host_accounts))


def test_a_thread_attached_again_keeps_its_accounts_until_the_game_leaves_the_forum(club):
    game = club.new_game(start=False)
    attach(game, "https://a.example/viewtopic.php?t=7")
    game.do(lambda tx: link_account(tx, tx.seat("Юля"), "5"))
    game.do(mark_host_accounts, ["2"])

    detach(game)
    attach(game, "https://www.a.example/viewtopic.php?f=2&t=7&start=10")
    assert accounts(game) == ("5", ["2"])
    assert game.see(lambda tx: len(tx.game.all_threads)) == 2

    attach(game, "https://b.example/viewtopic.php?t=7")
    game.do(lambda tx: link_account(tx, tx.seat("Юля"), "6"))
    attach(game, "https://a.example/viewtopic.php?t=7")
    assert accounts(game) == (None, [])


def test_a_thread_attached_after_the_start_gets_an_opening_post_and_players_are_told(game, board):
    attach(game, board.url, **ACCOUNT)

    assert "Здесь продолжается игра" in board.posts[-1]["body"]
    assert board.url in game.last_letter("Юля")

    letters = len(game.letters("Юля"))
    attach(game, board.url, **ACCOUNT)
    assert (len(board.posts), len(game.letters("Юля"))) == (2, letters)

    detach(game)
    assert "Здесь продолжается игра" in game.posts[-1]
    assert game.see(lambda tx: f"/g/{tx.game.slug}") in game.last_letter("Юля")


def test_a_thread_serves_one_game_at_a_time(club, game, board):
    attach(game, board.url, **ACCOUNT)
    following = club.new_game(title="Зимняя игра", start=False)

    with pytest.raises(PlayError, match="Осенняя игра"):
        attach(following, board.url + "page-2")
    game.do(end_game)
    assert attach(following, board.url).active


def test_adding_a_login_releases_the_post_that_waited_for_the_master(club, board):
    game = club.new_game(start=False)
    attach(game, board.url)
    game.do(start_game)
    assert list(club.alarms()) == ["post-1"]

    attach(game, board.url, **ACCOUNT)

    assert ("началась" in board.posts[-1]["body"], club.alarms()) == (True, {})


def test_on_mybb_a_post_goes_to_the_master_at_the_first_try(club, serve):
    game = club.new_game(start=False)
    attach(game, serve(PretendBoard(MYBB, 1, club.clock)).url + MYBB.thread, **ACCOUNT)
    game.do(start_game)

    assert "защита от роботов" in club.alarms()["post-1"]


def test_a_name_typed_in_advance_is_matched_by_a_members_first_post_and_never_by_a_guests(club, game, board):
    attach(game, board.url, **ACCOUNT)
    game.do(lambda tx: link_account(tx, tx.seat("Юля"), None, "молчунья"))

    board.add(1, "Голосую против Олега", author="Молчунья", user=0)
    board.add(1, "Голосую против Паши", author="Молчунья", user=31)
    board.add(1, "Голосую против Димы", author="Молчунья", user=32)
    club.at("08:05")

    assert game.standing == [["Юля", "vote", "Паша"]]


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("threads/mafia-52.7/", "index.php?threads/7/page-3#post-9", True),
        ("threads/52-mafia.7/", "threads/52-mafia.8/", False),
        ("topic/7-mafia-52/", "topic/7-mafia-52/page/2/", True),
        ("topic/7-mafia-52/", "topic/8-mafia-52/", False),
        ("forum/games-1/topic/52-mafia-7/", "forum/games-1/topic/52-mafia-8/", False),
        ("showthread.php?7-mafia", "showthread.php?t=7&page=2", True),
        ("viewtopic.php?id=7#p3", "viewtopic.php?id=7&p=2", True),
        ("viewtopic.php?p=3", "viewtopic.php?p=4", False),
    ],
)
def test_a_thread_is_known_by_any_of_its_addresses(first, second, same):
    assert is_same_thread(f"https://f.example/{first}", f"http://www.f.example/{second}") == same


@pytest.mark.parametrize(
    "path",
    [
        "memberlist.php?mode=viewprofile&u=44",
        "members/7of9.44/",
        "profile/44-a/",
        "profile.php?id=44",
        "member.php?44-a",
    ],
)
def test_a_members_id_is_found_in_the_address_of_his_profile(path):
    assert member_id(f"https://f.example/{path}") == "44"
