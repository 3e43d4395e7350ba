"""A small rulebook for tests to vary."""

from copy import deepcopy

SMALL = {
    "name": "Проба",
    "sides": {
        "town": {"name": "мирные"},
        "mafia": {"name": "мафия", "wins": "parity", "knows_team": True, "abilities": ["hit"]},
    },
    "roles": {
        "citizen": {"name": "Житель", "side": "town", "count": "rest"},
        "cop": {"name": "Коп", "side": "town", "count": 1, "abilities": ["check"]},
        "goon": {"name": "Бандит", "side": "mafia", "count": 2},
    },
    "abilities": {"hit": {"name": "выстрел", "do": "kill"}, "check": {"name": "проверка", "do": "learn"}},
}


def small_with(changes: dict, book: dict = SMALL) -> dict:
    """Each change is a dotted path and its new value."""
    book = deepcopy(book)
    for path, value in changes.items():
        *above, last = path.split(".")
        node = book
        for key in above:
            node = node.setdefault(key, {})
        node[last] = value
    return book
