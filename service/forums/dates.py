"""The times that boards print."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from typing import Literal, NamedTuple
from zoneinfo import ZoneInfo

from service.forums.wording import wording

LONGEST_DATE = 400  # With the words around it.
_UNIX = re.compile(r"\d{9,10}")
_ISO = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:?\d\d)?")
_TIME = re.compile(r"(?<![\d:])(\d{1,2})(?:[:h](\d\d)(?::(\d\d))?|(?= [ap]\.m))(?: ?([ap])\.?m\b)?")
_YEAR_FIRST = re.compile(r"\b(\d{4})[-./](\d\d?)[-./](\d\d?)\b")
_YEAR_LAST = re.compile(r"\b(\d\d?)([-./])(\d\d?)\2(\d{4}|\d\d)\b")
_DAY = r"\b(?P<day>\d\d?)(?:st|nd|rd|th|-?го|-е)?\b\.?"
_MONTH = r"(?P<month>[^\W\d]{3,})\.?"
_YEAR = r"(?:,?[ -]'?(?P<year>\d{4}|\d\d)(?!\d))"
_NAMED = [
    re.compile(pattern)
    for year in (_YEAR, "(?P<year>)")
    for pattern in (f"{_DAY}[ -]{_MONTH}{year}", f"{_MONTH} {_DAY}{year}")
]
_OFFSET = re.compile(r"(?:UTC|GMT|WEZ)(?: ?([+−-]) ?(\d\d?)(?:([:.])(\d\d?))?)?(.*\[.+\])?")


class Stamp(NamedTuple):
    moment: datetime
    precision: Literal["second", "minute"]


@dataclass(frozen=True, slots=True)
class BoardZone:
    """The zone that the master named. Unless he insists, a board that names another knows better."""

    named: tzinfo
    insisted: bool = False

    def given(self, statement: str) -> tzinfo:
        return self.named if self.insisted else _stated_zone(statement) or self.named


def find_zone(name: str) -> ZoneInfo | None:
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        return None


def _stated_zone(statement: str) -> tzinfo | None:
    match = _OFFSET.search(statement[:LONGEST_DATE])
    if match is None:
        return find_zone(statement) if "/" in statement else None
    sign, hours, separator, part, summer_time = match.groups()
    minutes = float(f"0.{part}") * 60 if separator == "." else int(part or 0)
    offset = timedelta(hours=int(hours or 0), minutes=minutes) * (1 if sign == "+" else -1)
    offset += timedelta(hours=1 if summer_time else 0)
    return timezone(offset) if abs(offset) <= timedelta(hours=15) else None


def puts_month_first(texts: Iterable[str]) -> bool:
    """Whether 04-06-2019 on this page is in April: by a date that shows it, or else by an American clock."""
    american = False
    for text in texts:
        if match := _YEAR_LAST.search(text):
            if max(int(match[1]), int(match[3])) > 12:
                return int(match[1]) <= 12
            american |= match[2] != "." and bool(re.search(r"\d ?[ap]m", text, re.I))
    return american


@dataclass(frozen=True, slots=True)
class DateReader:
    zone: tzinfo
    now: datetime
    month_first: bool = False

    def read(self, text: str) -> Stamp | None:
        """None unless the text fixes the moment at least to the minute."""
        text = text[:LONGEST_DATE]
        try:
            return self._exact(text) or self._recent(text) or self._local(" ".join(text.lower().split()))
        except (ValueError, OverflowError):
            return None

    def _exact(self, text: str) -> Stamp | None:
        if _UNIX.fullmatch(text):
            return Stamp(datetime.fromtimestamp(int(text), UTC), "second")
        if match := _ISO.search(text):
            moment = datetime.fromisoformat(match[0])
            moment = moment.replace(microsecond=0, tzinfo=moment.tzinfo or self.zone)
            return Stamp(moment.astimezone(UTC), "second")
        return None

    def _recent(self, text: str) -> Stamp | None:
        if wording().just_now.search(text):
            minutes = 0
        elif match := wording().minutes_ago.search(text):
            minutes = int(match[1] or 1)
        else:
            return None
        moment = self.now.astimezone(UTC) - timedelta(minutes=minutes)
        return Stamp(moment.replace(second=0, microsecond=0), "minute")

    def _local(self, text: str) -> Stamp | None:
        text = wording().noon.sub("12:00", wording().midnight.sub("0:00", text))
        clock = _TIME.search(text)
        day = clock and self._day(text.replace(clock[0], "|"))
        if clock is None or day is None:
            return None
        hour, minute, second, half = clock.groups()
        hours = int(hour) % 12 + (12 if half == "p" else 0) if half and int(hour) <= 12 else int(hour)
        moment = datetime.combine(day, time(hours, int(minute or 0), int(second or 0)), self.zone)
        return Stamp(moment.astimezone(UTC), "second" if second else "minute")

    def _day(self, text: str) -> date | None:
        today = self.now.astimezone(self.zone).date()
        if match := _YEAR_FIRST.search(text):
            return date(*map(int, match.groups()))
        if match := _YEAR_LAST.search(text):
            day, month = (match[3], match[1]) if self.month_first else (match[1], match[3])
            return date(_full_year(match[4]), int(month), int(day))
        if named := _named_day(text, today):
            return named
        present = set(re.findall(r"\w+", text))
        for days, names in wording().days_ago.items():
            if present.intersection(names):
                return today - timedelta(days=days)
        return None


def _named_day(text: str, today: date) -> date | None:
    for pattern in _NAMED:
        for match in pattern.finditer(text):
            for month, beginnings in enumerate(wording().months, 1):
                if match["month"].startswith(beginnings):
                    day = int(match["day"])
                    last_such_year = today.year - ((month, day) > (today.month, today.day))
                    return date(_full_year(match["year"]) if match["year"] else last_such_year, month, day)
    return None


def _full_year(digits: str) -> int:
    return int(digits) + (2000 if len(digits) == 2 else 0)
