import pytest

from service.play.core.errors import PlayError
from service.play.intake.pages import send_order, write_in_room
from tests.support.club import address_of


def say(game, name, text):
    game.do(lambda tx: write_in_room(tx, tx.seat(name), text))


def test_the_room_is_relayed_to_living_partners_under_clone_names_and_takes_replies(club, game):
    sent = len(club.mail.sent)
    say(game, "Дима", "Кого сегодня топим?")
    [relay] = club.mail.sent[sent:]
    assert relay.to == address_of("Лена")
    assert address_of("Дима") not in relay.text

    game.reply("Лена", "Пока молчим")
    assert "Лена пишет в комнату команды:\n\nПока молчим" in game.last_letter("Дима")
    assert game.held == {}


def test_an_order_said_in_the_room_counts_only_once_its_writer_says_so(night):
    shot = ["Дима", "mafia_shot", "Дима", "Катя"]
    say(night, "Дима", "Стреляю в Катю")
    assert shot not in night.standing
    night.do(lambda tx: send_order(tx, tx.seat("Дима"), "да"))
    assert shot in night.standing


def test_the_town_and_the_dead_have_no_room(game):
    game.all_vote("Дима")
    game.finish_round()
    for name in ("Юля", "Дима"):
        with pytest.raises(PlayError):
            say(game, name, "Есть кто?")
    letters = len(game.letters("Дима"))
    say(game, "Лена", "Я осталась одна")
    assert len(game.letters("Дима")) == letters


def test_talk_of_votes_in_the_room_does_not_touch_the_public_count(game):
    game.all_vote("Паша")
    say(game, "Дима", "Голосую против Олега")
    game.close_phase()
    assert "уточняется" not in game.posts[-1]
    assert ["Дима", "vote", "Паша"] in game.standing


@pytest.mark.parametrize(
    "signature", ["\n\nИван Петров\nivan@work.example", "\nИван Петров", "\n\nВедущий инженер отдела Петрова"]
)
def test_what_may_be_a_signature_is_not_relayed(night, signature):
    say(night, "Лена", "Привет")
    night.reply("Дима", f"Сегодня сидим тихо{signature}")
    assert "Сегодня сидим тихо" in night.last_letter("Лена")
    assert "Петров" not in night.last_letter("Лена")


def test_the_end_of_a_letter_is_relayed_once_its_writer_says_so(night):
    say(night, "Лена", "Привет")
    night.reply("Дима", "Сегодня сидим тихо\n\nА завтра будет видно, кто из них что-то заподозрил")
    [question] = [letter for letter in night.letters("Дима") if "может быть подпись" in letter.text]
    relayed = len(night.letters("Лена"))
    assert "завтра" not in night.last_letter("Лена")
    for _ in range(2):
        night.reply("Дима", "да", to=question)
    assert "А завтра будет видно" in night.last_letter("Лена")
    assert len(night.letters("Лена")) == relayed + 1


def shots(game):
    return [order for order in game.standing if order[1] == "mafia_shot"]


@pytest.mark.parametrize("how", ["on the page", "by mail"])
def test_a_yes_in_the_room_answers_the_question_about_the_teams_order(night, how):
    say(night, "Лена", "Кого берём?")
    relay = night.letters("Дима")[-1]
    say(night, "Дима", "Стреляю в Катю")
    if how == "by mail":
        night.reply("Дима", "Да", to=relay)
    else:
        say(night, "Дима", "Да")
    assert (shots(night), night.held) == ([["Дима", "mafia_shot", "Дима", "Катя"]], {})
    assert "Принято" in night.last_letter("Дима")
    assert "Сейчас в силе" in night.last_letter("Лена")


def test_a_no_in_the_room_closes_the_question(night):
    say(night, "Дима", "Стреляю в Катю")
    say(night, "Дима", "Нет")
    assert (shots(night), night.held) == ([], {})


def test_a_number_in_the_room_picks_a_choice_and_names_no_seat(night):
    night.reply("Дима", "Я стреляю в Катю или Инну")
    [second] = [line for line in night.last_letter("Дима").splitlines() if line.startswith("2.")]
    say(night, "Дима", "2")
    [(*_, victim)] = shots(night)
    assert victim in second


def test_a_yes_in_the_room_is_not_acknowledged_when_a_partners_later_shot_stands(club, night):
    say(night, "Дима", "Стреляю в Катю")
    club.at("21:10")
    night.do(lambda tx: send_order(tx, tx.seat("Лена"), "Я стреляю в Инну"))
    say(night, "Дима", "Да")
    assert (shots(night), night.held) == ([["Лена", "mafia_shot", "Лена", "Инна"]], {})
    assert "Принято" not in night.last_letter("Дима")
    assert "Не действует" in night.last_letter("Дима")


def test_a_yes_that_may_be_for_a_partner_is_relayed_and_the_question_is_put_again(night):
    say(night, "Дима", "Стреляю в Катю")
    say(night, "Лена", "Может, лучше Инну?")
    say(night, "Дима", "Да")
    assert (shots(night), list(night.held.values())) == ([], ["in_room"])
    assert "в комнату команды:\n\nДа" in night.last_letter("Лена")
    assert "повторите" in night.last_letter("Дима")
    say(night, "Дима", "Да")
    assert shots(night) == [["Дима", "mafia_shot", "Дима", "Катя"]]


def test_a_yes_in_the_room_does_not_answer_a_question_about_his_vote(game):
    game.reply("Дима", "Олег")
    say(game, "Дима", "Да")
    assert (game.standing, list(game.held.values())) == ([], ["bare_name"])
    assert "в комнату команды:\n\nДа" in game.last_letter("Лена")
