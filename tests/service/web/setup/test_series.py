"""After a game: the series, and the next game in it."""

import re

import pytest

from engine.orders import REMOVE, Act
from service.play.master.intervene import intervene
from service.play.master.players import replace_player, set_note
from service.play.setup.appointed import appointed
from tests.service.web.setup.forms import ask, press, values
from tests.support.browser import words
from tests.support.club import TABLE, ClubGame, address_of

CLONES = dict(zip(("Хюррем", "Нигяр", "Валиде", "Сюмбюль", "Гюль", "Ибрагим", "Рустем"), TABLE, strict=True))


def won_by_the_town(game):
    for name, card in game.see(lambda tx: tx.state.cards).items():
        if card.side == "mafia":
            game.do(intervene, Act(REMOVE, name))
    return game


def clone_game(club, **options):
    game = club.new_game(
        {clone: TABLE[name] for clone, name in CLONES.items()}, options={"clones": True} | options
    )
    for clone, name in CLONES.items():
        game.do(lambda tx, clone=clone, name=name: set_note(tx, tx.seat(clone), name))
    return won_by_the_town(game)


def publish(master):
    return re.search(r"/s/\w+", press(master, "/series", "Сохранить", {"public": "on"}).text)[0]


def test_each_persons_games_and_wins_are_counted_by_side(club, master):
    won_by_the_town(club.new_game())
    won_by_the_town(club.new_game(TABLE | {"Юля": TABLE["Дима"], "Дима": TABLE["Юля"]}))
    club.new_game(title="Ещё идёт")

    page = words(master.get("/series"))
    assert re.search(r"Олег ?мирные[^:]*: 2 из 2 2 2", page)
    assert re.search(r"Юля ?мафия: 0 из 1 · мирные[^:]*: 1 из 1 2 1", page)
    assert "Ещё идёт" not in page


def test_the_page_is_public_only_while_he_says_so(master, stranger):
    path = publish(master)
    assert stranger.get(path).status_code == 200
    press(master, "/series", "Сохранить", {"public": None})
    assert stranger.get(path).status_code == 404


@pytest.mark.parametrize("revealed", [False, True])
def test_who_was_behind_a_clone_is_public_only_if_he_revealed_it(club, master, stranger, revealed):
    clone_game(club, reveal_clones=revealed)

    assert "Юля" in words(master.get("/series"))
    assert ("Юля" in stranger.get(publish(master)).text) == revealed


def test_a_game_is_repeated_with_its_set_up_and_with_or_without_its_players(club, master):
    first = club.new_game(
        title="Мафия № 127 (2025)", calendar={"night": "3h"}, house_rules={"vote_changes": 1}
    )

    assert press(master, "/games/1/repeat", "Создать игру").request.path == "/signups/1"
    press(master, "/games/1/repeat?players", "Создать игру")

    def set_up(tx):
        return tx.game.rules_settings, tx.calendar, tx.options, [(s.name, s.email) for s in tx.game.seats]

    second = ClubGame(club, 2)
    assert second.see(set_up) == first.see(set_up)
    assert second.see(lambda tx: (tx.game.title, tx.game.status)) == ("Мафия № 128 (2025)", "draft")


def test_a_repeated_clone_game_offers_the_people_and_not_their_old_clones(club, master):
    clone_game(club)

    roster = values(master.get("/games/1/repeat?players"), "Создать игру")["roster"][0]
    assert roster.splitlines()[0] == f"Юля, {address_of('Хюррем')}"


def test_a_note_that_reads_as_reserve_unseats_nobody_unseen_when_a_game_is_repeated(club, master, game):
    game.do(lambda tx: setattr(tx.seat("Юля"), "note", "Запасной"))

    page = ask(master, "/games/1/repeat?players", "Создать игру")

    assert 'name="roster_seen"' in page.text
    assert master.get("/games/2").status_code == 404


def test_the_downloaded_game_file_makes_the_same_game_again_but_not_the_same_deal(club, master, game):
    text = master.get("/games/1/file").text

    press(master, "/games/new/file", "Создать игру", {"text": text})

    def set_up(tx):
        return tx.game.rules_settings, tx.calendar, tx.options, [seat.email for seat in tx.game.seats]

    assert ClubGame(club, 2).see(set_up) == game.see(set_up)
    assert ClubGame(club, 2).see(lambda tx: appointed(tx.game)) == {}


def test_a_substitute_is_counted_and_invited_again_but_not_named_in_public(master, stranger, game):
    game.do(lambda tx: replace_player(tx, tx.seat("Юля"), None, "Аглая"))
    won_by_the_town(game)

    for text in (
        words(master.get("/series")),
        values(master.get("/games/1/repeat?players"), "Создать игру")["roster"][0],
    ):
        assert ("Аглая" in text, "Юля" in text) == (True, False)
    assert "Аглая" not in stranger.get(publish(master)).text
