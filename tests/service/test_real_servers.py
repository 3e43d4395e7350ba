"""Whole games against real programs on loopback."""

import pytest

from engine.orders import Order
from service.forums.ports import ThreadAddress
from service.play.master import review
from service.play.setup.start import start_game
from service.play.setup.threads import attach_thread, link_account
from service.store.models import Purpose
from tests.support.club import TABLE, address_of
from tests.support.dovecot import SPAM, Dovecot
from tests.support.machina import running_machina
from tests.support.real_club import RealClub
from tests.support.smtp import SmtpServer


@pytest.fixture
def real(tmp_path):
    club = RealClub(tmp_path, mailbox=False)
    with Dovecot() as club.dovecot, SmtpServer(club.dovecot, now=club.clock) as smtp:
        club.connect(smtp)
        yield club
        club.world.close()


def test_a_game_is_played_to_its_winner_through_dovecot_and_smtp(real):
    game = real.new_game()
    assert "Шпион" in game.letters("Юля")[0].text
    game.all_vote("Паша", but=["Катя"])
    game.reply("Катя", "Форум не открывается. Голосую против Паши")
    game.close_phase()
    game.reply("Юля", "Слежу за Леной или Димой")
    game.reply("Юля", "за Леной")
    game.reply("Катя", "Стреляю в Диму")
    game.reply("Лена", "Я стреляю в Инну")
    game.finish_round()
    assert game.alive == ("Юля", "Олег", "Катя", "Лена")
    assert "Мститель" in game.last_letter("Юля")

    game.all_vote("Лена")
    game.close_phase()
    game.reply("Юля", "Олег")
    game.finish_round()
    assert game.see(lambda tx: tx.state.winner) == "town"
    assert all("Кто кем был" in game.last_letter(name) for name in TABLE)
    assert real.alarms() == {}


def test_a_letter_opened_in_webmail_and_moved_out_of_spam_is_handled_once(real):
    game = real.new_game()
    game.close_phase()
    opening = game.letters("Юля")[-1]
    raw = f"From: {address_of('Юля')}\r\nIn-Reply-To: {opening.message_id}\r\n\r\nШпионю за Димой\r\n"
    real.dovecot.deliver(raw.encode(), real.clock(), folder=SPAM)
    real.dovecot.mark_read(SPAM)
    real.work()
    real.dovecot.move()
    real.work()
    assert game.standing == [["Юля", "spy", "Дима"]]
    assert sum("Принято" in letter.text for letter in game.letters("Юля")) == 1


def test_a_day_and_a_morning_on_a_real_forum(club):
    with running_machina(page_size=3) as board:
        accounts = {name: board.add_user(name) for name in ("Ведущая", *TABLE)}
        board.set_clock(club.clock())
        topic = board.start_topic("Ведущая", "Набор закрыт", private=True)
        game = club.new_game(start=False)
        address = ThreadAddress(topic.url, login="Ведущая", password="password")
        game.do(attach_thread, club.world.vault, Purpose.TALK, address)
        for name in TABLE:
            game.do(lambda tx, name=name: link_account(tx, tx.seat(name), accounts[name], name))
        game.do(start_game)

        def at(moment):
            board.set_clock(club.moment(moment))
            club.at(moment)

        at("12:00")
        votes = {name: board.post(topic, name, "Голосую за **Пашу**") for name in TABLE if name != "Паша"}
        board.post(topic, "Паша", "> Голосую за **Пашу**\n\nЗа что? Голосую за Диму")
        at("12:05")
        board.edit(votes["Юля"], "Голосую за **Лену**", silently=True)
        at("21:01")
        assert list(game.held.values()) == ["edited"]
        game.on_message(*game.held, review.accept, [Order("vote", ("Лена",))])
        assert {order[0]: order[2] for order in game.standing} == dict.fromkeys(TABLE, "Паша") | {
            "Паша": "Дима",
            "Юля": "Лена",
        }

        at("23:01")
        game.confirm()
        at("23:30")
        at("23:35")
        ours = [post["text"] for post in board.posts(topic) if post["author"] == "Ведущая"]
        assert sum("итоги" in text for text in ours) == 1
        assert "Паша" in ours[-1]
        assert (game.phase, game.held, club.alarms()) == (("day", 2, "open"), {}, {})
