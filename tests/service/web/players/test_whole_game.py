import pytest

from tests.support.club import Club


@pytest.fixture
def club(tmp_path):
    club = Club(tmp_path / "data", mailbox=False)
    yield club
    club.world.close()


def test_a_whole_game_is_played_on_the_pages_with_no_mailbox(club, game, reader):
    players = {name: reader(game, name) for name in game.alive}
    assert "С вами в команде: Лена" in players["Дима"].read("/card")

    def vote_out(candidate, text):
        for name in game.alive:
            players[name].post(text if name != candidate else "Голосую против Юли")
        game.close_phase()

    vote_out("Дима", "Голосую против Димы")
    players["Юля"].order("Шпионю за Леной")
    players["Лена"].order("Стреляем в Пашу")
    players["Лена"].answer("Лена")
    game.finish_round()
    assert "Лена — Мститель" in players["Юля"].read("/me")
    assert "Для вас игра окончена" in players["Паша"].read("/me")

    vote_out("Лена", "**Лена**")
    players["Юля"].order("Слежу за Олегом")
    game.finish_round()
    assert "Победили мирные" in reader(game).read()
    assert "Победили мирные" in players["Дима"].read("/me")
    assert club.mail.sent == []


def test_a_player_votes_and_moves_from_a_phone(app, club, game, visit):
    page = visit(app, width=390)

    def fits():
        return page.evaluate("document.documentElement.scrollWidth") <= 390

    page.goto(game.see(lambda tx: f"/l/{tx.seat('Юля').link}"))
    page.get_by_role("link", name="Тема").click()
    page.get_by_label("Сообщение в тему").fill("Голосую против Паши. " + "а" * 200)
    page.get_by_role("button", name="Опубликовать").click()
    assert page.locator(".post:target").is_visible()
    assert fits()

    game.close_phase()
    page.get_by_role("link", name="Личное").click()
    page.get_by_label("Ход или вопрос ведущему").fill("Шпионю за Димой или Леной")
    page.get_by_role("button", name="Отправить").click()
    page.get_by_label("Ваш ответ").fill("За Димой")
    page.get_by_role("button", name="Ответить").click()
    assert "Принято" in page.locator(".receipt").inner_text()
    assert fits()
    assert game.standing == [["Юля", "spy", "Дима"], ["Юля", "vote", "Паша"]]
