"""A game's set-up as a plan: to revise its draft, or to begin the next game of a series."""

import re
from dataclasses import replace

from service.play.core.transaction import GameTransaction
from service.play.setup.create import Plan, Player
from service.play.setup.series import person_in


def plan_of(tx: GameTransaction) -> Plan:
    game = tx.game
    players = [Player(seat.name, seat.email, tuple(seat.aliases), seat.note) for seat in game.seats]
    return Plan(game.title, game.ruleset, players, game.rules_settings, tx.calendar, tx.options)


def next_plan(tx: GameTransaction, *, with_players: bool) -> Plan:
    """Clones are not carried over: last game's may be known by now. The people behind them are."""
    plan = plan_of(tx)
    players = [
        player if person_in(tx, seat) == seat.name else Player(person_in(tx, seat), seat.email)
        for seat, player in zip(tx.game.seats, plan.players, strict=True)
        if with_players
    ]
    options = plan.options.model_copy(update={"clones": False})
    return replace(plan, title=_next_title(plan.title), players=players, options=options)


def _next_title(title: str) -> str:
    """«Мафия 127» is followed by «Мафия 128», and «Осенняя игра» by «Осенняя игра 2»."""
    if not (numbers := list(re.finditer(r"[0-9]+", title))):
        return f"{title} 2"
    number = next(
        (each for each in numbers if title[: each.start()].rstrip().endswith(("№", "#"))), numbers[-1]
    )
    return f"{title[: number.start()]}{int(number[0]) + 1}{title[number.end() :]}"
