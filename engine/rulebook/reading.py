"""From the plain data that a master writes to a Rulebook, with every fault that it has."""

from collections.abc import Mapping
from typing import Any

from engine.rulebook.checks import faults_of
from engine.rulebook.effects import EFFECTS
from engine.rulebook.format import Rulebook
from engine.rulebook.keys import (
    LARGEST_NUMBER,
    NAME,
    REST,
    AnswersValue,
    ChoiceValue,
    Count,
    CountValue,
    EffectValue,
    EntriesValue,
    GroupValue,
    Key,
    ListValue,
    ReferenceValue,
    StepsValue,
    TextValue,
    Value,
    keys_of,
)
from engine.rules import Setting, SetupError
from engine.settings import Path, choice, mapping, plain_value, sequence, text

MOST_FAULTS = 20
MOST_TABLE_SIZES = 100
_NUMBER = ChoiceValue((), 0)


def read_rulebook(written: Any, path: Path = ()) -> Rulebook:
    """`path` leads to the rulebook in its file. Raises the first SetupError, with the rest in `others`."""
    reader = _RulebookReader(mapping(written, path))
    book: Rulebook = reader.group(Rulebook, written, path)
    faults = reader.faults or [fault.under(path) for fault in faults_of(book)]
    if faults:
        faults[0].others = tuple(faults[1:MOST_FAULTS])
        raise faults[0]
    return book


class _RulebookReader:
    """Goes on past a faulty key, so that the master can mend several at once."""

    def __init__(self, written: Mapping[str, Any]) -> None:
        self.faults: list[SetupError] = []
        self._known = {
            section: dict.fromkeys(str(key).strip() for key in entries)
            if isinstance(entries := written.get(section), Mapping)
            else {}
            for section in ("sides", "roles", "abilities")
        }

    def group(self, of: type, written: Any, path: Path, **given: Any) -> Any:
        entry, keys = mapping(written, path), keys_of(of)
        known = [key.name for key in keys]
        for key in keys:
            if len(self.faults) >= MOST_FAULTS:
                return None
            try:
                if isinstance(key.value, EffectValue):
                    effect = self._effect_class(entry, path)
                    own = [it.name for it in keys_of(effect)]
                    known += own
                    given[key.attribute] = self.group(effect, {k: entry.get(k) for k in own}, path)
                elif (value := self._key(key, entry.get(key.name), (*path, key.name))) is not None:
                    given[key.attribute] = value
            except SetupError as fault:
                self.faults.append(fault)
                if isinstance(key.value, EffectValue):  # Its keys are not strays, but cannot be judged.
                    known += [
                        it.name for name in EFFECTS for it in keys_of(self._effect_class({"do": name}, path))
                    ]
        strays = [name for name in entry if name not in known][:MOST_FAULTS]
        self.faults += [SetupError("unknown_key", (*path, str(name)), known=known) for name in strays]
        return None if self.faults else of(**given)

    def _key(self, key: Key, written: Any, path: Path) -> Any:
        if key.required and written in (None, {}, []):
            raise SetupError("missing", path)
        if written is None and not isinstance(key.value, EntriesValue):
            return None
        return self._value(key.value, written, path)

    def _value(self, value: Value, written: Any, path: Path) -> Any:
        match value:
            case ChoiceValue():
                return read_choice(value, written, path)
            case TextValue():
                return _text(value, written, path)
            case ReferenceValue():
                return self._reference(value, written, path)
            case ListValue():
                return self._list(value, written, path)
            case GroupValue():
                return self.group(value.of, written, path)
            case EntriesValue():
                return self._entries(value, written, path)
            case EffectValue():
                entry = mapping({"do": written} if isinstance(written, str) else written, path)
                own = {name: item for name, item in entry.items() if name != "do"}
                return self.group(self._effect_class(entry, path), own, path)
            case CountValue():
                return _count(written, path)
            case StepsValue():
                names = ListValue(NAME, value.most)
                return self._list(ListValue(names, value.most), sequence(written, path), path)
            case AnswersValue():
                return self._answers(written, path)

    def _reference(self, value: ReferenceValue, written: Any, path: Path) -> str:
        name, known = _text(NAME, written, path), self._known[value.section]
        if name not in known and name not in value.words:
            raise SetupError(
                "unknown_reference",
                path,
                section=value.section,
                value=name,
                known=[*value.words, *known][:60],
            )
        return name

    def _list(self, value: ListValue, written: Any, path: Path) -> tuple[Any, ...]:
        if not isinstance(written, list | tuple):
            return (self._value(value.item, written, path),)
        _limit(len(written), value.most, path)
        items = [self._value(value.item, item, (*path, index)) for index, item in enumerate(written)]
        return tuple(dict.fromkeys(items) if isinstance(value.item, ReferenceValue) else items)

    def _entries(self, value: EntriesValue, written: Any, path: Path) -> dict[str, Any]:
        entries = mapping(written, path)
        _limit(len(entries), value.most, path)
        read: dict[str, Any] = {}
        for written_key, entry in entries.items():
            here = (*path, str(written_key))
            try:
                key = _text(NAME, written_key, here)
                if key in value.reserved:
                    raise SetupError("reserved_key", here, reserved=list(value.reserved))
                if key in read:
                    raise SetupError("repeated_key", here)
                read[key] = self.group(value.of, entry, here, key=key, name=key)
            except SetupError as fault:
                self.faults.append(fault)
        return read

    def _answers(self, written: Any, path: Path) -> dict[str, str]:
        known = ["yes", "no", *self._known["sides"], *self._known["roles"]]
        # YAML 1.1 reads a bare yes or no as a truth value.
        given = {
            ("yes" if key else "no") if isinstance(key, bool) else str(key): words
            for key, words in mapping(written, path).items()
        }
        return {key: _text(NAME, words, (*path, key)) for key, words in mapping(given, path, known).items()}

    @staticmethod
    def _effect_class(entry: Mapping[str, Any], path: Path) -> type:
        return EFFECTS[choice(entry.get("do"), (*path, "do"), EFFECTS)]


def read_choice(value: ChoiceValue, written: Any, path: Path) -> Setting:
    given = plain_value(written)
    for option in value.choices:
        # In Python True == 1, but `removal_after: true` is a slip.
        if type(option) is type(given) and option == given:
            return option
    if value.least is not None and type(given) is int and given >= value.least:
        if given > value.most:
            raise SetupError("number_too_large", path, most=value.most)
        return given
    if not value.choices:
        raise SetupError("not_a_number", path, value=written, least=value.least)
    raise SetupError("bad_choice", path, value=written, choices=list(value.choices), least=value.least)


def _text(value: TextValue, written: Any, path: Path) -> str:
    given = text(written, path)
    if len(given) > value.longest:
        raise SetupError("text_too_long", path, most=value.longest)
    return given if value.lines else " ".join(given.split())


def _count(written: Any, path: Path) -> Count:
    if not isinstance(written, Mapping):
        return read_choice(ChoiceValue((REST,), 0, LARGEST_NUMBER), written, path)
    _limit(len(written), MOST_TABLE_SIZES, path)
    by_size = {
        int(read_choice(_NUMBER, size, (*path, str(size)))): int(
            read_choice(_NUMBER, many, (*path, str(size)))
        )
        for size, many in written.items()
    }
    return tuple(sorted(by_size.items()))


def _limit(count: int, most: int, path: Path) -> None:
    if count > most:
        raise SetupError("too_many_entries", path, count=count, most=most)
