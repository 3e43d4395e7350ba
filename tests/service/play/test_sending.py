from dataclasses import replace
from datetime import timedelta

import pytest

from service.mail.ports import MailError, MailFault
from service.play.outgoing import outbox
from service.play.setup.accounts import disconnect_account
from service.play.setup.mailbox import connect_mailbox
from service.play.setup.start import send_cards
from tests.support.club import ACCOUNT, MASTER_EMAIL, TABLE, Club, address_of


class WorkerDied(BaseException):
    pass


def test_a_worker_killed_halfway_through_the_morning_sends_only_the_rest(club, night):
    night.close_phase()
    night.confirm()
    before = len(club.mail.sent)
    club.mail.send_error = lambda letter: WorkerDied() if len(club.mail.sent) == before + 3 else None
    with pytest.raises(WorkerDied):
        club.at("23:30")
    club.mail.send_error = lambda letter: None
    club.work()
    assert sorted(letter.to for letter in club.mail.sent[before:]) == sorted(map(address_of, TABLE))
    assert sum("Ночь 1: итоги" in post for post in night.posts) == 1


def test_a_deferred_letter_keeps_its_message_id_and_holds_up_no_other(club, game):
    tried = []

    def defer(letter):
        if letter.to == address_of("Юля") and len(tried) < 2:
            tried.append(letter.message_id)
            return MailError(MailFault.LETTER_DEFERRED, "smtp")
        return None

    club.mail.send_error = defer
    game.close_phase()
    assert "ночь 1" in game.last_letter("Лена")
    club.at("21:02")
    club.at("21:03")
    assert tried == [game.letters("Юля")[-1].message_id] * 2


def test_near_the_daily_limit_results_go_and_receipts_and_reminders_wait(club, night):
    connect_mailbox(club.world, club.master_id, ACCOUNT, daily_limit=len(club.mail.sent) + len(TABLE) + 3)
    for _ in range(8):
        night.reply("Катя", "Сегодня не стреляю")
    club.at("22:30")
    assert not any("Срок близко" in letter.text for letter in club.mail.sent)
    assert "предел" in club.alarms()["limit"]
    assert sum("Принято" in letter.text for letter in club.mail.sent) < 8


def test_a_flooding_player_gets_few_receipts_and_the_last_says_what_stands(club, night):
    opening, sent = night.letters("Юля")[-1], len(club.mail.sent)
    for number in range(40):
        night.reply("Юля", f"Шпионю за Олегом.\n\nПисьмо №{number + 100}", to=opening, work=False)
    club.at("21:05")
    night.reply("Юля", "Шпионю за Димой", to=opening)
    club.at("22:10")
    assert len(club.mail.sent) - sent < 16
    assert "Дима" in night.last_letter("Юля")


def test_chatter_all_day_sends_the_master_few_letters_and_the_night_still_opens(club, game):
    connect_mailbox(club.world, club.master_id, ACCOUNT, daily_limit=40)
    openings = {name: game.letters(name)[-1] for name in TABLE}
    for name in [*TABLE] * 7:
        club.at(club.clock() + timedelta(minutes=15), work=False)
        game.reply(name, "Как дела?", to=openings[name])
    game.close_phase()
    assert len(club.letters_to(MASTER_EMAIL)) <= 4
    assert all(any("ночь 1" in letter.text for letter in game.letters(name)) for name in TABLE)


def test_an_alarm_that_keeps_coming_back_is_gathered(club, game):
    bounce = {"X-Failed-Recipients": address_of("Юля"), "Return-Path": "<>"}
    for _ in range(20):
        club.at(club.clock() + timedelta(minutes=1), work=False)
        club.deliver("mailer-daemon@example.com", "", subject="Mail failure", headers=bounce)
        game.reply("Юля", "Голосую за Пашу")
    assert len(club.letters_to(MASTER_EMAIL)) == 10


