"""The mailbox misbehaves. The clock is frozen, so a test moves it on to end each back-off."""

import socket
from dataclasses import replace
from datetime import timedelta
from functools import partial

import pytest

from engine.orders import EXCUSE
from service.mail.imap import ImapInbox
from service.mail.ports import Server
from service.play.master.timekeeping import pause
from service.play.setup.mailbox import connect_mailbox
from service.store.json_columns import load_acts
from tests.service.faults.live import sit_out, wait_until, working
from tests.support.club import MASTER_EMAIL, TABLE, address_of
from tests.support.smtp import DROP, NO_SUCH_USER, TRY_LATER

SPYING = ["Юля", "spy", "Дима"]


def receipts(game):
    return [letter for letter in game.letters("Юля") if letter.subject.startswith("Re:")]


def test_the_worker_hears_an_order_after_imap_dropped_its_connection(club, night):
    with working(club.world):
        night.reply("Юля", "Шпионю за Олегом", work=False)
        wait_until(lambda: len(receipts(night)) == 1)
        club.dovecot.drop_connections()
        club.at(club.clock() + timedelta(seconds=1), work=False)
        night.reply("Юля", "Шпионю за Димой", work=False)
        wait_until(lambda: len(receipts(night)) == 2)
    assert SPYING in night.standing
    assert club.alarms() == {}


def test_a_new_uidvalidity_neither_loses_nor_repeats_a_letter(club, night):
    night.reply("Юля", "Шпионю за Олегом")
    club.dovecot.change_uidvalidity()
    club.at("21:10", work=False)
    night.reply("Юля", "Шпионю за Димой")
    assert SPYING in night.standing
    assert len(receipts(night)) == 2


def test_a_mailbox_that_is_down_is_tried_less_and_less_often_and_the_master_is_told(club, game):
    club.dovecot.stop()
    pauses = []
    for _ in range(8):
        club.at(club.mailbox.poll_at)
        pauses.append(club.mailbox.poll_at - club.clock())
    assert (pauses, pauses[-1]) == (sorted(pauses), timedelta(minutes=10))
    assert any("Не удаётся прочитать почту" in letter.text for letter in club.letters_to(MASTER_EMAIL))

    club.dovecot.start()
    club.at(club.mailbox.poll_at)
    assert "imap" not in club.alarms()


def test_a_letter_that_the_server_cannot_read_holds_up_no_other(club, night):
    club.deliver("stranger@example.com", "Unreadable", work=False)
    club.dovecot.make_unreadable(b"Unreadable")
    night.reply("Юля", "Шпионю за Димой")
    assert (SPYING in night.standing, list(club.alarms())) == (True, ["withheld"])


def test_a_hanging_imap_server_holds_up_neither_the_board_nor_outgoing_letters(club, game):
    with socket.create_server(("127.0.0.1", 0)) as mute:
        mute.settimeout(120)
        hanging = replace(club.smtp.account(), imap=Server("127.0.0.1", mute.getsockname()[1]))
        connect_mailbox(club.world, club.master_id, hanging)
        club.world.connections.open_inbox = partial(ImapInbox, timeout=600)
        with working(club.world), mute.accept()[0]:
            game.post("Юля", "Голосую против Паши", work=False)
            wait_until(lambda: game.standing == [["Юля", "vote", "Паша"]])
            letters = len(club.mail.sent)
            with club.world.change(game.id) as tx:
                pause(tx)
            club.smtp.wait_for(letters + len(TABLE))
            assert club.mailbox.failures == 0  # It was hanging all the while.


def test_a_hanging_imap_server_is_given_up_on_and_the_master_is_told(club):
    with socket.create_server(("127.0.0.1", 0)) as mute:
        hanging = replace(club.smtp.account(), imap=Server("127.0.0.1", mute.getsockname()[1]))
        connect_mailbox(club.world, club.master_id, hanging)
        club.world.connections.open_inbox = partial(ImapInbox, timeout=0.05)
        sit_out(club, 3)
    assert "imap" in club.alarms()
    assert len(club.letters_to(MASTER_EMAIL)) == 1
    club.connect()
    club.world.connections.open_inbox = ImapInbox
    club.work()
    assert club.alarms() == {}


@pytest.mark.parametrize(
    ("fault", "at"), [(TRY_LATER, "DATA"), ("421 4.3.2 Shutting down", "DATA"), (DROP, "RCPT")]
)
def test_a_passing_smtp_fault_delays_a_receipt_and_it_comes_once(club, night, fault, at):
    club.smtp.answer(fault, at=at, times=3)
    night.reply("Юля", "Шпионю за Димой")
    assert receipts(night) == []
    sit_out(club, 4)
    assert len(receipts(night)) == 1
    assert club.alarms() == {}


def test_a_letter_whose_end_is_never_confirmed_is_not_sent_without_end(club, night):
    logins = club.smtp.logins
    club.smtp.answer(DROP, times=2)
    night.reply("Юля", "Шпионю за Димой")
    sit_out(club, 10)
    assert (receipts(night), club.smtp.logins <= logins + 3) == ([], True)
    assert "не подтвердил" in club.alarms()["unreachable-1"]


@pytest.mark.parametrize(
    "verdict",
    ["554 5.7.1 Message rejected under suspicion of SPAM; https://ya.cc/1", "550 spam message rejected"],
)
def test_one_letter_taken_for_spam_does_not_pause_the_mailbox(club, night, verdict):
    club.smtp.answer(verdict, times=2)
    night.reply("Юля", "Шпионю за Олегом")
    sit_out(club, 2)
    assert "сочла это письмо спамом" in club.alarms()["unreachable-1"]
    night.reply("Юля", "Шпионю за Димой")
    assert len(receipts(night)) == 1


def test_a_refused_address_stops_no_other_letter_and_its_owner_is_not_punished(club, game):
    game.all_vote("Паша")
    club.smtp.answer(NO_SUCH_USER, at="RCPT")  # The Spy's is the first letter of the night.
    letters = len(club.mail.sent)
    game.close_phase()
    told = {letter.to for letter in club.mail.sent[letters:]}
    assert told == {MASTER_EMAIL, *map(address_of, TABLE)} - {address_of("Юля")}
    assert "Юля" in " ".join(club.alarms().values())
    assert {(act.kind, act.seat) for act in game.see(lambda tx: load_acts(tx.phase.acts))} == {
        (EXCUSE, "Юля")
    }


def test_at_the_providers_daily_limit_the_night_does_not_run_until_its_letters_are_out(club, game):
    game.all_vote("Паша")
    club.smtp.daily_limit = len(club.smtp.letters) + 2
    game.close_phase()
    assert "smtp" in club.alarms()
    logins = club.smtp.logins
    club.at("21:55")
    assert club.smtp.logins == logins  # Trying again so soon would only lengthen the block.
    club.at("23:10")
    assert game.phase == ("night", 1, "open")

    club.smtp.daily_limit = None
    club.at(club.mailbox.send_at)
    assert game.deadline >= club.clock() + timedelta(hours=1)
    assert all(game.see(lambda tx: tx.when(tx.phase.deadline)) in game.last_letter(name) for name in TABLE)
    assert club.alarms() == {}
