"""The service plays any rulebook: an outcome at dusk, last words, silence, and results left to the master."""

import pytest

from engine.state import Card
from service.play.core.errors import PlayError
from service.play.flow.public_speech import last_words_in, why_silent
from service.play.flow.self_closing import awaits_pass
from service.play.orders.ledger import ledger
from tests.service.web.console.tables import CLASSIC, OWN_ROLES, OWN_TABLE
from tests.support.club import MASTER_EMAIL, TABLE


@pytest.fixture
def classic(club):
    return club.new_game(CLASSIC, ruleset="classic")


def own_game_at_night(club, hanged="Паша", **given):
    game = club.new_game(OWN_TABLE, ruleset="custom", rulebook=OWN_ROLES, **given)
    game.all_vote(hanged)
    game.finish_round()
    return game


def test_a_day_has_an_outcome_at_dusk_and_the_night_keeps_its_length(club, console, classic):
    classic.all_vote("Паша")
    classic.close_phase()
    assert classic.phase == ("day", 1, "closed")
    assert "Проверьте и подтвердите" in club.letters_to(MASTER_EMAIL)[-1].text
    screen = console(classic, "/preview")
    assert "Паша выбывает" in screen
    screen.press("Подтвердить итоги")
    assert "Паша" in classic.alive
    club.at("21:30")
    assert (classic.phase, classic.deadline) == (("night", 1, "open"), club.moment("23:30"))
    assert "Паша" not in classic.alive
    classic.finish_round()
    assert classic.deadline == club.moment("21:00")


def test_the_autopilot_plays_dusk_as_it_does_the_morning(club):
    game = club.new_game(CLASSIC, ruleset="classic", options={"autopilot": True})
    game.all_vote("Паша")
    game.close_phase()
    club.at("21:30")
    assert (game.phase, "Паша" in game.alive) == (("night", 1, "open"), False)


def test_a_night_order_sent_while_dusk_is_reviewed_counts_that_night(classic):
    classic.all_vote("Паша")
    classic.close_phase()
    classic.reply("Юля", "Проверяю Диму")
    classic.finish_round()
    assert classic.standing == [["Юля", "check", "Дима"]]


def test_the_count_tells_an_abstention_from_a_missing_vote_and_knows_no_own_goal(classic):
    classic.all_vote("Паша", but=["Юля", "Олег"])
    classic.post("Юля", "Воздерживаюсь")
    classic.club.at("18:00")
    assert "будет засчитан пропуск голосования" in classic.last_letter("Олег")
    classic.close_phase()
    assert "Против казни: <a" in classic.posts[-1]
    assert "Без голоса: Олег" in classic.posts[-1]


def test_last_words_are_posted_once_and_only_when_he_says_so(classic):
    classic.all_vote("Паша")
    classic.finish_round()
    assert "Последнее слово:" in classic.last_letter("Паша")
    posts = len(classic.posts)
    for text in (
        "Ведущий, а кто был доном?",
        "Последнее слово: ищите <среди> тихих",
        "Последнее слово: и ещё",
    ):
        classic.reply("Паша", text)
    (post,) = classic.posts[posts:]
    assert "«ищите &lt;среди&gt; тихих»" in post


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Моё последнее слово — удачи!", "удачи!"),
        ("«Последнее слово»:\nудачи", "удачи"),
        ("Последнее слово можно сказать завтра?", None),
        ("Последнее слово:", None),
    ],
)
def test_last_words_begin_with_their_heading(text, words):
    assert last_words_in(text) == words


def test_a_silenced_player_cannot_post_and_votes_in_private(club):
    game = own_game_at_night(club, options={"votes_in": ["talk"]})
    game.reply("Инна", "Кляп: Олег")
    game.finish_round()
    assert game.see(lambda tx: why_silent(tx, tx.seat("Олег"))) == "muted"
    assert "Пишите в тему" not in game.last_letter("Олег")
    with pytest.raises(PlayError):
        game.post("Олег", "Голосую за Диму")
    game.reply("Олег", "Голосую за Диму")
    assert game.standing == [["Олег", "vote", "Дима"]]


