"""From an open sign-up to a dealt table and its reserve, through the pages."""

import re
from datetime import timedelta

import pytest
from sqlalchemy import delete, select

from service.play.master.intervene import end_game
from service.play.setup.accounts import connect_account
from service.play.setup.own_rulebooks import add_rulebook
from service.rulebooks.ready import ready_rulebook
from service.store.models import Account, Channel, Contact, Signup
from service.worker.jobs import poll_everything_soon
from tests.service.forums.loopback import serving
from tests.service.forums.pretend import PretendBoard
from tests.service.forums.skins import PROSILVER
from tests.service.web.setup.forms import press, refusals, values
from tests.support.browser import visitor, words
from tests.support.club import ACCOUNT, TABLE, ClubGame, address_of
from tests.support.telegram import Telegram

SIGNUP = "/signups/1"


@pytest.fixture
def form(club, master):
    """The address of an open sign-up's public form."""
    press(master, "/games/new", "Создать игру", {"title": "Мафия 127", "rules": "century"})
    with club.world.db.read() as session:
        return f"/join/{session.get_one(Signup, 1).slug}"


@pytest.fixture
def join(app, form):
    def join(name, email=None):
        client = visitor(app)
        press(client, form, "Записаться", {"name": name} | ({"email": email} if email else {}))
        return client

    return join


@pytest.fixture
def table(master, join):
    """Each accepted player's browser. Nobody has confirmed his address."""
    clients = {name: join(name, address_of(name)) for name in TABLE}
    press(master, SIGNUP, "Принять всех")
    return clients


def link_mailed_to(club, address):
    club.work()
    return re.search(r"/e/[\w-]+", club.letters_to(address)[0].text)[0]


def deal_and_start(club, master, **deal):
    press(master, press(master, SIGNUP, "Раздать роли", deal), "Начать игру")
    club.work()
    return ClubGame(club, 1)


def test_a_card_is_mailed_only_once_the_address_is_confirmed(club, master, table):
    press(table["Юля"], link_mailed_to(club, address_of("Юля")), "Да, это я")
    late = link_mailed_to(club, address_of("Олег"))
    table["Олег"].get(late)  # As a mail scanner would.
    game = deal_and_start(club, master)

    assert game.see(lambda tx: [seat.name for seat in tx.game.seats if seat.email]) == ["Юля"]
    assert (len(game.letters("Юля")), len(game.letters("Олег"))) == (3, 1)

    link = game.see(lambda tx: tx.seat("Олег").link)
    press(table["Олег"], late, "Да, это я")
    club.work()
    assert link in game.last_letter("Олег")


def test_whoever_typed_anothers_address_loses_the_entry_when_its_owner_confirms(
    club, app, master, form, table
):
    owner = visitor(app)
    press(owner, link_mailed_to(club, address_of("Юля")), "Да, это я")
    link = deal_and_start(club, master).see(lambda tx: tx.seat("Юля").link)

    assert (link in owner.get(form).text, link in table["Юля"].get(form).text) == (True, False)


def test_with_no_mailbox_a_player_finds_his_card_on_his_entry_but_not_before_it_is_sent(
    club, master, form, join
):
    with club.world.db.write() as session:
        session.execute(delete(Account))
    clients = {name: join(name) for name in TABLE}
    press(master, SIGNUP, "Принять всех")
    deal = press(master, SIGNUP, "Раздать роли")
    assert "/l/" not in clients["Юля"].get(form).text

    press(master, deal, "Выдать карточки")
    shown = re.findall(r"/l/([\w-]+)", clients["Юля"].get(form).text)
    assert shown == [ClubGame(club, 1).see(lambda tx: tx.seat("Юля").link)]


def test_nobody_but_the_master_learns_who_has_applied(stranger, anna, master, form, join):
    join("Юля", "yulia@example.com")
    pretender = join("Лена", "yulia@example.com")

    assert "Юля" not in stranger.get(form).text + pretender.get(form).text
    assert "Лена, заявка у ведущего" in words(pretender.get(form))
    assert anna.get(SIGNUP).status_code == 404
    page = press(master, SIGNUP, "Принять всех, кроме повторов")
    assert "Новые заявки: 1 Лена повтор имени или адреса" in words(page)
    press(master, page, "Принять")
    assert "в двух принятых заявках" in refusals(press(master, SIGNUP, "Раздать роли"))


def test_accepting_everybody_takes_only_those_whom_his_page_showed(master, join):
    join("Юля")
    page = master.get(SIGNUP)
    join("Спамер")

    assert "Новые заявки: 1" in words(press(master, page, "Принять всех"))


def test_clones_are_drawn_by_lot_and_seated_in_an_order_that_tells_nothing(club, master, form, table):
    clones = [f"Клон {letter}" for letter in "АБВГДЕЖЗИК"]
    assert "Имён для клонов — 2" in refusals(press(master, SIGNUP, "Раздать роли", {"clones": "Раз, Два"}))
    game = deal_and_start(club, master, clones="\n".join(clones))

    behind = game.see(lambda tx: {seat.name: seat.note for seat in tx.game.seats})
    assert list(behind) == [clone for clone in clones if clone in behind]
    assert sorted(behind.values()) == sorted(TABLE)
    assert (
        game.see(lambda tx: next(s.link for s in tx.game.seats if s.note == "Юля"))
        in table["Юля"].get(form).text
    )
    assert not any(name in "".join(game.posts) for name in TABLE)


