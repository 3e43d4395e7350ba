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
