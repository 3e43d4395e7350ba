import sqlite3
from contextlib import closing

from engine.orders import Order
from engine.state import Card
from parsers.reader import Reader
from service.mail.ports import MailError, MailFault
from service.play.master import review
from service.play.orders.receipts import what_stands
from tests.support.club import TABLE, address_of


def night_orders(game):
    return [order for order in game.standing if order[1] != "vote"]


def test_an_order_gets_a_threaded_receipt_with_what_stands_and_the_deadline(club, night):
    night.reply("Юля", "Сегодня слежу за Димой")
    receipt = night.letters("Юля")[-1]
    assert night_orders(night) == [["Юля", "spy", "Дима"]]
    assert all(part in receipt.text for part in ("Принято", "Сейчас в силе", "Дима", "23:00 МСК"))
    assert receipt.references[0].encode() in club.mail.arrivals[-1].raw


def test_a_refused_order_says_why_and_changes_nothing(club):
    game = club.new_game({**TABLE, "Юля": Card("town", "guard")})
    game.close_phase()
    game.reply("Юля", "Охраняю Олега")
    game.reply("Юля", "Охраняю себя")
    assert night_orders(game) == [["Юля", "guard", "Олег"]]
    assert "Не принято" in game.last_letter("Юля")


def test_the_mafia_are_told_when_a_partner_changes_their_shot(club, night):
    sent = len(club.mail.sent)
    night.reply("Дима", "Стреляю в Катю")
    night.reply("Лена", "Я стреляю в Инну", to=night.letters("Лена")[-2])
    assert night_orders(night) == [["Лена", "mafia_shot", "Лена", "Инна"]]
    assert "Лена меняет ход вашей команды" in night.last_letter("Дима")
    assert {letter.to for letter in club.mail.sent[sent:]} == {address_of("Дима"), address_of("Лена")}


def test_a_short_answer_completes_the_order_at_the_first_letters_time(club, night):
    night.reply("Юля", "Шпионю за Олегом или Димой")
    question = night.letters("Юля")[-1]
    assert night_orders(night) == []
    club.at("22:00")
    night.reply("Юля", "за Димой", to=question)
    assert (night_orders(night), night.held) == ([["Юля", "spy", "Дима"]], {})


def test_an_answer_after_the_deadline_goes_to_the_master(club, night):
    night.reply("Юля", "Шпионю за Олегом или Димой")
    club.at("23:05")
    night.reply("Юля", "Дима")
    assert (night_orders(night), list(night.held.values())) == ([], ["late_answer"])


def test_a_late_answer_stays_with_the_master_after_a_hiccup_of_the_mailbox(club, night):
    night.reply("Юля", "Шпионю за Олегом или Димой")
    club.at("23:05")
    night.reply("Юля", "Дима")
    club.mail.fetch_error = MailError(MailFault.UNREACHABLE, "imap")
    club.at("23:06")
    club.mail.fetch_error = None
    club.at("23:07")
    assert (night_orders(night), list(night.held.values())) == ([], ["late_answer"])


def test_letters_and_posts_are_parsed_while_others_can_write(club, night, monkeypatch):
    read, was_free = Reader.read, []

    def watched(*given):
        with closing(sqlite3.connect(club.world.data_dir / "nochnik.db", timeout=0)) as other:
            try:
                other.execute("BEGIN IMMEDIATE")
                was_free.append(True)
            except sqlite3.OperationalError:
                was_free.append(False)
        return read(*given)

    monkeypatch.setattr(Reader, "read", watched)
    night.reply("Юля", "Этой ночью, пожалуй, шпионю за Инной")
    night.post("Юля", "Какой тихий вечер, однако")
    assert set(was_free) == {True}


def test_a_pass_two_nights_running_and_a_letter_under_review_bring_no_reminder_or_miss(club, game):
    for condemned in ("Олег", "Катя"):
        game.all_vote(condemned)
        game.close_phase()
        game.reply("Паша", "Сегодня не краду")
        game.reply("Юля", "Шпионю за Леной или Димой")
        club.at("22:45")
        assert not any("Срок близко" in letter.text for letter in club.mail.sent)
        game.close_phase()
        game.on_message(*game.held, review.accept, [Order("spy", ("Дима",))])
        game.finish_round()
    assert {"Паша", "Юля"} <= set(game.alive)


def test_only_a_mandatory_order_is_reminded_of(club, night):
    sent = len(club.mail.sent)
    club.at("22:30")
    assert [letter.to for letter in club.mail.sent[sent:]] == [address_of("Юля")]


def test_a_mamluks_last_shot_is_his_only_one(night):
    night.reply("Катя", "Стреляю в Инну")
    night.reply("Катя", "Нет, стреляю в Диму")
    night.finish_round()
    assert "Инна" in night.alive
    assert "Дима" not in night.alive
    night.close_phase()
    night.reply("Катя", "Стреляю в Лену")
    assert "Не принято" in night.last_letter("Катя")


