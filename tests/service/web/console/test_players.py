from engine.orders import REMOVE, Act
from service.play.master.intervene import intervene


def page_of(game, name):
    return f"/players/{game.see(lambda table: table.seat(name).id)}"


def test_each_player_is_listed_with_his_role_and_a_link_to_hand_out(console, game):
    screen = console(game, "/players")
    assert "Юля мирный житель, Шпион" in screen
    link = screen.html.css_first("[data-copy]").attributes["data-copy"]
    assert link.endswith("/l/" + game.see(lambda tx: tx.seat("Юля").link))


def test_a_player_is_removed_and_brought_back(console, game):
    screen = console(game, page_of(game, "Олег")).press("Применить", kind="remove")
    assert "Олег" not in game.alive
    screen.press("Применить")
    assert "Олег" in game.alive


def test_an_own_goal_is_forgiven(console, game):
    game.all_vote("Паша", but=["Катя"])
    game.finish_round()
    screen = console(game, page_of(game, "Катя"))
    assert "Автоголов: 1" in screen.texts(".note.small")[0]
    assert not any(
        "Автоголов" in note for note in screen.press("Применить", kind="forgive_own_goal").texts(".note")
    )


def test_a_replacement_gets_the_card_and_a_new_link(club, console, game):
    screen = console(game, page_of(game, "Юля"))
    old_link = screen.texts("code")
    screen.press("Заменить", email="new@example.com", note="Вера")
    assert screen.texts("code") != old_link
    assert "Шпион" in club.letters_to("new@example.com")[0].text


def test_a_card_is_sent_again(console, game):
    console(game, page_of(game, "Юля")).press("Выслать карточку")
    assert "Ваша спецроль — Шпион" in game.last_letter("Юля")


def test_he_writes_to_one_to_the_living_or_to_all(console, game):
    game.do(intervene, Act(REMOVE, "Паша"))

    def readers(text):
        return [name for name in ("Юля", "Олег", "Паша") if text in game.last_letter(name)]

    console(game, page_of(game, "Юля")).press("Отправить", text="Только вам")
    assert readers("Только вам") == ["Юля"]
    console(game, "/players").press("Отправить", text="Живым")
    assert readers("Живым") == ["Юля", "Олег"]
    console(game, "/players").press("Отправить", text="Каждому", to="all")
    assert readers("Каждому") == ["Юля", "Олег", "Паша"]


def test_other_names_are_understood_from_then_on(console, game):
    console(game, page_of(game, "Паша")).press("Сохранить", aliases="Боцман; Капитан", note="Павел из Твери")
    game.post("Юля", "Голосую против Капитана")
    assert game.standing == [["Юля", "vote", "Паша"]]
    assert "Павел из Твери" in console(game, "/players")


def test_health_is_drawn_only_for_a_game_that_has_it(console, game, spirits):
    assert not console(game, "/players").html.css("#chart")
    spirits.reply("Олег", "Меч на Юлю")
    spirits.finish_round()
    spirits.do(intervene, Act("set_hp", "Юля", "75"))
    charts = [svg.attributes["aria-label"] for svg in console(spirits, "/players").html.css("#chart svg")]
    assert "Юля: 100, 60, 75" in charts
