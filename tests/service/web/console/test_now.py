from datetime import timedelta

import pytest

from service.forums.ports import ForumError, ForumFault
from service.play.master import timekeeping
from service.play.outgoing.alarms import raise_alarm
from service.play.setup.masters import add_cohost, add_master
from tests.support.browser import visitor, words


def raise_in(game, topic, code, **facts):
    game.do(lambda tx: raise_alarm(tx.session, tx.now, tx.game, topic, code, **facts))


def test_a_new_master_is_shown_the_first_steps(master):
    assert "Первая игра" in words(master.get("/"))


def test_the_list_of_games_says_which_one_needs_him(master, night):
    night.reply("Юля", "Шпионю за Димой или за Леной")
    night.close_phase()
    assert "итоги ждут вас к вам 1 сообщение" in words(master.get("/"))


def test_a_game_that_has_not_started_opens_on_its_deal(club, master):
    draft = club.new_game(start=False)
    for path in ("", "/players", "/control"):
        assert master.get(f"/games/{draft.id}{path}").location == f"/games/{draft.id}/deal"


def test_letters_set_aside_are_shown_with_their_cause_to_the_owner_alone(club, app, master, game):
    club.deliver("who@example.net", "Возьмите меня в игру")
    assert "who@example.netНезнакомый адрес" in words(master.get("/"))
    with club.world.db.write() as session:
        add_master(session, "helper", "battery staple")
    game.do(add_cohost, "helper")
    cohost = visitor(app)
    cohost.log_in("helper", "battery staple")
    assert "вы соведущий" in words(cohost.get("/"))
    assert "who@example.net" not in cohost.get("/").text


def test_the_screen_gives_the_time_left_and_who_still_owes_what(console, game):
    game.all_vote("Паша", but=["Катя"])
    screen = console(game)
    assert screen.texts("h1") == ["До срока 13 ч"]
    assert screen.texts("#debts li") == ["Катя голос"]


def test_the_screen_says_what_the_game_waits_for(club, console, night):
    club.at("23:00:05")
    assert "Ждём: почту" in console(night)
    night.close_phase()
    assert console(night).texts("h1") == ["Итоги готовы к проверке"]
    night.confirm()
    assert "Они выйдут сами сегодня в 23:30" in console(night)
    night.do(timekeeping.pause)
    assert console(night).texts("h1") == ["Игра на паузе"]


def test_whoever_has_gone_silent_is_named(club, console, game):
    game.all_vote("Паша", but=["Катя"])
    assert console(game).texts("#silent") == []
    club.at("20:30")
    assert console(game).texts("#silent .name") == ["Катя"]


def test_a_stalled_worker_is_pointed_out(club, console, game):
    club.clock.jump_to(club.clock() + timedelta(minutes=2))
    assert "Ночник сейчас не следит за игрой" in console(game)


def test_one_click_confirms_the_clear_messages_that_he_saw_and_no_others(console, game):
    game.post("Юля", "Голосую против Паши")
    screen = console(game)
    game.post("Олег", "Голосую против Димы")
    assert screen.press("Подтвердить все").texts("#clear .name") == ["Олег"]


def test_an_order_that_the_rules_refuse_is_shown_with_their_reason(console, night):
    night.reply("Юля", "Шпионю за Димой")
    night.reply("Юля", "Пропускаю")
    (orders,) = console(night).texts(f"#standing-{night.see(lambda table: table.phase.id)} dd")
    assert "Дима" in orders
    assert "правила не принимают У этой роли ход обязателен" in orders


def test_chatter_is_closed_in_one_go_and_doubts_stay(console, night):
    night.reply("Олег", "Спасибо за игру")
    night.reply("Инна", "Когда утро?")
    night.reply("Юля", "Шпионю за Димой или за Леной")
    screen = console(night)
    assert screen.texts(".message .name") == ["Юля", "Олег", "Инна"]
    screen.press("Закрыть несрочные")
    assert list(night.held.values()) == ["unsure"]


def test_only_an_alarm_that_nothing_clears_can_be_dismissed(club, console, game):
    raise_in(game, "forged-1", "forged", name="Юля")
    raise_in(game, "waiting", "waiting", phase="День 1", sources=["почта"])
    screen = console(game)
    assert screen.texts(".alarm button") == ["Понятно"]
    screen.press("Понятно", alarm=2)
    assert club.alarms().keys() == {"forged-1", "waiting"}
    assert screen.press("Понятно").texts(".alarm button") == []
    assert club.alarms().keys() == {"waiting"}


@pytest.mark.parametrize("button", ["Уже в теме", "Пустить время сейчас"])
def test_a_post_that_the_forum_refused_is_handed_to_him_and_holds_the_clock(
    console, forum, monkeypatch, button
):
    def refuse(_thread, _html):
        raise ForumError(ForumFault.CAPTCHA)

    monkeypatch.setattr("service.forums.thread.OutsideThread.publish", refuse)
    game = forum.host()
    screen = console(game)
    assert screen.texts("h1") == ["Сообщаем игрокам о начале"]
    assert "[b]" in screen.html.css_first("[data-copy]").attributes["data-copy"]
    assert screen.press(button).texts("h1")[0].startswith("До срока")


def test_he_is_not_told_that_all_is_done_while_a_question_waits(console, night):
    night.reply("Катя", "Подскажите, а когда будут итоги?")
    night.close_phase()
    night.confirm()

    screen = console(night)
    assert ("Без ответа: 1 сообщение" in screen, "ничего не нужно" in screen) == (True, False)
    assert "Больше от вас ничего не нужно" in screen.press("Закрыть")
