"""Full tables of both games, and an evening's worth of what their players write."""

from datetime import timedelta

from engine.state import Card
from tests.support.spirits import spirits_table

ELEVEN = {
    "Юля": Card("town", "spy"),
    "Олег": Card("town", "armored"),
    "Инна": Card("town", "vizier"),
    "Паша": Card("town"),
    "Катя": Card("town", "mamluk"),
    "Нина": Card("town", "concubine"),
    "Марат": Card("town", "guard"),
    "Даша": Card("town", "executioner"),
    "Дима": Card("mafia", "advocate"),
    "Лена": Card("mafia", "poisoner"),
    "Глеб": Card("mafia"),
}
CLEAR_NIGHT = {
    "Юля": "Добрый вечер! Шпионю за Глебом.",
    "Инна": "Проверяю Диму, результат пусть получит Олег",
    "Нина": "Иду к Лене",
    "Марат": "Сегодня охраняю Инну",
    "Даша": "Казню Глеба",
    "Дима": "Защищаю Глеба",
    "Глеб": "Глеб стреляет в Олега",
    "Катя": "Сегодня не стреляю",
}
UNSURE = {"Нина": "Иду к Лене или к Даше, ещё думаю", "Марат": "Охраняю Рыжую"}

CLASSIC = {
    "Юля": Card("town", "commissar"),
    **dict.fromkeys(("Олег", "Инна", "Паша", "Катя"), Card("town", "citizen")),
    "Дима": Card("mafia", "don"),
    "Лена": Card("mafia", "mafioso"),
}
OWN_ROLES = {
    "name": "Ярмарка",
    "sides": {"town": {"name": "мирные"}, "mafia": {"name": "мафия", "wins": "parity", "knows_team": True}},
    "roles": {
        "citizen": {"name": "Житель", "side": "town", "count": "rest"},
        "seer": {"name": "Гадалка", "side": "town", "count": 1, "abilities": ["foretell"]},
        "avenger": {"name": "Мститель", "side": "town", "count": 1, "abilities": ["avenge"]},
        "thug": {"name": "Громила", "side": "mafia", "count": 1, "abilities": ["gag"]},
    },
    "abilities": {
        "foretell": {"name": "гадание", "do": "manual"},
        "avenge": {"name": "месть", "do": "kill", "when": "hanged"},
        "gag": {"name": "кляп", "do": "silence"},
    },
}
OWN_TABLE = {
    "Юля": Card("town", "seer"),
    "Катя": Card("town", "avenger"),
    "Инна": Card("mafia", "thug"),
    **dict.fromkeys(("Олег", "Паша", "Дима", "Лена"), Card("town", "citizen")),
}

SPIRITS = spirits_table(("Олег", "swordsman"), ("Юля", "healer"))


def play_night(game, letters):
    """From the first morning to a night in which these letters have come, a few minutes apart."""
    game.all_vote("Паша")
    game.close_phase()
    for name, text in letters.items():
        game.club.at(game.club.clock() + timedelta(minutes=7, seconds=13))
        game.reply(name, text)
    return game
