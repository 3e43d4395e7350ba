"""Ten times the messages in one phase may cost at most twelve times the CPU time."""

import tempfile
import time
from datetime import timedelta
from pathlib import Path

from tests.support.club import TABLE, Club

FEW, MANY = 50, 500
NAMES = list(TABLE)


def letters(words, *, at_night=True):
    def prepare(game):
        if at_night:
            game.close_phase()
        opening = game.letters("Юля")[-1]
        return lambda number: game.reply("Юля", words[number % len(words)], to=opening)

    return prepare


def votes(game):
    return lambda number: game.post(NAMES[number % 5], f"Голосую за {('Диму', 'Лену')[number % 2]}")


FLOODS = {
    "night orders by mail": letters(["Шпионю за Димой", "Шпионю за Леной"]),
    "night orders mailed by day": letters(["Шпионю за Димой", "Шпионю за Леной"], at_night=False),
    "letters with no order": letters(["Как дела?"]),
    "unclear letters": letters(["Шпионю за Димой или Леной"]),
    "re-votes on the board": votes,
}


def cost(prepare, count):
    """Each message is fetched, read and answered before the next one comes."""
    with tempfile.TemporaryDirectory() as folder:
        club = Club(Path(folder))
        send = prepare(club.new_game())
        send(0)  # The parser's and the templates' caches are filled once, whatever the load.
        started = time.process_time()
        for number in range(count):
            club.at(club.clock() + timedelta(seconds=4), work=False)
            send(number)
        took = time.process_time() - started
        club.world.close()
    return took


def main():
    for what, prepare in FLOODS.items():
        few, many = cost(prepare, FEW), cost(prepare, MANY)
        print(
            f"{f'{MANY} {what} beside {FEW}':52}{many / few:.1f}x ({1000 * many / MANY:.0f} ms each)",
            flush=True,
        )


if __name__ == "__main__":
    main()
