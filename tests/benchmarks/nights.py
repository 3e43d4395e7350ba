"""Rounds of 11 players a second, beside calder/mafia: `python -m tests.benchmarks.nights`.

Needs `pip install mafia==1.0.0`. Both engines get the same table and the same round: 11 votes with a
double vote among them, 7 night actions and the mafia's kill. Setting up the table is not timed.
"""

import gc
import sys
from collections.abc import Callable
from time import process_time

from engine.orders import Order, Sent
from engine.standing import standing
from service.rulebooks.ready import rules_for

BATCH = 200
REPEATS = 9

# Seat, side, our role and its nearest match there.
TABLE = (
    ("a", "town", "concubine", "Roleblocker"),
    ("b", "town", "guard", "Doctor"),
    ("c", "town", "vizier", "Cop"),
    ("d", "town", "spy", "Tracker"),
    ("e", "town", "mamluk", "Vigilante"),
    ("f", "town", "judge", "DoubleVoter"),
    ("g", "town", "pickpocket", "Politician"),
    ("h", "town", None, "Villager"),
    ("i", "mafia", None, "Goon"),
    ("j", "mafia", "concubine", "Roleblocker"),
    ("k", "mafia", None, "Goon"),
)
VOTES = dict(zip("abcdefghijk", "hhhhhhhaaaa", strict=True))
# Sender, our order and theirs.
ACTIONS = (
    ("a", "block j", "Roleblock"),
    ("b", "guard c", "Protect"),
    ("c", "check i d", "Investigate"),
    ("d", "spy k", "Track"),
    ("e", "shoot k", "Kill"),
    ("g", "steal f", "StealVote"),
    ("j", "block b", "Roleblock"),
)
SHOOTER, VICTIM = "i", "f"
SURVIVORS = set("abcdegij")

Round = Callable[[], set[str]]  # Plays once, and returns who is left.


def our_round(*, checked: bool) -> Callable[[], Round]:
    rules = rules_for("century", {})
    day = rules.stage({"players": {seat: {"side": side, "role": role} for seat, side, role, _ in TABLE}})
    votes = [Sent(voter, Order("vote", (candidate,))) for voter, candidate in VOTES.items()]
    orders = [Sent(sender, Order.from_list(order.split())) for sender, order, _ in ACTIONS]
    orders.append(Sent(SHOOTER, Order("mafia_shot", (SHOOTER, VICTIM))))

    def play() -> set[str]:
        night = rules.advance(day)
        stand = votes + orders
        if checked:
            stand = standing(rules, day, votes).orders + standing(rules, night, orders).orders
        return set(rules.resolve(night, stand).state.alive)

    return lambda: play


def their_round() -> Round:
    import mafia

    game = mafia.Game()
    teams = {"town": game.add_faction(mafia.Town()), "mafia": game.add_faction(mafia.Mafia("Mafia"))}
    seats = {seat: game.add_player(seat, getattr(mafia, role)(teams[side])) for seat, side, _, role in TABLE}
    game.begin()
    day, night = mafia.Day(1), mafia.Night(1)
    for voter, candidate in VOTES.items():
        day.set_vote(seats[voter], seats[candidate])
    for sender, order, action in ACTIONS:
        night.add_action(getattr(mafia, action)(seats[sender], seats[order.split()[1]]))
    night.add_action(mafia.FactionAction(teams["mafia"], mafia.Kill(seats[SHOOTER], seats[VICTIM])))

    def play() -> set[str]:
        game.resolve(day)
        game.resolve(night)
        return {player.name for player in game.players}

    return play


def rate(prepare: Callable[[], Round]) -> float:
    rounds = [prepare() for _ in range(BATCH)]
    gc.collect()
    started = process_time()
    results = [play() for play in rounds]
    elapsed = process_time() - started
    assert all(left == SURVIVORS for left in results), results[0]
    return BATCH / elapsed


def main() -> None:
    engines = {
        "mafia 1.0.0": their_round,
        "nochnik, standing orders": our_round(checked=False),
        "nochnik, each order checked first": our_round(checked=True),
    }
    try:
        # Taken in turns, so that a busy machine slows them alike.
        runs = [[rate(prepare) for prepare in engines.values()] for _ in range(REPEATS)]
    except ModuleNotFoundError:
        sys.exit("The comparison needs `pip install mafia==1.0.0`.")
    best = [max(rates) for rates in zip(*runs, strict=True)]
    for name, per_second in zip(engines, best, strict=True):
        print(f"{name:35} {per_second:7,.0f} nights/s  {per_second / best[0]:5.1f}x")


if __name__ == "__main__":
    main()
