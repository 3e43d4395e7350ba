"""The life of a question: it is asked, answered or asked again, and closed."""

import pytest

from engine.orders import Order
from engine.state import Card
from service.play.intake.pages import send_order, write_in_room
from service.play.intake.post_readings import readings_of_posts
from service.play.intake.questions import open_questions
from tests.support.club import TABLE, address_of

EITHER = "Шпионю за Катей или Димой"


def night_orders(game):
    return [order for order in game.standing if order[1] != "vote"]


def on_page(game, name, text):
    game.do(lambda tx: send_order(tx, tx.seat(name), text))


def buttons(game, name):
    return game.see(lambda tx: [[b.answer for b in q.buttons] for q in open_questions(tx, tx.seat(name))])


@pytest.mark.parametrize("answer", ["даже не знаю", "вот так", "7", "да", "А до скольки ночь?"])
def test_an_answer_that_is_not_understood_gets_the_same_question_and_no_second_one(night, answer):
    night.reply("Юля", EITHER)
    night.reply("Юля", answer)
    assert "повторяю вопрос" in night.last_letter("Юля")
    assert (night_orders(night), buttons(night, "Юля")) == ([], [["1", "2", "нет"]])
    night.reply("Юля", "за Димой")
    assert night_orders(night) == [["Юля", "spy", "Дима"]]


@pytest.mark.parametrize("answer", ["за первой", "к первой", "первую", "Шпионю за первой"])
def test_an_ordinal_in_an_answer_is_never_a_seat(night, answer):
    night.reply("Юля", EITHER)
    night.reply("Юля", answer)
    assert night_orders(night) in ([], [["Юля", "spy", "Катя"]], [["Юля", "spy", "Дима"]])


def test_a_question_to_the_master_is_not_lost_among_the_answers(night):
    night.reply("Юля", EITHER)
    night.reply("Юля", "А до скольки ночь?")
    assert list(night.held.values()) == ["unsure", "no_order"]


def test_a_viziers_answer_of_one_word_opens_no_second_question(club):
    game = club.new_game({**TABLE, "Юля": Card("town", "vizier")})
    game.close_phase()
    game.reply("Юля", "Проверяю Диму")
    game.reply("Юля", "мне")
    assert (game.held, game.standing) == ({}, [])
    assert "Не принято" in game.last_letter("Юля")  # The rules do not let him tell himself.


@pytest.mark.parametrize("how", ["to the question", "to the receipt", "on the page"])
def test_a_second_tap_on_an_answer_names_no_seat(night, how):
    night.reply("Юля", EITHER)
    question = night.letters("Юля")[-1]
    night.reply("Юля", "2")
    chosen = night_orders(night)
    if how == "on the page":
        on_page(night, "Юля", "2")
    else:
        night.reply("Юля", "2", to=question if how == "to the question" else None)
    assert night_orders(night) == chosen != [["Юля", "spy", "Олег"]]
    assert night.held == {}
    assert "уже закрыт" in night.last_letter("Юля")


def test_a_second_yes_to_an_unproved_letter_does_not_answer_the_next_question(club, night):
    club.deliver(address_of("Юля"), "Наверное, буду шпионить за Димой или Катей")
    first = night.letters("Юля")[-1]
    night.reply("Юля", "да", to=first)
    night.reply("Юля", "да", to=first)
    assert (night_orders(night), list(night.held.values())) == ([], ["unsure"])


@pytest.mark.parametrize("answer", ["Нет", "это был не голос", "оставь как было"])
def test_declining_closes_the_question_and_leaves_the_standing_vote(game, answer):
    game.post("Юля", "Голосую за Пашу")
    game.post("Юля", "Голосую за Олега или Диму")
    game.reply("Юля", answer)
    assert (game.standing, game.held) == ([["Юля", "vote", "Паша"]], {})
    assert "Сейчас в силе: «голос: Паша»" in game.last_letter("Юля")


def test_a_newer_clear_order_closes_the_question_whichever_shot_it_was_about(club):
    game = club.new_game({**TABLE, "Дима": Card("mafia", "mamluk"), "Катя": Card("town", "advocate")})
    game.close_phase()
    game.reply("Дима", "Стреляю в Катю")
    assert list(game.held.values()) == ["unsure"]
    game.reply("Дима", "Лена стреляет в Катю")
    assert (game.standing, game.held) == ([["Дима", "mafia_shot", "Лена", "Катя"]], {})


def test_an_order_written_anew_and_still_in_doubt_takes_the_place_of_the_question(night):
    night.reply("Юля", EITHER)
    night.reply("Юля", "Шпионю за Леной или Инной")
    assert len(night.held) == 1
    night.reply("Юля", "за Инной")
    assert night_orders(night) == [["Юля", "spy", "Инна"]]