def test_a_substitute_comes_from_the_reserve_and_the_old_player_is_shut_out(club, master, form, join, table):
    spare = join("Вера", "vera@example.com")
    press(master, SIGNUP, "В запас")
    game = deal_and_start(club, master)
    seat = game.see(lambda tx: tx.seat("Юля").id)

    press(master, f"/games/1/players/{seat}", "Заменить")
    club.work()

    assert game.see(lambda tx: tx.seat("Юля").link) in spare.get(form).text
    assert "место передано" in words(table["Юля"].get(form))
    assert len(club.letters_to("vera@example.com")) == 1  # Her address is not confirmed.
    assert "В запасе никого нет" in words(master.get("/games/1/players"))


def test_revising_the_draft_keeps_the_way_from_an_entry_to_its_card(club, master, form, table):
    press(master, SIGNUP, "Раздать роли")
    press(
        master, press(master, "/games/1/edit", "Сохранить и раздать заново", {"night": "3 ч"}), "Начать игру"
    )

    assert ClubGame(club, 1).see(lambda tx: tx.seat("Юля").link) in table["Юля"].get(form).text


def test_a_cancelled_deal_returns_to_the_sign_up(master, table):
    page = press(master, press(master, SIGNUP, "Раздать роли"), "Отменить раздачу")

    assert "Играют: 7" in words(page)
    assert press(master, page, "Раздать роли").request.path.endswith("/deal")


def test_an_entry_is_withdrawn_and_a_closed_sign_up_takes_none(stranger, master, form, join):
    press(join("Юля"), form, "Отозвать заявку")
    page = stranger.get(form)
    assert "заявка отозвана" in words(press(master, SIGNUP, "Закрыть запись"))
    assert "уже закрыта" in refusals(press(stranger, page, "Записаться", {"name": "Олег"}))


def test_the_form_is_no_way_to_flood_the_master_or_a_strangers_mailbox(club, app, master, form, join):
    for number in range(15):
        join(f"Бот {number}", "victim@example.com")
    refused = press(visitor(app), form, "Записаться", {"name": "Юля"})
    club.work()

    assert (refused.status_code, values(refused, "Записаться")["name"]) == (429, ["Юля"])
    assert ["Бот" in letter.text for letter in club.letters_to("victim@example.com")] == [False] * 3
    club.at(club.clock() + timedelta(minutes=16))
    assert "заявка у ведущего" in words(join("Юля").get(form))


def test_a_host_cannot_be_seated_through_a_sign_up(master, table):
    press(master, SIGNUP, "Записать", {"name": "Я сам", "email": ACCOUNT.address})

    assert "и у игрока, и у ведущего" in refusals(press(master, SIGNUP, "Раздать роли"))


def test_people_who_wrote_in_the_thread_become_entries(master, form):
    board = PretendBoard(PROSILVER, 7)
    board.add(1, "Набор открыт, пишите «Пишусь»", author="Ведущий", user=2)
    board.add(1, '<span style="color:red">Пишусь</span>', author="Юля", user=7)
    with serving(board) as server:
        page = press(
            master, SIGNUP, "Прочитать тему", {"url": server.url + PROSILVER.thread, "since": "2001-01-01"}
        )

    assert "Новые заявки: 1 Принять всех Юля из темы" in words(page)


@pytest.fixture
def telegram(club):
    with Telegram(club.clock) as telegram:
        connect_account(club.world, club.master_id, Channel.TELEGRAM, telegram.credentials)
        yield telegram


def test_telegrams_link_on_an_entry_brings_the_card_whether_followed_before_or_after_the_deal(
    club, telegram, master, form, table
):
    def follow(user, secret):
        telegram.write(user, f"/start {secret}")
        poll_everything_soon(club.world)
        club.work()

    early, late = (re.search(r"start=([\w-]+)", table[name].get(form).text)[1] for name in ("Юля", "Олег"))
    follow(11, early)
    deal = press(master, SIGNUP, "Раздать роли")
    assert "В Telegram: 1" in words(deal)
    press(master, deal, "Начать игру")
    follow(12, late)

    for user, name in ((11, "Юля"), (12, "Олег")):
        assert ClubGame(club, 1).see(lambda tx, name=name: tx.seat(name).link) in str(telegram.chats[user])

    seat = ClubGame(club, 1).see(lambda tx: tx.seat("Юля").id)
    told = len(telegram.chats[11])
    press(master, f"/games/1/players/{seat}", "Заменить")
    club.work()
    assert len(telegram.chats[11]) == told


def test_a_sign_up_is_deleted_with_its_entries_contacts(club, telegram, master, join):
    join("Юля")
    press(master, SIGNUP, "Удалить")

    with club.world.db.read() as session:
        assert session.scalars(select(Contact)).all() == []


def test_a_table_that_the_rules_cannot_seat_is_refused_in_plain_words(master, join):
    for name in ("Юля", "Олег", "Инна"):
        join(name)
    press(master, SIGNUP, "Принять всех")
    press(master, SIGNUP + "/edit", "Сохранить", {"rules": "city"})

    cause = refusals(press(master, SIGNUP, "Раздать роли"))
    assert "3" in cause and not re.search("[a-z]", cause)


def test_the_form_closes_with_the_game(club, stranger, master, form, table):
    deal_and_start(club, master).do(end_game)

    assert "Запись закрыта" in words(stranger.get(form))


def test_a_rulebook_edited_during_the_sign_up_is_offered_and_taken(club, master):
    with club.world.db.write() as session:
        add_rulebook(session, club.master_id, ready_rulebook("city"), club.clock())
    page = press(master, "/games/new?rules=own-1", "Создать игру", {"title": "Город"})
    assert "Взять новые" not in page.text

    master.send("/rulebooks/1/count", role="doctor", step="more")
    offer = re.search(r'href="([^"]+)">Взять новые', master.get(SIGNUP).text)[1]

    assert "Взять новые" not in press(master, offer, "Сохранить").text
    with club.world.db.read() as session:
        assert session.get_one(Signup, 1).rules_settings["rulebook"]["roles"]["doctor"]["count"] == 2