def test_a_hanged_player_with_a_last_move_is_invited_to_make_it(console, club):
    game = own_game_at_night(club, hanged="Катя")
    assert "остаётся последний ход" in game.last_letter("Катя")
    assert any(line.startswith("Катя") for line in console(game).texts("#debts li"))
    game.reply("Катя", "Месть: Олег")
    game.finish_round()
    assert "Олег" not in game.alive


def test_a_manual_order_holds_up_the_outcome_until_the_master_decides_it(club, console):
    game = own_game_at_night(club)
    game.reply("Юля", "Гадание: Дима")
    game.close_phase()
    with pytest.raises(PlayError, match="Сначала решите"):
        game.confirm()
    screen = console(game, "/preview")
    assert "Подтвердить итоги" not in screen.texts("button")

    screen.press("Записать решение", result="Карты легли плохо").press(
        "Изменить решение", result="Дальняя дорога"
    )
    game.finish_round()
    assert "Дальняя дорога" in game.last_letter("Юля")
    assert "Карты" not in game.last_letter("Юля")
    assert "Дальняя дорога" not in game.posts[-1] + game.last_letter("Дима")


def test_the_autopilot_does_not_show_by_its_timing_whether_a_manual_order_came(club):
    game = own_game_at_night(club, options={"autopilot": True})
    game.close_phase()
    club.at("00:01")
    assert game.phase == ("night", 1, "closed")


def test_a_decision_does_not_outlive_the_order_that_it_was_for(club, console):
    game = own_game_at_night(club)
    game.reply("Юля", "Гадание: Дима")
    console(game, "/preview").press("Записать решение", result="Дальняя дорога")
    game.reply("Юля", "Гадание: Олег")
    screen = console(game, "/preview")
    assert "Записать решение" in screen.texts("button")
    assert "Дальняя дорога" not in screen


def test_in_a_free_game_the_master_writes_the_morning_from_the_letters(club, console):
    cards = dict.fromkeys(TABLE) | {"Дима": Card("mafia", "mafioso")}
    game = club.new_game(cards, ruleset="free", options={"autopilot": True})
    game.all_vote("Паша")
    game.close_phase()
    club.at("21:30")
    for text in ("Крадусь к Олегу с подушкой", "И оставляю записку"):
        game.reply("Дима", text)
        assert text in game.last_letter("Дима")
    game.close_phase()
    club.at("00:01")
    assert game.phase == ("night", 1, "closed")

    screen = console(game, "/preview")
    assert screen.texts("#collected .quote") == ["Крадусь к Олегу с подушкой", "И оставляю записку"]
    assert "Утро в этой игре пишете вы" in screen
    assert screen.words.count("оставляю записку") == 1
    screen.press("Применить к итогам", kind="kill", seat__kill="Олег")
    screen.press("Сохранить рассказ", story="Олег не проснулся.").press("Подтвердить итоги")
    assert (game.phase, "Олег" in game.alive) == (("day", 2, "open"), False)
    assert "Олег не проснулся." in game.posts[-1]
    assert "подушк" not in game.posts[-1]


def test_a_night_that_waits_for_a_pass_says_so_to_the_master_and_the_player(club, console):
    game = club.new_game(CLASSIC, ruleset="classic", options={"close_when_all_moved": True})
    game.all_vote("Паша")
    game.finish_round()
    game.reply("Инна", "пас")
    awaited = [line.split()[0] for line in console(game).texts("#debts li")]
    assert awaited == ["Юля", "Олег", "Катя", "Дима", "Лена"]
    told = game.see(lambda tx: [s.name for s in tx.living if awaits_pass(tx, ledger(tx, tx.phase), s)])
    assert told == ["Олег", "Катя"]


def test_no_text_is_asked_for_a_performer_who_leaves(club, console):
    game = own_game_at_night(club, hanged="Катя")
    game.reply("Юля", "Гадание: Дима")
    game.reply("Катя", "Месть: Юля")
    screen = console(game, "/preview")
    assert "Юля выбывает и личного результата не получит" in screen
    assert "Изменить решение" in screen.press("Записать решение").texts("button")
