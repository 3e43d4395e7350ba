"""Posts against a quota, and posts by those who may not write."""

from service.store.models import BoardPost


def post_as_on_a_forum(game, name, text):
    """An outside forum stops nobody from posting."""
    with game.club.world.change(game.id) as tx:
        tx.session.add(BoardPost(game_id=game.id, seat=tx.seat(name), body=text, posted_at=tx.now))
        tx.thread().poll_at = tx.now
    game.club.work()


def test_each_players_posts_are_counted_by_day_against_the_quota(club, console):
    game = club.new_game(options={"posts_per_day": 2})
    for name in ("Юля", "Юля", "Олег"):
        game.post(name, "Всем привет")
    game.reply("Олег", "Письмо в счёт не идёт")
    assert console(game, "/history/activity").texts(".activity tbody tr")[:3] == [
        "Юля 2",
        "Олег 1 из 2",
        "Инна 0 из 2",
    ]
    assert "Не набрали норму: Олег (1 из 2)" in console(game)


def test_posts_at_night_and_by_the_dead_are_shown_where_they_are_forbidden(club, console):
    game = club.new_game(options={"silent_nights": True})
    game.all_vote("Паша")
    game.close_phase()
    post_as_on_a_forum(game, "Олег", "Не спится")
    game.finish_round()
    post_as_on_a_forum(game, "Паша", "Зря вы так")
    post_as_on_a_forum(game, "Олег", "Доброе утро")
    dead, at_night = console(game, "/history/activity").texts("#forbidden li")
    assert dead.startswith("Паша уже вне игры")
    assert at_night.startswith("Олег ночью")
    assert "Писали, когда нельзя: 2 сообщения" in console(game)


def test_nothing_is_shown_where_all_may_post(club, console):
    game = club.new_game(options={"dead_may_post": True})
    game.all_vote("Паша")
    game.close_phase()
    post_as_on_a_forum(game, "Олег", "Не спится")
    game.finish_round()
    post_as_on_a_forum(game, "Паша", "Зря вы так")
    assert not console(game, "/history/activity").texts("#forbidden")
