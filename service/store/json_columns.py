"""Readings, acts and events to JSON columns and back."""

from collections.abc import Iterable
from typing import Any

from pydantic import TypeAdapter

from engine.events import Event, Record
from engine.orders import Act
from parsers.reading import Reading

_reading = TypeAdapter(Reading)
_acts = TypeAdapter(list[Act])
_records = TypeAdapter(list[Record])


def dump_reading(reading: Reading) -> dict[str, Any]:
    return dict(_reading.dump_python(reading, mode="json"))


def load_reading(stored: dict[str, Any] | None) -> Reading:
    return _reading.validate_python(stored) if stored else Reading("none")


def dump_acts(acts: Iterable[Act]) -> list[Any]:
    return list(_acts.dump_python(list(acts), mode="json"))


def load_acts(stored: list[Any]) -> list[Act]:
    return _acts.validate_python(stored)


def dump_events(events: Iterable[Event]) -> list[Any]:
    return list(_records.dump_python([event.record() for event in events], mode="json"))


def load_records(stored: list[Any]) -> list[Record]:
    return _records.validate_python(stored)
