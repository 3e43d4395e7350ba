"""How the cost grows with the load on one game. Ten times the load may cost at most twelve times."""

import tempfile
import time
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path

from service.play.intake.pages import write_in_room
from service.web.app import create_app
from tests.support.club import LOGIN, PASSWORD, TABLE, Club

FEW, MANY = 50, 500
APART = timedelta(seconds=5)


@contextmanager
def a_game():
    with tempfile.TemporaryDirectory() as folder:
        club = Club(Path(folder))
        yield club, club.new_game()
        club.world.close()


def letters(*texts, at_night=True):
    def load(count):
        with a_game() as (club, game):
            if at_night:
                game.all_vote("Олег")
                game.close_phase()
            opening = game.letters("Юля")[-1]

            def write(number):
                game.reply("Юля", texts[number % len(texts)], to=opening)

            return _cost(club, write, count), _page_cost(club, f"/games/{game.id}")

    return load


def changes_of_vote(count):
    with a_game() as (club, game):

        def vote(number):
            game.post(list(TABLE)[number % len(TABLE)], f"Голосую за {('Олега', 'Инну')[number % 2]}")

        slug = game.see(lambda tx: tx.game.slug)
        return _cost(club, vote, count), _page_cost(club, f"/g/{slug}/votes")


def talk_in_the_room(count):
    with a_game() as (club, game):

        def say(number):
            game.do(lambda tx: write_in_room(tx, tx.seat(("Дима", "Лена")[number % 2]), "Сидим тихо"))

        return _cost(club, say, count), _page_cost(club, f"/games/{game.id}/history/room")


def _cost(club, send, count):
    """Processor seconds to take this many messages one by one, with all that the worker does after each."""
    started = time.process_time()
    for number in range(count):
        club.at(club.clock() + APART, work=False)
        send(number)
    return time.process_time() - started


def _page_cost(club, path):
    app = create_app(club.world)
    app.config["WTF_CSRF_ENABLED"] = False
    client, costs = app.test_client(), []
    client.post("/login", data={"login": LOGIN, "password": PASSWORD})
    for _ in range(6):
        started = time.process_time()
        assert client.get(path).status_code == 200
        costs.append(time.process_time() - started)
    return min(costs)


LOADS = {
    "night orders": letters("Шпионю за Димой", "Шпионю за Леной"),
    "night orders sent by day": letters("Шпионю за Димой", "Шпионю за Леной", at_night=False),
    "letters with no order": letters("Как дела?"),
    "unclear letters": letters("Шпионю за Димой или Леной"),
    "changes of vote": changes_of_vote,
    "talk in the room": talk_in_the_room,
}


def main():
    for name, load in LOADS.items():
        load(6)  # Fills the caches, which would flatter the ratio.
        (few, small_page), (many, large_page) = load(FEW), load(MANY)
        what = f"{name}, {MANY} beside {FEW}"
        print(
            f"{what:52}{many / few:.1f}x ({many:.1f} s); its page {large_page / small_page:.1f}x", flush=True
        )


if __name__ == "__main__":
    main()
