"""When phases end."""

import re
from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from itertools import islice
from typing import Annotated, Any, Self
from zoneinfo import ZoneInfo, available_timezones

from pydantic import BaseModel, BeforeValidator, ConfigDict, PlainSerializer, model_validator

from engine.orders import PhaseKind
from service.play.core.durations import seconds_in
from service.play.core.errors import PlayError

DAY = timedelta(days=1)
LONGEST = 30 * DAY
DELIVERY = timedelta(seconds=30)
MOST_DAYS_OFF = 366
WEEKDAYS = (
    ("mon", "пн", "пон"), ("tue", "вт"), ("wed", "ср"), ("thu", "чт", "чет"),
    ("fri", "пт", "пят"), ("sat", "сб", "суб"), ("sun", "вс", "вос"),
)  # fmt: skip


def _invalid(code: str, value: object = None) -> ValueError:
    return ValueError(str(PlayError(code, value=value)))


def _duration(value: object) -> timedelta:
    if isinstance(value, timedelta):
        return value
    if (seconds := seconds_in(str(value))) is None:
        raise _invalid("bad_duration", value)
    if seconds > LONGEST.total_seconds():
        raise _invalid("long_duration", value)
    return timedelta(seconds=round(seconds))


def _time_of_day(value: object) -> time | None:
    if value is None or isinstance(value, time):
        return value
    if found := re.fullmatch(r"([01]?\d|2[0-3])(?:[:.\-]([0-5]\d)(?::([0-5]\d))?)?", str(value).strip()):
        return time(int(found[1]), int(found[2] or 0), int(found[3] or 0))
    raise _invalid("bad_time", value)


@cache
def _zones() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones()} | dict.fromkeys(
        ("мск", "msk", "москва"), "Europe/Moscow"
    )


def _zone_name(value: object) -> str:
    if name := _zones().get(str(value).strip().lower()):
        return name
    raise _invalid("bad_timezone", value)


def _day_off(value: object) -> str:
    """A weekday as "sat", or a date as "2027-01-01"."""
    text = str(value).strip().lower()
    for names in WEEKDAYS:
        if text.startswith(names):
            return names[0]
    if dotted := re.fullmatch(r"(\d\d?)\.(\d\d?)\.(\d{4})", text):
        text = f"{dotted[3]}-{dotted[2]:0>2}-{dotted[1]:0>2}"
    try:
        return date.fromisoformat(text).isoformat()
    except ValueError:
        raise _invalid("bad_day_off", value) from None


def _listed(value: Any) -> Any:
    """Each day by itself, from a list or a line that may hold ranges: «сб, с 31.12.2026 по 8.1.2027»."""
    if not isinstance(value, str | date | list | tuple):
        return value or []
    line = " ".join(" ".join(map(str, value) if isinstance(value, list | tuple) else [str(value)]).split())
    line = re.sub(r" ?(?:[–—…]|\.\.\.?| - | по | до ) ?", "–", re.sub(r"\bс ", "", line.lower()))
    line = re.sub(r"(?<=\.\d{4})-|(?<=[а-яa-z])-", "–", line)  # An ISO date has hyphens of its own.
    days: list[str] = []
    for part in filter(None, re.split(r"[,; ]+", line)):
        days += _range(part) if "–" in part else [part]
        if len(days) > MOST_DAYS_OFF:
            raise _invalid("many_days_off", MOST_DAYS_OFF)
    return list(dict.fromkeys(days))


def _range(written: str) -> list[str]:
    first, last = map(_day_off, written.split("–", 1))
    week = [names[0] for names in WEEKDAYS]
    if first in week and last in week:
        start = week.index(first)
        return (week * 2)[start : (week * 2).index(last, start) + 1]
    if first in week or last in week or last < first:
        raise _invalid("bad_days_off_range", written)
    begin, end = date.fromisoformat(first), date.fromisoformat(last)
    return [(begin + DAY * n).isoformat() for n in range(min((end - begin).days, MOST_DAYS_OFF) + 1)]


Duration = Annotated[
    timedelta, BeforeValidator(_duration), PlainSerializer(lambda span: f"{span.total_seconds():.0f}s")
]


