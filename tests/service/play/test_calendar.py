from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from pydantic import ValidationError

from service.play.core.calendar import Calendar


def moscow(day, hour, minute=0):
    """10 March 2025 is a Monday."""
    return datetime(2025, 3, day, hour, minute, tzinfo=ZoneInfo("Europe/Moscow"))


def test_nine_in_moscow_is_six_utc():
    assert Calendar().next_deadline("day", moscow(10, 8)) == datetime(2025, 3, 10, 18, tzinfo=UTC)


@pytest.mark.parametrize(("month", "day", "utc_hour"), [(3, 29, 19), (10, 25, 20)])
def test_a_berlin_deadline_keeps_its_local_hour_when_the_clocks_change(month, day, utc_hour):
    eve = datetime(2025, month, day, 23, 30, tzinfo=ZoneInfo("Europe/Berlin"))
    deadline = Calendar(timezone="Europe/Berlin").next_deadline("day", eve)
    assert deadline == datetime(2025, month, day + 1, utc_hour, tzinfo=UTC)


@pytest.mark.parametrize(
    ("settings", "opens", "ends"),
    [
        ({}, moscow(10, 23, 30), moscow(11, 21)),
        ({}, moscow(11, 20, 50), moscow(12, 21)),
        ({"min_day": "5 мин"}, moscow(11, 20, 50), moscow(11, 21)),
        ({"day": "2 дня"}, moscow(10, 23, 30), moscow(12, 21)),
        ({"days_off": "сб, вс"}, moscow(14, 23, 30), moscow(17, 21)),
        ({"days_off": ["11.03.2025"]}, moscow(10, 23, 30), moscow(12, 21)),
        ({"deadline": None, "day": "1ч 30м"}, moscow(10, 12), moscow(10, 13, 30)),
    ],
)
def test_a_day_ends_at_the_first_deadline_that_gives_it_its_length(settings, opens, ends):
    assert Calendar(**settings).next_deadline("day", opens) == ends


def test_a_night_keeps_to_plan_unless_that_leaves_less_than_its_minimum():
    planned = moscow(10, 21)
    assert Calendar().next_deadline("night", moscow(10, 21, 20), planned) == moscow(10, 23)
    assert Calendar().next_deadline("night", moscow(10, 22, 10), planned) == moscow(11, 0, 10)


def test_a_calendar_is_stored_whole():
    calendar = Calendar(night="90m", min_night="0", days_off=["Sunday"], deadline="9.30", timezone="мск")
    assert Calendar.model_validate(calendar.model_dump(mode="json")) == calendar
    assert calendar.night == timedelta(minutes=90)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"night": 2}, "с единицей"),
        ({"night": "1 месяц"}, "с единицей"),
        ({"deadline": "25:00"}, "21:00"),
        ({"timezone": "Moskva"}, "Europe/Moscow"),
        ({"days_off": ["праздник"]}, "выходной"),
        ({"day": "10h"}, "целое число суток"),
        ({"min_night": "3h"}, "наименьшая"),
        ({"days_off": "пн вт ср чт пт сб вс"}, "все дни"),
    ],
)
def test_an_impossible_calendar_names_the_cause(settings, cause):
    with pytest.raises(ValidationError, match=cause):
        Calendar(**settings)


def test_a_night_that_has_missed_its_evening_takes_the_next_one():
    assert Calendar().next_deadline("night", moscow(11, 3), moscow(10, 21)) == moscow(11, 23)


@pytest.mark.parametrize(
    "written",
    [
        "30.12.2026–02.01.2027",
        "30.12.2026 - 2.1.2027",
        "30.12.2026-02.01.2027",
        "С 30.12.2026 по 02.01.2027",
        ["2026-12-30..2027-01-01", "02.01.2027"],
    ],
)
def test_holidays_may_be_a_range(written):
    assert Calendar(days_off=written).days_off == ("2026-12-30", "2026-12-31", "2027-01-01", "2027-01-02")


def test_weekdays_may_be_a_range():
    assert Calendar(days_off="пт-вс").days_off == ("fri", "sat", "sun")


@pytest.mark.parametrize(
    ("written", "cause"),
    [("02.01.2027–30.12.2026", "сначала первый"), ("1.1.2027–1.1.9999", "слишком много")],
)
def test_a_senseless_range_is_refused_with_its_cause(written, cause):
    with pytest.raises(ValueError, match=cause):
        Calendar(days_off=written)


def test_a_long_night_with_two_outcomes_leaves_room_for_the_next_day():
    calendar = Calendar(night="12h")
    dusk = datetime(2025, 3, 10, 21, 30, tzinfo=calendar.zone)
    morning = calendar.next_deadline("night", dusk, dusk) + calendar.review
    assert calendar.next_deadline("day", morning) == datetime(2025, 3, 11, 21, tzinfo=calendar.zone)
