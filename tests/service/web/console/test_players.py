from sqlalchemy import text

from engine.orders import REMOVE, Act
from service.play.master import review
from service.play.master.intervene import intervene
from service.play.master.players import replace_player, write_to
from service.play.setup.threads import link_account
from tests.service.web.setup.forms import press
from tests.support.browser import visitor, words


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


def test_a_new_link_shuts_out_a_lost_phone_and_excuses_nothing(app, console, game):
    phone, letter = visitor(app), game.letters("Юля")[-1]
    desk = phone.get("/l/" + game.see(lambda tx: tx.seat("Юля").link)).location

    console(game, page_of(game, "Юля")).press("Выдать новую ссылку")
    game.reply("Юля", "Голосую против Олега", to=letter)

    assert phone.get(desk).status_code == 403
    assert (game.standing, game.see(lambda tx: tx.phase.acts)) == ([], [])
    assert any(game.see(lambda tx: tx.seat("Юля").link) in each.text for each in game.letters("Юля"))


def test_adding_an_address_keeps_the_link_in_use(club, console, game):
    game.do(lambda tx: replace_player(tx, tx.seat("Юля"), None))
    link = game.see(lambda tx: tx.seat("Юля").link)

    console(game, page_of(game, "Юля")).press("Записать адрес", email="yulia@example.com")

    assert link in club.letters_to("yulia@example.com")[0].text


def test_a_substitute_seated_at_night_does_not_get_that_days_own_goal(console, game):
    game.all_vote("Паша", but=["Катя"])
    game.close_phase()
    console(game, page_of(game, "Катя")).press("Заменить", email="new@example.com")
    game.finish_round()

    assert not any("Автоголов" in note for note in console(game, page_of(game, "Катя")).texts(".note"))


def test_a_replaced_player_loses_the_seats_forum_account(console, game):
    game.do(lambda tx: link_account(tx, tx.seat("Юля"), "17", "Yulia"))

    console(game, page_of(game, "Юля")).press("Заменить")

    assert game.see(lambda tx: tx.seat("Юля").account_id) is None


def test_a_game_that_cannot_be_loaded_spoils_only_its_own_card_on_the_home_page(club, master, game):
    club.new_game(title="Зимняя игра")
    with club.world.db.write() as session:
        session.execute(text("UPDATE games SET calendar = :junk WHERE id = 1"), {"junk": "{"})

    page = words(master.get("/"))
    assert "Осенняя игра Эту игру не удаётся открыть" in page
    assert "в игре 7 из 7" in page


def test_a_substitute_sees_no_private_word_of_his_predecessor_and_cannot_settle_his_question(
    club, app, night
):
    night.reply("Юля", "Шпионю за Олегом\n\nЮлия Иванова")
    night.reply("Юля", "Шпионю за Димой или за Леной, спрашивает Иванова")
    night.do(lambda tx: write_to(tx, [tx.seat("Юля")], "Иванова, не спи"))
    (question,) = night.held
    night.do(lambda tx: replace_player(tx, tx.seat("Юля"), "new@example.com"))
    substitute = visitor(app)
    desk = substitute.get("/l/" + night.see(lambda tx: tx.seat("Юля").link)).location.replace("/card", "/me")

    press(substitute, desk, "Отправить", {"text": "да"})
    assert question in night.held
    night.on_message(question, review.reject, "")

    shown = substitute.get(desk).text + "".join(letter.text for letter in club.letters_to("new@example.com"))
    assert ("Иванова" in shown, "слежка: Олег" in shown) == (False, True)
