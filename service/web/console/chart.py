"""The ruleset's gauges over time: a small chart for each seat, all on one scale.

A dozen lines in one frame cannot be told apart on a phone.
"""

from dataclasses import dataclass

from service.play.core.transaction import GameTransaction
from service.store.models import Phase

WIDTH, HEIGHT, MARGIN = 160, 64, 5


@dataclass(frozen=True)
class Point:
    column: int
    value: int
    x: float
    y: float


@dataclass(frozen=True)
class Chart:
    columns: list[
        Phase | str
    ]  # "start", each phase that has an outcome, and "now" if he has changed a figure.
    lines: dict[str, list[Point]]  # By seat name.
    top: int
    width: int = WIDTH
    height: int = HEIGHT
    margin: int = MARGIN


def chart(tx: GameTransaction) -> Chart | None:
    """None for a ruleset that has no gauges."""
    gauges = tx.rules.gauges
    columns: list[Phase | str] = ["start"]
    figures = [gauges(tx.load(tx.game.deal))]
    for phase in tx.game.phases:
        if phase.outcome:
            columns.append(phase)
            figures.append(gauges(tx.load(phase.outcome.state)))
    if gauges(tx.state) != figures[-1]:
        columns.append("now")
        figures.append(gauges(tx.state))
    if not any(figures):
        return None
    top = max(1, *(value for column in figures for value in column.values()))

    def point(column: int, value: int) -> Point:
        x = MARGIN + (WIDTH - 2 * MARGIN) * column / max(1, len(figures) - 1)
        y = HEIGHT - MARGIN - (HEIGHT - 2 * MARGIN) * max(0, value) / top
        return Point(column, value, round(x, 1), round(y, 1))

    lines = {
        seat.name: [point(at, column[seat.name]) for at, column in enumerate(figures) if seat.name in column]
        for seat in tx.game.seats
    }
    return Chart(columns, {name: points for name, points in lines.items() if points}, top)
