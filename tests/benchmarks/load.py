"""How the cost grows with the load on one game. Ten times the load may cost at most twelve times."""

import tempfile
import time
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path

from service.play.intake.pages import write_in_room
from service.web.app import create_app
from tests.support.club import LOGIN, PASSWORD, TABLE, Club, address_of

FEW, MANY = 50, 500
APART = timedelta(seconds=5)
ORDERS = {"Юля": "Шпионю за", "Паша": "Краду голос у", "Дима": "Защищаю"}
TARGETS = {"Шпионю за": ("Олегом", "Инной"), "Краду голос у": ("Олега", "Инны"), "Защищаю": ("Олега", "Инну")}


@contextmanager
def a_game():
    with tempfile.TemporaryDirectory() as folder:
        club = Club(Path(folder))
        yield club, club.new_game()
        club.world.close()


def letters_in_a_night(count):
    with a_game() as (club, game):
        game.all_vote("Олег")
        game.close_phase()
        codes = game.see(lambda tx: {seat.name: seat.code for seat in tx.game.seats})

        def write(number):
            name, verb = list(ORDERS.items())[number % len(ORDERS)]
            club.deliver(
                address_of(name), f"{verb} {TARGETS[verb][number % 2]}", subject=f"Re: #{codes[name]}"
            )

        return _cost(club, write, count), _page_cost(club, f"/games/{game.id}")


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


def main():
    for load in (letters_in_a_night, changes_of_vote, talk_in_the_room):
        load(6)  # Fills the caches, which would flatter the ratio.
        (few, small_page), (many, large_page) = load(FEW), load(MANY)
        what = f"{load.__name__.replace('_', ' ')}, {MANY} beside {FEW}"
        print(
            f"{what:52}{many / few:.1f}x ({many:.1f} s); its page {large_page / small_page:.1f}x", flush=True
        )


if __name__ == "__main__":
    main()
