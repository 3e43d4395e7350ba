from datetime import timedelta

import pytest
from pydantic import ValidationError

from service.play.core.calendar import Calendar

MINUTES = {
    0: ["0", "0 мин"],
    0.5: ["30s", "30 с", "полминуты"],
    15: ["четверть часа", "пятнадцать минут"],
    30: ["полчаса", "Пол часа", "пол-часа", "30 мин."],
    45: ["сорок пять минут"],
    60: ["час", "один час", "1 hour"],
    90: ["полтора часа", "1,5 ч", "1h30m", "час 30 минут", "1 час и 30 минут", "1 ч., 30 мин."],
    150: ["два с половиной часа", "2 с половиной часа"],
    720: ["полсуток", "полдня"],
    1440: ["сутки", " Сутки ", "одни сутки", "день", "двадцать четыре часа"],
    2160: ["полтора дня", "сутки и 12 часов"],
    2880: ["двое суток", "2 суток", "два дня"],
    10080: ["неделя"],
}


@pytest.mark.parametrize(("text", "minutes"), [(t, m) for m, texts in MINUTES.items() for t in texts])
def test_a_length_is_read_in_figures_or_in_words(text, minutes):
    assert Calendar(review=text).review == timedelta(minutes=minutes)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "30",
        "20 5 мин",
        "два",
        "пол",
        "часа",
        "часа два",
        "два три часа",
        "1 месяц",
        "полмесяца",
        "5 стульев",
    ],
)
def test_a_length_that_would_be_a_guess_is_refused(text):
    with pytest.raises(ValidationError, match="не понимаю длительность"):
        Calendar(review=text)