def test_a_doubtful_night_order_is_not_swallowed_by_a_question_about_the_vote(game):
    game.post("Юля", "Голосую за Олега или Диму")
    game.reply("Юля", "Шпионю за Леной или Инной")
    assert list(game.held.values()) == ["unsure", "unsure"]


def test_a_yes_is_not_acknowledged_when_a_partners_later_shot_stands(club, night):
    night.do(lambda tx: write_in_room(tx, tx.seat("Дима"), "Стреляю в Катю"))
    club.at("21:10")
    night.reply("Лена", "Я стреляю в Инну", to=night.letters("Лена")[-2])
    on_page(night, "Дима", "Да")
    assert night_orders(night) == [["Лена", "mafia_shot", "Лена", "Инна"]]
    assert "Принято" not in night.last_letter("Дима")
    assert "Не действует" in night.last_letter("Дима")


def test_a_plain_name_in_talk_gives_a_first_vote_but_changes_one_only_after_a_question(game):
    game.post("Юля", "Паша")
    game.post("Юля", "Паша")
    assert game.held == {}
    game.post("Юля", "Олег")
    assert (game.standing, list(game.held.values())) == ([["Юля", "vote", "Паша"]], ["bare_name"])
    game.reply("Юля", "да")
    game.post("Инна", "Паша")
    game.post("Инна", "**Олег**")
    assert (game.standing, game.held) == ([["Инна", "vote", "Олег"], ["Юля", "vote", "Олег"]], {})


def test_a_posts_vote_is_shown_to_all_and_its_question_only_to_its_author(game):
    game.post("Юля", "Голосую за Пашу")
    game.post("Юля", "Голосую за Катю")
    game.post("Юля", "Голосую за Олега или Диму")

    def shown_to(name):
        readings = game.see(lambda tx: readings_of_posts(tx, [2, 3, 4], tx.seat(name)))
        return [
            (reading.votes, reading.stands, bool(reading.question)) for _, reading in sorted(readings.items())
        ]

    votes = [([Order("vote", ("Паша",))], False, False), ([Order("vote", ("Катя",))], True, False)]
    assert shown_to("Юля") == [*votes, ([], False, True)]
    assert shown_to("Олег") == [*votes, ([], False, False)]


def test_one_letter_may_hold_the_days_vote_and_the_nights_order(game):
    game.reply("Юля", "Голосую против Паши. Ночью шпионю за Олегом.")
    game.close_phase()
    assert game.standing == [["Юля", "spy", "Олег"], ["Юля", "vote", "Паша"]]


def test_a_bare_name_between_the_days_deadline_and_nightfall_is_the_nights(club, game):
    club.at("21:00:05")
    on_page(game, "Юля", "Дима")
    game.reply("Катя", "Лена")  # A reply to the day's letter may be a late vote, so she is asked.
    game.close_phase()
    assert (game.standing, list(game.held.values())) == ([["Юля", "spy", "Дима"]], ["bare_name"])
    game.do(lambda tx: send_order(tx, tx.seat("Катя"), "да"))
    assert ["Катя", "shoot", "Лена"] in game.standing


def test_a_player_who_abstains_where_it_is_forbidden_is_told(game):
    game.post("Юля", "Воздерживаюсь")
    assert (game.standing, "Не принято" in game.last_letter("Юля")) == ([], True)


def test_a_cancellation_goes_to_the_order_that_it_names(game):
    game.post("Катя", "Голосую за Пашу")
    game.reply("Катя", "Ночью стреляю в Диму")
    game.reply("Катя", "Отменяю ночной ход")
    game.close_phase()
    assert game.standing == [["Катя", "vote", "Паша"]]


def test_a_bare_cancellation_with_two_orders_in_force_is_asked_about(game):
    game.post("Катя", "Голосую за Пашу")
    game.reply("Катя", "Ночью стреляю в Диму")
    game.reply("Катя", "Отменяю")
    assert (game.standing, buttons(game, "Катя")) == ([["Катя", "vote", "Паша"]], [["1", "2", "нет"]])


def test_questions_about_posts_do_not_pile_up_and_his_next_post_can_decline_one(game):
    for text in ("Голосую за Диму", "Олег", "Катя.", "Голосую за Пашу или Лену"):
        game.post("Юля", text)
    assert len(game.held) == 1
    game.post("Юля", "это был не голос")
    assert (game.standing, game.held) == ([["Юля", "vote", "Дима"]], {})


