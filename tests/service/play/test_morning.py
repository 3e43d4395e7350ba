import re

import pytest

from engine.orders import NAME_WINNER, REMOVE, REVIVE, Act, Order
from engine.state import Card
from service.play.core.errors import PlayError
from service.play.flow.forecast import forecast
from service.play.master import morning, review
from service.play.master.intervene import end_game, intervene
from tests.support.club import MASTER_EMAIL, TABLE


def test_a_confirmed_morning_waits_for_its_time_and_then_goes_out_as_previewed(club, night):
    night.reply("Юля", "Шпионю за Катей")
    night.reply("Дима", "Стреляю в Инну")
    night.close_phase()
    post, letters = night.see(lambda tx: (forecast(tx).post, forecast(tx).letters))
    night.confirm()
    club.at("23:29")
    assert night.phase == ("night", 1, "closed")

    club.at("23:30")
    assert night.phase == ("day", 2, "open")
    assert night.posts[-1].startswith(post)
    assert "11 марта, 21:00" in night.posts[-1]
    assert all(re.sub(r"\n{3,}", "\n\n", text) in night.last_letter(name) for name, text in letters.items())
    assert [name for name in TABLE if name != "Катя" and "Мамалюк" in night.last_letter(name)] == ["Юля"]
    assert "Для вас игра окончена" in night.last_letter("Инна")


def test_a_late_master_is_reminded_and_the_game_waits(club, night):
    club.at("23:31")
    assert night.phase == ("night", 1, "closed")
    assert "игра ждёт вас" in club.letters_to(MASTER_EMAIL)[-1].text


def test_a_morning_confirmed_just_before_nine_gets_a_whole_day(club, night):
    night.close_phase()
    club.at("20:50")
    night.confirm()
    club.at("21:01")
    assert night.phase == ("day", 2, "open")
    assert night.deadline == club.moment("21:00")


def test_autopilot_goes_ahead_only_when_nothing_is_unsure(club):
    game = club.new_game(options={"autopilot": True})
    game.all_vote("Паша")
    game.close_phase()
    game.reply("Юля", "Шпионю за Олегом или Димой")
    club.at("23:30")
    assert game.phase == ("night", 1, "closed")
    game.on_message(*game.held, review.accept, [Order("spy", ("Дима",))])
    assert game.phase == ("day", 2, "open")


def test_autopilot_waits_where_a_letter_with_no_order_came_from_one_who_owes_it(club):
    game = club.new_game(options={"autopilot": True})
    game.all_vote("Паша")
    game.close_phase()
    game.reply("Юля", "Добрый вечер!")
    club.at("23:30")
    assert game.phase == ("night", 1, "closed")


def test_a_confirmation_does_not_outlive_a_change(club, night):
    night.close_phase()
    seen = night.see(lambda tx: forecast(tx).fingerprint)
    night.confirm()
    night.do(lambda tx: review.enter(tx, tx.seat("Катя"), "Стреляю в Диму", tx.phase.starts_at))
    club.at("23:30")
    assert night.phase == ("night", 1, "closed")
    assert "что-то изменилось" in club.alarms()["overdue"]
    with pytest.raises(PlayError, match="что-то изменилось"):
        night.do(morning.confirm, seen)


def test_a_morning_cannot_be_confirmed_over_an_unsure_order(night):
    night.reply("Юля", "Шпионю за Олегом или Димой")
    night.close_phase()
    with pytest.raises(PlayError, match="Сначала разберите 1 сообщение"):
        night.confirm()


def test_nothing_public_hints_at_armour_or_a_double_vote(club):
    def public_text(cards, shot):
        game = club.new_game(cards, title=str(len(club.mail.sent)))
        game.all_vote("Паша")
        game.close_phase()
        if shot:
            game.reply("Дима", "Стреляю в Олега")
        game.finish_round()
        return [re.sub(r"href=\S+|№ \d+|крайний срок[^<]+", "", post) for post in game.posts[1:]]

    ordinary = {**TABLE, "Олег": Card("town", "avenger"), "Инна": Card("town", "advocate")}
    assert public_text(TABLE, shot=True) == public_text(ordinary, shot=False)


def test_the_end_posts_the_winner_and_every_role_and_tells_the_dead_too(night):
    night.reply("Катя", "Стреляю в Диму")
    night.finish_round()
    night.all_vote("Лена")
    night.finish_round()
    assert all(role in night.posts[-1] for role in ("Шпион", "Броник", "Судья", "Щипач", "Адвокат"))
    assert all("Кто кем был" in night.last_letter(name) for name in TABLE)
    assert night.see(lambda tx: tx.state.winner) == "town"


def test_no_subject_holds_a_role_a_side_or_a_players_own_subject(club, night):
    code = night.letters("Юля")[-1].subject.split()[-1]
    night.reply("Юля", "", subject=f"Шпионю за Димой {code}")
    night.finish_round()
    assert not any(re.search("шпион|маф|мирн|дим", letter.subject, re.I) for letter in club.mail.sent)


def test_the_story_stays_text_and_roles_in_it_are_pointed_out(night):
    story = "<script>Ночью видели Наложницу</script> и судью.\nСудьба!"
    night.do(morning.set_story, story)
    assert set(night.see(lambda tx: morning.roles_named_in(tx, story))) == {"Наложница", "Судья"}
    assert night.see(lambda tx: morning.roles_named_in(tx, "Такова судьба, страшная ночь")) == []
    night.finish_round()
    assert "&lt;script&gt;" in night.posts[-1]
    assert "<script>" not in night.letters("Юля")[-1].html


def test_the_master_can_overrule_the_outcome_and_think_better_of_it(night):
    night.do(morning.overrule, Act(REVIVE, "Паша"))
    night.do(morning.overrule, Act(REMOVE, "Инна"))
    night.do(lambda tx: morning.withdraw_act(tx, tx.phase.id, 1))
    night.finish_round()
    assert night.alive == tuple(TABLE)


@pytest.mark.parametrize("ending", [lambda tx: intervene(tx, Act(NAME_WINNER, value="mafia")), end_game])
def test_the_master_can_end_the_game(game, ending):
    game.do(ending)
    assert "Кто кем был" in game.posts[-1]
    game.reply("Юля", "Голосую за Пашу")
    assert list(game.held.values()) == ["not_playing"]