def test_an_order_sent_at_noon_is_held_for_tonight_and_checked_again(club, game):
    club.at("12:00")
    game.reply("Юля", "Шпионю за Димой")
    assert "Принято заранее" in game.last_letter("Юля")
    assert game.standing == []
    game.close_phase()
    assert game.standing == [["Юля", "spy", "Дима"]]
    assert "проверен ещё раз" in game.last_letter("Юля")


def test_a_bare_name_at_noon_is_not_held_for_tonight(club, game):
    game.reply("Юля", "Дима")
    game.close_phase()
    assert (game.standing, list(game.held.values())) == ([], ["bare_name"])


def test_an_order_after_the_night_closed_is_late_until_the_master_accepts_it(club, night):
    club.at("23:10")
    night.reply("Юля", "Шпионю за Димой")
    assert night_orders(night) == []
    assert "Опоздание" in night.last_letter("Юля")
    night.on_message(*night.held, review.accept, [Order("spy", ("Дима",))])
    assert night_orders(night) == [["Юля", "spy", "Дима"]]


def test_a_reply_to_last_nights_letter_counts_only_if_it_names_its_action(night):
    old = night.letters("Юля")[-1]
    night.reply("Юля", "Олег")
    assert night_orders(night) == [["Юля", "spy", "Олег"]]
    night.finish_round()
    night.close_phase()
    night.reply("Юля", "Дима", to=old)
    assert night_orders(night) == []
    night.reply("Юля", "Шпионю за Леной", to=old)
    assert (night_orders(night), night.held) == ([["Юля", "spy", "Лена"]], {})


def test_confirming_an_earlier_letter_does_not_displace_a_later_one(club, night):
    night.reply("Юля", "Шпионю за Олегом или Димой")
    [first] = night.held
    club.at("22:00")
    night.reply("Юля", "Шпионю за Леной")
    night.on_message(first, review.accept, [Order("spy", ("Олег",))])
    assert night_orders(night) == [["Юля", "spy", "Лена"]]


def test_standing_follows_the_stamps_and_not_the_order_of_fetching(club, night):
    club.at("22:00")
    night.reply("Юля", "Шпионю за Леной")
    night.reply("Юля", "Шпионю за Олегом", stamp=club.clock().replace(hour=21, minute=30))
    assert night_orders(night) == [["Юля", "spy", "Лена"]]


def test_a_letter_with_no_order_is_answered_and_stays_open_until_the_master_answers(night):
    night.reply("Юля", "А до скольки сегодня ночь?")
    assert "передано ведущему" in night.last_letter("Юля")
    night.on_message(*night.held, review.answer, "До одиннадцати.")
    assert "До одиннадцати." in night.last_letter("Юля")
    assert night.held == {}


def test_none_of_our_letters_reads_as_an_order_when_it_comes_back_without_quote_marks(club, night):
    night.reply("Юля", "Шпионю за Димой")
    night.reply("Юля", "Шпионю за Олегом")
    for letter in night.letters("Юля"):
        lines = letter.text.splitlines()
        for mangled in (letter.text, " ".join(lines), "\n".join(lines[1:-1])):
            club.deliver(address_of("Юля"), mangled, subject=f"Re: {letter.subject}")
            assert night_orders(night) == [["Юля", "spy", "Олег"]]


def test_a_name_sent_to_the_nights_letter_is_no_answer_about_the_days_vote(club, game):
    game.post("Юля", "Голосую за Пашу или Олега")
    game.close_phase()
    game.reply("Юля", "Олег")
    assert (game.standing, list(game.held.values())) == ([["Юля", "spy", "Олег"]], ["unsure"])


def test_the_question_about_an_unknown_name_says_why(night):
    night.reply("Юля", "Шпионю за Вадимом")
    assert night.last_letter("Юля").count("Вадимом") == 2


def test_a_line_of_a_receipt_pasted_back_changes_no_teams_order(night):
    night.reply("Дима", "Дима стреляет в Катю")
    [line] = [line for line in night.last_letter("Дима").splitlines() if "у команды" in line]
    night.reply("Лена", "Лена стреляет в Инну")
    night.reply("Дима", line)
    assert night_orders(night) == [["Лена", "mafia_shot", "Лена", "Инна"]]


def test_a_teams_order_sent_ahead_is_the_whole_teams(game):
    game.reply("Лена", "Ночью Лена стреляет в Юлю")
    game.reply("Дима", "Ночью Дима стреляет в Олега")
    assert "Дима меняет ход вашей команды" in game.last_letter("Лена")
    waiting = game.see(lambda tx: what_stands(tx, tx.seat("Лена")))
    assert ("Олег" in waiting, "Юля" in waiting) == (True, False)
    assert "Олег" not in game.see(lambda tx: what_stands(tx, tx.seat("Юля")))