@pytest.mark.parametrize(("text", "left_open"), [("Нет", 1), ("Это был не голос", 0)])
def test_a_lone_no_after_anothers_post_is_talk(game, text, left_open):
    game.post("Юля", "Голосую за Пашу или Лену")
    game.post("Олег", "Юля, ты мафия?")
    game.post("Юля", text)
    assert len(game.held) == left_open


def test_a_second_tap_on_a_name_opens_no_question(club):
    game = club.new_game({**TABLE, "Олег": Card("town", "vizier")})
    game.close_phase()
    for text in ("Проверяю Лену", "Юле", "Юле"):
        game.reply("Олег", text)
    assert (game.standing, game.held) == ([["Олег", "check", "Лена", "Юля"]], {})


def test_a_letter_that_is_only_his_own_name_changes_no_order(night):
    night.reply("Юля", "Шпионю за Олегом")
    night.reply("Юля", "Юля")
    assert night_orders(night) == [["Юля", "spy", "Олег"]]


@pytest.mark.parametrize("second", ["2.", "1", "во второй"])
def test_any_lone_number_right_after_an_answer_changes_nothing(night, second):
    for text in (EITHER, "2", second):
        night.reply("Юля", text)
    assert (night.held, "уже закрыт" in night.last_letter("Юля")) == ({}, True)


def test_another_name_in_reply_to_yes_or_no_is_asked_about_in_its_place(game):
    game.reply("Юля", "Олег")
    game.reply("Юля", "Катя")
    assert (game.standing, len(game.held)) == ([], 1)
    game.reply("Юля", "да")
    assert game.standing == [["Юля", "vote", "Катя"]]


def test_a_number_answers_a_question_that_was_asked_before_nightfall(game):
    on_page(game, "Юля", EITHER)
    game.close_phase()
    on_page(game, "Юля", "2")
    assert game.held == {}
    assert game.standing in ([["Юля", "spy", "Катя"]], [["Юля", "spy", "Дима"]])


@pytest.mark.parametrize(
    ("asked", "answer"),
    [("Олег", "Да"), ("Голосую за Катю или Олега", "1"), ("Голосую за Олега или Диму", "Первое")],
)
def test_his_next_post_answers_the_question_about_a_post(game, asked, answer):
    game.post("Юля", "Голосую за Пашу")
    game.post("Юля", asked)
    offered = "Катя" if "1. голос: Катя" in game.last_letter("Юля") else "Олег"
    game.post("Юля", answer)
    assert (game.standing, game.held) == ([["Юля", "vote", offered]], {})


def test_a_yes_after_anothers_post_is_talk(game):
    for name, text in [("Юля", "Паша"), ("Юля", "Олег"), ("Дима", "Юля, ты мирная?"), ("Юля", "Да")]:
        game.post(name, text)
    assert (game.standing, list(game.held.values())) == ([["Юля", "vote", "Паша"]], ["bare_name"])


@pytest.mark.parametrize(("then", "standing"), [("2", [["Юля", "vote", "Дима"]]), ("Нет", [])])
def test_a_number_after_anothers_post_gets_the_same_question_and_names_no_seat(game, then, standing):
    game.post("Юля", "Голосую за Катю или Диму")
    game.post("Олег", "Сколько у нас мафии?")
    game.post("Юля", "2")
    assert (game.standing, buttons(game, "Юля")) == ([], [["1", "2", "нет"]])
    game.post("Юля", then)
    assert (game.standing, game.held) == (standing, {})


@pytest.mark.parametrize("send", [on_page, lambda game, name, text: game.reply(name, text)])
def test_a_second_tap_does_not_answer_his_other_question(game, send):
    game.post("Юля", "Голосую за Олега или Диму")
    for text in (f"Ночью {EITHER}", "2", "2"):
        send(game, "Юля", text)
    assert (game.standing, "остался ещё один" in game.last_letter("Юля")) == ([], True)
    send(game, "Юля", "1")
    assert (game.standing, game.held) == ([["Юля", "vote", "Олег"]], {})


@pytest.mark.parametrize(("proved", "answer"), [(True, "2"), (False, "да")])
def test_an_answer_in_a_fresh_letter_gets_the_same_question_to_reply_to(club, night, proved, answer):
    if proved:
        night.reply("Юля", EITHER)
    else:
        club.deliver(address_of("Юля"), "Шпионю за Димой")
    club.deliver(address_of("Юля"), answer)
    assert (night_orders(night), len(night.held)) == ([], 1)
    assert "кнопкой «Ответить»" in night.last_letter("Юля")
    night.reply("Юля", answer)
    assert (night_orders(night), night.held) == ([["Юля", "spy", "Дима"]], {})
