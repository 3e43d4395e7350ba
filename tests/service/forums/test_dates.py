from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from service.forums.dates import BoardZone, DateReader, puts_month_first

MOSCOW = ZoneInfo("Europe/Moscow")
NOW = datetime(2026, 12, 25, 21, 30, 40, tzinfo=UTC)  # Half past midnight on the 26th in Moscow.


@pytest.mark.parametrize(
    ("text", "local"),
    [
        ("Сегодня, 00:10", "2026-12-26 00:10"),
        ("Вчера в 23:59", "2026-12-25 23:59"),
        ("Yesterday, 12:05 AM", "2026-12-25 00:05"),
        ("» 25 дек 2026, 12:04", "2026-12-25 12:04"),
        ("Пт май 08, 2009 2:03 pm", "2009-05-08 14:03"),
        ("8 мая 2025 г. 9:04", "2025-05-08 09:04"),
        ("Вторник, 4 Марта 2025 - 21:00", "2025-03-04 21:00"),
        ("21:00, 1 сент. 2025", "2025-09-01 21:00"),
        ("31 декабря, 23:00", "2025-12-31 23:00"),
        ("25-дек-26 12:04", "2026-12-25 12:04"),
        ("04.06.2019, 06:55", "2019-06-04 06:55"),
        ("04.06.19 06:55", "2019-06-04 06:55"),
        ("2019-06-04, 6:55", "2019-06-04 06:55"),
        ("Sun Jul 28, 2013 12:34 pm", "2013-07-28 12:34"),
        ("July 28th, 2013, 1:34 pm", "2013-07-28 13:34"),
        ("Dec. 25, 2026, 9 a.m.", "2026-12-25 09:00"),
        ("Dec. 25, 2026, noon", "2026-12-25 12:00"),
        ("5 минут назад", "2026-12-26 00:25"),
        ("менее минуты назад", "2026-12-26 00:30"),
    ],
)
def test_a_local_time_is_read_to_the_minute(text, local):
    moment = datetime.fromisoformat(local).replace(tzinfo=MOSCOW)

    assert DateReader(MOSCOW, NOW).read(text) == (moment, "minute")


@pytest.mark.parametrize(
    "text", ["1798189478", "2026-12-25T12:04:38+0300", "2026-12-25T09:04:38.9Z", "25.12.2026 12:04:38"]
)
def test_seconds_are_kept_where_they_are_shown(text):
    assert DateReader(MOSCOW, NOW).read(text) == (datetime(2026, 12, 25, 9, 4, 38, tzinfo=UTC), "second")


@pytest.mark.parametrize("text", ["", "Сегодня", "12:04", "2 часа назад", "25 дек 2026", "31.02.2026 12:00"])
def test_a_vague_or_impossible_time_is_not_guessed(text):
    assert DateReader(MOSCOW, NOW).read(text) is None


@pytest.mark.parametrize(
    ("texts", "month_first"),
    [
        (["04-06-2019, 06:55 AM"], True),
        (["04-06-2019, 06:55"], False),
        (["04.06.2019, 06:55 AM"], False),
        (["04-06-2019, 06:55", "04-13-2019, 06:55"], True),
        (["04/06/2019, 06:55 AM", "13/06/2019, 06:55 AM"], False),
    ],
)
def test_the_order_of_day_and_month_comes_from_the_whole_page(texts, month_first):
    assert puts_month_first(texts) is month_first


@pytest.mark.parametrize(
    ("statement", "hours"),
    [("", 3), ("GMT", 0), ("UTC−05:30", -5.5), ("UTC + 4 часа [ Летнее время ]", 5), ("Asia/Omsk", 6)],
)
def test_the_zone_that_a_board_names_is_used_unless_the_master_insists(statement, hours):
    assert BoardZone(MOSCOW).given(statement).utcoffset(NOW) == timedelta(hours=hours)
    assert BoardZone(MOSCOW, insisted=True).given(statement) is MOSCOW
