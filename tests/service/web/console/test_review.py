from datetime import timedelta

import pytest
from sqlalchemy import update

from parsers.reading import Doubt, Reading
from service.play.setup.start import send_cards
from service.store.models import Message, Reason, Status
from service.web.console.message_cards import split_at_marks
from service.web.console.nickname import nickname
from tests.support.club import address_of

DOUBT = "Шпионю за Димой или за Леной"


def spied(game):
    return [order[2:] for order in game.standing if order[:2] == ["Юля", "spy"]]


def last_message(game):
    return f"/messages/{game.see(lambda table: table.session.query(Message).count())}"


def test_a_held_message_comes_with_its_words_time_and_proof(club, console, night):
    club.at("22:48")
    night.reply("Юля", f"Добрый вечер. {DOUBT}")
    screen = console(night)
    marked = " ".join(screen.texts(".message mark"))
    assert ("Шпионю" in marked, "Добрый" in marked) == (True, False)
    assert screen.texts(".message .facts") == [
        "сегодня в 22:48:00 за 12 мин до срока письмо подтверждён кодом"
    ]


def test_overlapping_marks_lose_no_text():
    pieces = split_at_marks("Иду к Оле!", [(6, 9), (0, 3), (4, 8)])
    assert "".join(text for text, _ in pieces) == "Иду к Оле!"
    assert "".join(text for text, marked in pieces if marked) == "Идук Оле"


def test_one_click_picks_a_candidate_and_the_player_is_told(console, night):
    night.reply("Юля", DOUBT)
    assert "засчитано" in console(night).press("Лена", ".candidates")
    assert (spied(night), night.held) == ([["Лена"]], {})
    assert "Лена" in night.last_letter("Юля")


def test_a_correction_can_be_kept_as_an_alias(console, night):
    night.reply("Юля", "Шпионю за Рыжей")
    screen = console(night).press("Засчитать", arg__spy__0="Лена", keep__alias="on")
    assert "«Рыжая» — это Лена" in screen
    night.reply("Юля", "Шпионю за Димой")
    night.reply("Юля", "Шпионю за Рыжей")
    assert (spied(night), night.held) == ([["Лена"]], {})


def test_no_alias_is_kept_unless_he_asks(console, night):
    night.reply("Юля", "Шпионю за Рыжей")
    console(night).press("Засчитать", arg__spy__0="Лена")
    assert (spied(night), night.see(lambda tx: tx.seat("Лена").aliases)) == ([["Лена"]], [])


def test_an_alias_goes_to_the_player_who_was_not_understood(console, night):
    night.reply("Дима", "Лена стреляет в Рыжую")
    screen = console(night).press("Засчитать", arg__mafia_shot__1="Юля", keep__alias="on")
    assert "«Рыжая» — это Юля" in screen


def test_an_alias_that_could_be_either_players_is_asked_about(console, night):
    night.reply("Дима", "Лена стреляет в Рыжую")
    screen = console(night).press(
        "Засчитать", arg__mafia_shot__0="Дима", arg__mafia_shot__1="Юля", keep__alias="on"
    )
    assert (screen.status, "выберите, кого так называют" in screen) == (422, True)
    assert "«Рыжая» — это Юля" in screen.press("Засчитать", alias__of="Юля")


@pytest.mark.parametrize(
    ("code", "words", "offered"),
    [
        ("unknown_name", "Рыжика", "Рыжик"),
        ("unknown_name", "Рыжей Бестией", "Рыжая Бестия"),
        ("unknown_name", "DarkLord", "DarkLord"),
        ("unclear_pronoun", "него", ""),
    ],
)
def test_a_nickname_is_offered_in_the_nominative(code, words, offered):
    assert nickname(Reading("unsure", doubts=(Doubt(code, words, param="target"),))) == offered


def test_another_roles_order_is_not_offered_as_a_candidate(console, spirits):
    spirits.reply("Заря", "Бью Юлю")
    screen = console(spirits)
    assert ("ход другой роли" in screen, screen.texts(".candidates button")) == (True, [])


def test_after_the_deadline_he_is_not_told_to_wait_for_the_players_answer(console, night):
    night.reply("Юля", DOUBT)
    assert "решится без вас" in console(night)
    night.close_phase()
    assert "решать вам" in console(night)


def test_a_refused_correction_stores_nothing_and_keeps_what_was_typed(console, night):
    night.reply("Юля", "Шпионю за Рыжей")
    screen = console(night).press(
        "Засчитать", slot__own="spy", arg__spy__0="Лена", keep__alias="on", alias="Дима", alias__of="Лена"
    )
    assert (screen.status, spied(night)) == (422, [])
    assert "сразу у двух игроков" in screen
    assert screen.texts("[name=arg-spy-0] [selected]") == ["Лена"]


def test_a_clear_reading_with_two_orders_is_edited_without_losing_the_other(console, night):
    night.reply("Дима", "Защищаю Лену. Лена стреляет в Юлю")
    console(night, last_message(night)).press("Засчитать", arg__mafia_shot__1="Олег")
    assert ["Дима", "defend", "Лена"] in night.standing
    assert ["Дима", "mafia_shot", "Лена", "Олег"] in night.standing


