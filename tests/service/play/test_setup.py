import pytest

from service.play.core.errors import PlayError
from service.play.setup.addresses import clean_address
from service.play.setup.create import Plan, Player, create_game, redeal, revise_draft
from service.play.setup.delete import delete_game
from service.play.setup.masters import add_cohost, add_master, authenticate, games_of
from service.play.setup.start import send_cards
from service.store.models import Master
from tests.support.club import ACCOUNT, LOGIN, MASTER_EMAIL, PASSWORD, TABLE, address_of


def test_a_card_gives_the_role_the_partners_and_examples_and_nobody_elses_secrets(club):
    game = club.new_game(start=False)
    assert club.mail.sent == []
    game.do(send_cards)
    mafioso, spy = game.last_letter("Дима"), game.last_letter("Юля")
    assert all(part in mafioso for part in ("Адвокат", "Например", "/l/", "Оливка"))
    assert mafioso.count("Лена") > spy.count("Лена")
    assert not any(address_of(name) in spy for name in TABLE)
    with pytest.raises(PlayError, match="уже разосланы"):
        game.do(redeal)


@pytest.mark.parametrize(
    ("extra", "cause"),
    [
        (Player("юля"), "у двух игроков"),
        (Player("Маша", aliases=("Олег",)), "у двух игроков"),
        (Player("Маша", address_of("Юля").upper()), "дважды"),
        (Player("Маша", "masha@mail"), "не похоже на адрес"),
        (Player("***"), "не подходит"),
        (Player("Маша", MASTER_EMAIL), "играть не могут"),
        (Player("Маша", ACCOUNT.address), "играть не могут"),
    ],
)
def test_an_impossible_roster_names_the_cause_and_stores_nothing(club, extra, cause):
    players = [*(Player(name, address_of(name)) for name in TABLE), extra]
    with pytest.raises(PlayError, match=cause):
        create_game(club.world, club.master_id, Plan("Игра", "century", players))
    with club.world.db.read() as session:
        assert games_of(session, session.get(Master, club.master_id)) == []


def test_a_player_cannot_become_a_cohost_of_any_game_on_the_same_mailbox(club, game):
    with club.world.db.write() as session:
        add_master(session, "julia", PASSWORD, address_of("Юля"))
    other = club.new_game({name + "2": card for name, card in TABLE.items()}, title="Другая")
    with pytest.raises(PlayError, match="играть не могут"):
        other.do(add_cohost, "julia")


def test_a_draft_can_be_revised(club):
    game = club.new_game(start=False)
    game.do(revise_draft, Plan("Новая", "century", [Player(name) for name in (*TABLE, "Маша")]))
    assert game.see(lambda tx: [seat.name for seat in tx.game.seats]) == list(game.alive) == [*TABLE, "Маша"]


def test_a_draft_can_be_discarded(club):
    club.new_game(start=False).do(delete_game)
    with club.world.db.read() as session:
        assert games_of(session, authenticate(session, LOGIN, PASSWORD)) == []
        assert authenticate(session, LOGIN, "wrong") is None


@pytest.mark.parametrize("typed", [" Ann@Mail.RU ", "Аня <ann@mail.ru>", "mailto:ann@mail.ru"])
def test_an_address_is_taken_as_people_paste_it(typed):
    assert clean_address(typed) == "ann@mail.ru"
