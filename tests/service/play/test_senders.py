from dataclasses import replace

import pytest

from parsers.document import MAX_LETTER_BYTES
from service.mail.ports import Server
from service.play.intake import account_message
from service.play.master import players
from service.play.setup.mailbox import connect_mailbox
from service.private_channel import Arrival
from tests.support.club import ACCOUNT, address_of

JULIA = address_of("Юля")
SPYING = ["Юля", "spy", "Дима"]
AWAY = "Добрый день! С 10 по 21 марта я в отпуске, почту проверяю редко."


def test_a_stranger_gets_no_answer(club, night):
    sent = len(club.mail.sent)
    club.deliver("stranger@example.net", "Шпионю за Димой")
    assert (len(club.mail.sent), night.held) == (sent, {})


def test_a_fresh_letter_counts_once_the_player_says_yes(club, night):
    club.deliver(JULIA, "Шпионю за Димой")
    assert SPYING not in night.standing
    night.reply("Юля", "да")
    assert SPYING in night.standing


def test_a_yes_to_another_letter_vouches_for_nothing(club, night):
    opening = night.letters("Юля")[-1]
    club.deliver(JULIA, "Шпионю за Димой")
    night.reply("Юля", "да", to=opening)
    club.deliver(JULIA, "да")
    assert SPYING not in night.standing


def test_a_player_can_disown_a_forged_letter(club, night):
    club.deliver(JULIA, "Шпионю за Димой")
    night.reply("Юля", "нет")
    assert night.held == {}
    assert "писал кто-то другой" in club.alarms()["forged-1"]


def test_a_code_from_another_address_is_asked_about_at_the_registered_one(club, night):
    club.deliver("other@example.net", "Шпионю за Димой", reply_to=night.letters("Юля")[-1])
    assert list(night.held.values()) == ["unverified"]
    assert club.letters_to("other@example.net") == []
    assert "ответьте «да»" in night.last_letter("Юля")


def test_ones_own_code_does_not_prove_anothers_address(club, night):
    club.deliver(JULIA, "Шпионю за Димой", reply_to=night.letters("Дима")[-1])
    assert list(night.held.values()) == ["unverified"]


def test_a_verdict_in_a_header_proves_no_sender(club, night):
    connect_mailbox(club.world, club.master_id, replace(ACCOUNT, imap=Server("imap.gmail.com", 993)))
    verdict = {"Authentication-Results": "mx.google.com; dmarc=pass (p=NONE) header.from=example.com"}
    club.deliver(JULIA, "Шпионю за Димой", headers=verdict)
    assert SPYING not in night.standing


@pytest.mark.parametrize("headers", [{"Auto-Submitted": "auto-replied"}, {}])
def test_an_out_of_office_reply_leaves_the_order_and_starts_no_loop(club, night, headers):
    night.reply("Юля", "Шпионю за Димой")
    sent = len(night.letters("Юля"))
    night.reply("Юля", AWAY, headers=headers)
    assert SPYING in night.standing
    assert len(night.letters("Юля")) == sent


def test_a_responder_that_looks_human_runs_dry(night):
    answered = 0
    while answered < len(night.letters("Юля")):
        answered = len(night.letters("Юля"))
        night.reply("Юля", f"Заявка {answered}")
        assert answered < 20


def test_an_auto_reply_does_not_vouch_for_a_forged_letter_and_he_is_still_reminded(club, night):
    club.deliver(JULIA, "Шпионю за Димой")
    night.reply("Юля", "Да, я в отпуске.", headers={"Auto-Submitted": "auto-replied"})
    club.at("22:30")
    assert list(night.held.values()) == ["unverified"]
    assert "Срок близко" in night.last_letter("Юля")


def test_the_same_letter_seen_twice_is_handled_once(club, night):
    night.reply("Юля", "Шпионю за Димой")
    sent = len(club.mail.sent)
    club.mail.arrivals.append(club.mail.arrivals[-1])
    club.work()
    assert len(club.mail.sent) == sent


def test_a_plus_address_of_his_own_is_asked_about_at_the_registered_one(club, night):
    club.deliver(JULIA.replace("@", "+mafia@"), "Шпионю за Димой")
    assert list(night.held.values()) == ["unverified"]
    night.reply("Юля", "да")
    assert SPYING in night.standing


def test_an_order_in_a_letter_that_sounds_like_an_auto_reply_is_not_dropped(night):
    night.reply("Юля", "Я в командировке, по срочным вопросам пишите в телеграм, слежу за Димой")
    assert SPYING in night.standing or list(night.held.values()) == ["unsure"]


@pytest.mark.parametrize("reply", ["даже не знаю", "7", "Олег", "Шпионю за Олегом"])
def test_a_reply_that_names_no_game_gets_the_same_question_and_is_no_order_in_either(club, game, reply):
    second = club.new_game(title="Зимняя игра")
    game.close_phase()
    club.deliver(JULIA, "Шпионю за Димой")
    club.at("21:10")
    club.deliver(JULIA, reply, reply_to=club.letters_to(JULIA)[-1])
    question = club.letters_to(JULIA)[-1]
    assert "2. Зимняя игра" in question.text
    assert game.standing == second.standing == []
    for _ in range(2):
        club.deliver(JULIA, "2", reply_to=question)
    assert (game.standing, game.held, second.held) == ([], {}, {})
    assert second.standing == [["Юля", "spy", "Олег" if "Шпионю" in reply else "Дима"]]