def test_the_editor_offers_a_rulesets_own_choices_by_name(console, spirits):
    spirits.reply("Олег", "Меч на Юлю")
    assert "Лекарь" in console(spirits, last_message(spirits)).texts("option")


def test_a_rejection_reaches_the_player_with_its_reason(console, night):
    night.reply("Юля", DOUBT)
    console(night).press("Не засчитывать", why="Выберите одного")
    assert night.held == {}
    assert "Выберите одного" in night.last_letter("Юля")


def test_a_question_leaves_a_doubt_open_and_an_answer_closes_chatter(console, night):
    night.reply("Юля", DOUBT)
    console(night).press("Отправить", text="Так за кем?")
    night.reply("Олег", "Когда утро?")
    console(night).press("Отправить", ".message:not(.blocking)", text="В половине двенадцатого")
    assert list(night.held.values()) == ["unsure"]
    assert "Так за кем?" in night.last_letter("Юля")
    assert "В половине двенадцатого" in night.last_letter("Олег")


def test_a_late_vote_is_timed_against_the_days_deadline_and_may_be_accepted(club, console, night):
    club.at("21:04")
    night.post("Юля", "Голосую против Димы")
    screen = console(night)
    assert "на 4 мин позже срока (день 1, сегодня в 21:00)" in screen
    screen.press("Дима", ".candidates")
    assert ["Юля", "vote", "Дима"] in night.standing


def test_a_late_vote_is_still_late_in_the_history(club, console, night):
    club.at("21:04")
    night.post("Юля", "Голосую против Димы")
    night.finish_round()
    assert "на 4 мин позже срока" in console(night, "/history/messages").texts(".facts")[0]


def test_a_question_about_a_card_is_answered_before_the_start(club, console):
    game = club.new_game(start=False)
    game.do(send_cards)
    game.reply("Олег", "А броня спасает от яда?")
    assert "Вопросы (1)" in console(game).texts(".tabs a")
    assert "Вопросов нет" in console(game, "/messages").press("Отправить", text="Не спасает")
    assert "Не спасает" in game.last_letter("Олег")


def test_an_unverified_letter_says_so(club, console, night):
    club.deliver(address_of("Юля"), "Шпионю за Димой")
    assert "отправитель не подтверждён" in console(night).texts(".message .facts")[0]


def test_a_pasted_order_keeps_the_time_that_he_gives(club, console, night):
    club.at("23:10")
    screen = console(night, "/enter")
    screen.press("Внести", seat="Юля", text="шпионю за леной", stamp="2025-03-10T22:55:30")
    assert "за 4 мин до срока" in screen
    assert spied(night) == [["Лена"]]


@pytest.mark.parametrize("stamp", ["вчера", "2031-01-01T10:00", "0001-01-01T00:00"])
def test_a_pasted_order_with_an_impossible_time_is_refused_and_kept_in_the_form(console, night, stamp):
    screen = console(night, "/enter").press("Внести", seat="Юля", text="шпионю за леной", stamp=stamp)
    assert (screen.status, screen.texts("textarea"), spied(night)) == (422, ["шпионю за леной"], [])


def test_an_edited_post_is_shown_in_every_version(club, console, forum):
    game = forum.host()
    forum.write("Юля", "Голосую против Паши")
    club.at(club.clock() + timedelta(minutes=5))
    forum.posts[-1]["body"] = "Голосую против Димы"
    game.close_phase()
    screen = console(game)
    assert screen.texts(".versions .quote") == ["Голосую против Паши", "Голосую против Димы"]
    screen.press("Дима", ".candidates")
    assert game.standing == [["Юля", "vote", "Дима"]]


def test_linking_an_unknown_account_counts_its_vote(club, console, forum):
    game = forum.host()
    forum.add(1, "Голосую против Паши", author="Julia", user=77)
    club.at(club.clock() + timedelta(minutes=5))
    console(game).press("Связать", seat="Юля")
    assert game.standing == [["Юля", "vote", "Паша"]]


def test_players_markup_and_odd_addresses_stay_text(club, console, game):
    game.post("Юля", "Голосую против Паши <img src=x onerror=alert(1)>")
    with club.world.db.write() as session:
        session.execute(update(Message).values(url="javascript:alert(1)"))
    for path in ("", "/history/messages", last_message(game)):
        screen = console(game, path)
        assert "<img src=x" in screen
        assert not screen.html.css("main img, [href^=javascript]")


def test_every_reason_has_its_words(club, console, night):
    night.reply("Юля", DOUBT)
    labels = set()
    for reason in Reason:
        with club.world.db.write() as session:
            session.execute(update(Message).where(Message.status == Status.HELD).values(reason=reason))
        labels.update(console(night, last_message(night)).texts(".message header .badge"))
    assert len(labels) == len(Reason)


def test_a_message_of_another_game_is_not_found(club, master, game):
    game.post("Юля", "Голосую против Паши")
    path, other = last_message(game), club.new_game(title="Другая")
    assert master.get(f"/games/{other.id}{path}").status_code == 404
    assert master.send(f"/games/{other.id}{path}/reject").status_code == 404