class Calendar(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    timezone: Annotated[str, BeforeValidator(_zone_name)] = "Europe/Moscow"
    # None: a day simply lasts its length.
    deadline: Annotated[time | None, BeforeValidator(_time_of_day)] = time(21)
    day: Duration = DAY
    night: Duration = timedelta(hours=2)
    review: Duration = timedelta(minutes=30)  # From a deadline to its outcome.
    min_day: Duration | None = None  # None: about half the length.
    min_night: Duration | None = None
    days_off: Annotated[tuple[Annotated[str, BeforeValidator(_day_off)], ...], BeforeValidator(_listed)] = ()
    mail_lag: Duration = timedelta(seconds=30)  # A letter shows in IMAP a little after its stamp.

    @model_validator(mode="after")
    def _possible(self) -> Self:
        if not self.day or not self.night:
            raise _invalid("empty_phase")
        if self.deadline and self.day % DAY:
            raise _invalid("day_not_whole")
        if self.minimum("day") > self.day or self.minimum("night") > self.night:
            raise _invalid("minimum_too_long")
        if all(names[0] in self.days_off for names in WEEKDAYS):
            raise _invalid("no_playing_days")
        return self

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    def length(self, kind: PhaseKind) -> timedelta:
        return self.day if kind == "day" else self.night

    def minimum(self, kind: PhaseKind) -> timedelta:
        given = self.min_day if kind == "day" else self.min_night
        if given is not None:
            return given
        if kind == "day" and self.deadline and self.night <= self.day / 2:
            # The night and both outcomes come out of the day's hours, and what is left must still be a day.
            left = self.day - self.night - 2 * self.review
            return max(self.day / 4, min(self.day / 2, left * 3 / 4))
        return self.length(kind) / 2

    def is_enough(self, kind: PhaseKind, span: timedelta) -> bool:
        """Whether players have had the minimum. The usual seconds of delivery do not count against it."""
        return span >= self.minimum(kind) - min(DELIVERY, self.minimum(kind) / 10)

    def next_deadline(
        self, kind: PhaseKind, now: datetime, planned_start: datetime | None = None
    ) -> datetime:
        """The end of a phase that opens now. One that opens late keeps its minimum length."""
        if self.deadline and kind == "day":
            ends = islice(self._daily_hours(self.deadline, now), self.day // DAY - 1, None)
            return next(end for end in ends if end - now >= self.minimum(kind))
        end = (planned_start or now) + self.length(kind)
        if self.deadline and end <= now and self.length(kind) < DAY / 2:
            # Its whole evening is gone. Rather than run while everyone sleeps, it takes the next one.
            earliest_start = now + self.minimum(kind) - self.length(kind)
            return next(self._daily_hours(self.deadline, earliest_start)) + self.length(kind)
        if end - now < self.minimum(kind):
            end = now + self.length(kind)
        end = round_up(end, self.length(kind))
        # A short night belongs to the day before it, even if it runs past midnight.
        local = end.astimezone(self.zone)
        while self.length(kind) >= DAY / 2 and self._is_off(local.date()):
            local += DAY
        return local.astimezone(UTC)

    def first_deadline(self, kind: PhaseKind, now: datetime) -> datetime:
        """Nobody knows when a game will start, so even a first night runs to the usual hour."""
        return self.next_deadline("day" if self.deadline else kind, now)

    def usual_end(self, kind: PhaseKind, moment: datetime) -> datetime | None:
        """The first of the hours at which such a phase ends, from this moment on, if it has one."""
        if not self.deadline or kind != "day":
            return None
        return next(self._daily_hours(self.deadline, moment - timedelta(seconds=1)))

    def _daily_hours(self, hour: time, after: datetime) -> Iterator[datetime]:
        """That hour on each playing day."""
        day = after.astimezone(self.zone).date()
        while True:
            moment = datetime.combine(day, hour, self.zone).astimezone(UTC)
            if moment > after and not self._is_off(day):
                yield moment
            day += DAY

    def _is_off(self, day: date) -> bool:
        return WEEKDAYS[day.weekday()][0] in self.days_off or day.isoformat() in self.days_off


def round_up(moment: datetime, span: timedelta) -> datetime:
    """To a whole minute, unless it ends a span so short that seconds matter."""
    step = timedelta(minutes=1) if span >= timedelta(minutes=5) else timedelta(seconds=1)
    return moment + (datetime.min.replace(tzinfo=UTC) - moment) % step