def test_neither_a_forged_letter_nor_one_for_an_unnamed_game_shows_in_the_count(club, game):
    club.deliver(address_of("Олег"), "Голосую за Пашу")
    second = club.new_game(title="Зимняя игра")
    club.deliver(JULIA, "Голосую за Пашу")
    game.close_phase()
    assert "уточняется" not in game.posts[-1] + second.posts[-1]


@pytest.mark.parametrize("answer", ["2", "Зимняя игра", "Во второй", "В зимней"])
def test_someone_in_two_games_is_asked_which_and_his_first_stamp_counts(club, game, answer):
    second = club.new_game(title="Зимняя игра")
    game.close_phase()
    club.deliver(JULIA, "Шпионю за Димой")
    question = club.letters_to(JULIA)[-1]
    assert "2. Зимняя игра" in question.text
    assert list(game.held.values()) == list(second.held.values()) == ["which_game"]

    club.at("22:00")
    club.deliver(JULIA, answer, reply_to=question)
    assert (game.standing, game.held) == ([], {})
    assert (second.standing, second.held) == ([SPYING], {})
    second.reply("Юля", "Шпионю за Олегом", stamp=club.clock().replace(hour=21, minute=30))
    assert second.standing == [["Юля", "spy", "Олег"]]


def test_a_reply_finds_its_own_game_among_several(club, game):
    second = club.new_game(title="Зимняя игра")
    game.close_phase()
    second.reply("Юля", "Шпионю за Димой")
    assert (game.standing, second.standing) == ([], [SPYING])


def test_a_replaced_players_address_and_code_are_dead_and_his_vote_stays(club, game):
    game.post("Юля", "Голосую за Пашу")
    old_letter, old_count = game.letters("Юля")[-1], len(club.letters_to(JULIA))
    old_link = game.see(lambda tx: tx.seat("Юля").link)
    game.do(lambda tx: players.replace_player(tx, tx.seat("Юля"), "New@Example.com"))

    club.deliver(JULIA, "Голосую за Олега", reply_to=old_letter)
    game.close_phase()
    assert game.standing == [["Юля", "vote", "Паша"]]
    assert len(club.letters_to(JULIA)) == old_count
    card = club.letters_to("new@example.com")[0]
    assert "Шпион" in card.text
    assert old_link not in card.text
    club.deliver("new@example.com", "Шпионю за Димой", reply_to=card)
    assert SPYING in game.standing


def test_a_bounce_tells_the_master_who_is_unreachable_until_he_writes(club, night):
    headers = {"X-Failed-Recipients": JULIA, "Auto-Submitted": "auto-replied", "Return-Path": "<>"}
    club.deliver("mailer-daemon@example.com", "Шпионю за Димой", subject="Mail failure", headers=headers)
    assert "Юля" in club.alarms()["unreachable-1"]
    assert SPYING not in night.standing
    night.reply("Юля", "Шпионю за Димой")
    assert club.alarms() == {}


@pytest.mark.parametrize("body", [b"\x00\xff\xfe\x81" * 50, b"a" * MAX_LETTER_BYTES], ids=["binary", "huge"])
def test_an_undecodable_or_huge_letter_is_kept_for_the_master_and_holds_up_nothing(club, night, body):
    head = f"From: {JULIA}\r\nIn-Reply-To: {night.letters('Юля')[-1].message_id}\r\n\r\n"
    club.mail.arrivals.append(Arrival(head.encode() + body, club.clock()))
    night.reply("Катя", "Стреляю в Диму")
    assert list(night.held.values()) == ["unsure"]
    assert ["Катя", "shoot", "Дима"] in night.standing


def test_a_letter_that_crashes_the_reader_goes_to_the_master_and_stays_out_of_the_log(
    night, monkeypatch, caplog
):
    def crash(tx, message, document, *_):
        raise ValueError(document.text)

    with monkeypatch.context() as patch:
        patch.setattr(account_message, "read_private", crash)
        night.reply("Юля", "Шпионю за Димой")
    night.reply("Катя", "Стреляю в Диму")
    assert list(night.held.values()) == ["unreadable"]
    assert ["Катя", "shoot", "Дима"] in night.standing
    assert "ValueError" in caplog.text
    assert "Шпионю" not in caplog.text


def test_a_replaced_players_reply_does_not_fall_into_his_other_game(club, game):
    other, old_letter = club.new_game(title="Зимняя игра"), game.letters("Юля")[-1]
    game.do(lambda tx: players.replace_player(tx, tx.seat("Юля"), "new@example.com"))
    club.deliver(JULIA, "Голосую против Паши", reply_to=old_letter)
    assert (other.held, other.standing) == ({}, [])


def test_thanks_from_a_player_of_two_games_do_not_stop_a_confirmed_morning(club, night):
    club.new_game(title="Зимняя игра")
    night.close_phase()
    night.confirm()
    club.deliver(JULIA, "Спасибо за игру!")
    club.at("23:30")
    assert night.phase == ("day", 2, "open")