def test_one_letter_taken_for_spam_fails_alone(club, game):
    spam = MailError(MailFault.LETTER_SPAM, "smtp", retry_after=timedelta(hours=25))
    club.mail.send_error = lambda letter: spam if letter.to == address_of("Юля") else None
    game.close_phase()
    club.at("21:05")
    assert "ночь 1" in game.last_letter("Лена")
    assert list(club.alarms()) == ["unreachable-1"]
    assert "спам" in club.alarms()["unreachable-1"]


def test_a_mailbox_that_takes_every_letter_for_spam_rests_once(club, game):
    tried = []
    spam = MailError(MailFault.LETTER_SPAM, "smtp", retry_after=timedelta(hours=25))
    club.mail.send_error = lambda letter: tried.append(letter) or spam
    game.close_phase()
    club.at("20:00")
    assert (len(tried), "smtp" in club.alarms()) == (3, True)
    for when in ("22:05", "22:10", "22:15"):
        club.at(when)
    assert {f"unreachable-{number}" for number in range(1, 8)} <= set(club.alarms())


def test_a_letter_that_may_have_gone_is_sent_twice_at_most(club, game):
    tried = []

    def hang(letter):
        if letter.to == address_of("Юля") and "ночь 1" in letter.text:
            return tried.append(letter.message_id) or MailError(MailFault.LETTER_UNCONFIRMED, "smtp")
        return None

    club.mail.send_error = hang
    game.close_phase()
    for when in ("21:05", "21:20", "22:00"):
        club.at(when)
    assert tried == tried[:1] * 2
    assert "неизвестно, дошло ли" in club.alarms()["unreachable-1"]


def test_cards_issued_before_the_mailbox_was_connected_are_mailed_then(tmp_path):
    club = Club(tmp_path, mailbox=False)
    game = club.new_game(start=False)
    game.do(send_cards)
    for _ in range(2):
        connect_mailbox(club.world, club.master_id, ACCOUNT)
        club.work()
    assert [letter.to for letter in club.mail.sent] == [address_of(name) for name in TABLE]
    assert "Шпион" in game.last_letter("Юля")
    club.world.close()


def test_a_change_of_mailbox_is_announced_and_brings_new_cards_to_reply_to(club, game):
    sent = len(game.letters("Юля"))
    connect_mailbox(club.world, club.master_id, replace(ACCOUNT, address="new@example.org"))
    club.work()
    notice, card, opening = game.letters("Юля")[sent:]
    assert all("сменил почтовый ящик" in text for text in (notice.text, game.posts[-1]))
    assert ("Шпион" in card.text, "день 1" in opening.text) == (True, True)


def test_a_disconnected_mailbox_holds_nothing_up_and_costs_nobody_an_own_goal(club, game):
    club.mail.fetch_error = MailError(MailFault.PASSWORD, "imap")
    club.at("09:00")
    disconnect_account(club.world, 1)
    sent = len(club.mail.sent)
    game.close_phase()
    assert (game.phase, club.alarms(), len(club.mail.sent)) == (("night", 1, "open"), {}, sent)
    assert "отключил почту" in game.posts[-2]
    assert "втогол:" not in game.posts[-1]


def test_a_game_that_cannot_be_loaded_stops_no_other(club, game):
    other = club.new_game(title="Зимняя игра")
    game.reply("Олег", "Голосую за Пашу", work=False)
    game.post("Олег", "Голосую за Пашу", work=False)
    with club.world.change(game.id) as tx:
        outbox.announce(tx, "resumed")
        tx.game.ruleset, tx.game.rules_settings = "lost", {}
    club.deliver(address_of("Инна"), "Голосую за Пашу", work=False)
    club.mail.fetch_error = MailError(MailFault.UNREACHABLE, "imap")
    club.at("09:00")
    club.mail.fetch_error = None
    club.at("09:10")
    other.reply("Юля", "Голосую за Пашу")
    other.close_phase()
    assert (other.phase, other.standing) == (("night", 1, "open"), [["Юля", "vote", "Паша"]])
    assert "ночь 1" in other.last_letter("Лена")
    assert any("[Осенняя игра]" in letter.subject for letter in club.letters_to(MASTER_EMAIL))
