"""Seeded random rulebooks, drawn from the format's own declarations so that a new key is covered at once."""

from random import Random

from engine.rulebook.effects import EFFECTS, USUAL_ORDER
from engine.rulebook.format import Ability, DayRules, EndRules, NightRules, Role, Side
from engine.rulebook.keys import (
    AnswersValue,
    ChoiceValue,
    EffectValue,
    GroupValue,
    ListValue,
    ReferenceValue,
    keys_of,
)
from engine.rulebook.reading import read_rulebook
from engine.rules import SetupError

# Names that no template has of its own, so a test can tell where each got to.
_ROLES = ["Аптекарь", "Бондарь", "Ворожея", "Гончар", "Дьяк", "Егерь", "Жнец"]
_ABILITIES = ["ворожба", "дурман", "зарок", "капкан", "морок", "оберег", "пагуба", "сглаз"]
NAMES = {
    "sides": {"s0": "селяне", "s1": "банда Койотов", "s2": "Кырбыз"},
    "roles": {f"r{number}": name for number, name in enumerate(_ROLES)},
    "abilities": {f"a{number}": name for number, name in enumerate(_ABILITIES)},
}
TEAMS = {"s1": ["a0"], "s2": ["a1"]}
OWN = [key for key in NAMES["abilities"] if key not in ("a0", "a1")]


def random_rulebook(seed: int) -> dict:
    """It can be dealt to seven players or more."""
    lot = Random(seed)
    while True:
        book = _book(lot)
        try:
            read_rulebook(book)
        except SetupError as fault:
            # Mending only the faulty entries keeps rare keys as likely as the rest.
            for _ in range(30):
                if not (fault := _mended(book, fault, lot)):
                    return book
        else:
            return book


def _book(lot):
    book = {section: {key: _entry(section, key, lot) for key in names} for section, names in NAMES.items()}
    book |= {
        "day": _group(DayRules, lot, 0.3),
        "night": _group(NightRules, lot, 0.2),
        "end": _group(EndRules, lot, 0.1),
    }
    if lot.random() < 0.4:
        book["night"]["order"] = lot.sample(list(USUAL_ORDER), len(USUAL_ORDER))
    return book | {"removal_after": lot.choice([1, 2, "never"])}


def _mended(book, fault, lot):
    for section, key, *_ in (one.path for one in (fault, *fault.others)):
        if section in NAMES:
            book[section][key] = _entry(section, key, lot)
    try:
        read_rulebook(book)
    except SetupError as next_fault:
        return next_fault
    return None


def _entry(section, key, lot):
    entry = _group({"sides": Side, "roles": Role, "abilities": Ability}[section], lot, 0.14)
    entry["name"] = NAMES[section][key]
    if section == "sides":
        return entry | {"abilities": TEAMS.get(key, []), "knows_team": key != "s0" and lot.random() < 0.8}
    if section == "roles":
        side = {"r0": "s0", "r1": "s1"}.get(key) or lot.choice(list(NAMES["sides"]))
        return entry | {
            "side": side,
            "count": "rest" if key == "r0" else 1,
            "abilities": lot.sample(OWN, lot.randint(0, 2)),
        }
    return entry


def _group(of, lot, chance):
    written = {}
    for key in keys_of(of):
        if isinstance(key.value, EffectValue):
            written |= _value(key.value, lot)
        elif key.required or lot.random() < (0.9 if key.name == "what" else chance):
            written[key.name] = _value(key.value, lot)
    return {name: value for name, value in written.items() if value not in (None, [None])}


def _value(value, lot):
    match value:
        case ChoiceValue():
            numbers = [] if value.least is None else [value.least, value.least + 1, min(value.most, 3)]
            return lot.choice([*value.choices, *numbers])
        case ReferenceValue():
            return lot.choice([*value.words, *value.words, *NAMES[value.section]])
        case ListValue():
            items = [_value(value.item, lot) for _ in range(lot.randint(1, 2))]
            return [item for item in items if item is not None]
        case GroupValue():
            return _group(value.of, lot, 0.5)
        case EffectValue():
            key = lot.choice([*EFFECTS, "kill", "kill", "learn", "learn", "learn"])
            return {"do": key} | _group(EFFECTS[key], lot, 0.2)
        case AnswersValue():
            return {"yes": "в яблочко", "s1": "чёрный"}
    return None
