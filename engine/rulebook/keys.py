"""How the format declares its keys. The reader, the writer and the editor's form all work from these."""

from dataclasses import MISSING, dataclass, field, fields
from functools import cache
from typing import Any, Literal

from engine.rules import Setting

LARGEST_NUMBER = 1000
REST = "rest"

Section = Literal["sides", "roles", "abilities"]
# How many: a number, "rest", or pairs of a table's size and the number from that size up.
Count = int | str | tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class TextValue:
    longest: int = 80
    lines: bool = False


@dataclass(frozen=True)
class ChoiceValue:
    choices: tuple[Setting, ...] = ()
    least: int | None = None  # If set, a whole number from this one up to `most` will do too.
    most: int = LARGEST_NUMBER


@dataclass(frozen=True)
class ReferenceValue:
    """The key of a side, a role or an ability, or else one of `words`."""

    section: Section
    words: tuple[str, ...] = ()


@dataclass(frozen=True)
class ListValue:
    """A single item may be written without the brackets."""

    item: "Value"
    most: int = 200


@dataclass(frozen=True)
class GroupValue:
    """A mapping with the keys that the class `of` declares."""

    of: type


@dataclass(frozen=True)
class EntriesValue:
    """Groups under keys of the master's own."""

    of: type
    most: int
    reserved: tuple[str, ...] = ()


@dataclass(frozen=True)
class EffectValue:
    """`do` names an effect, and that effect's keys stand beside it."""


@dataclass(frozen=True)
class CountValue:
    """See Count."""


@dataclass(frozen=True)
class StepsValue:
    """A list of steps, each a name or a list of names."""

    most: int = 500


@dataclass(frozen=True)
class AnswersValue:
    """The master's words for an answer, by "yes", "no", or the key of a side or a role."""


Value = (
    TextValue
    | ChoiceValue
    | ReferenceValue
    | ListValue
    | GroupValue
    | EntriesValue
    | EffectValue
    | CountValue
    | StepsValue
    | AnswersValue
)

NAME = TextValue()
PARAGRAPHS = TextValue(4000, lines=True)
WORDS = ListValue(NAME, most=30)
A_SIDE, A_ROLE, AN_ABILITY = ReferenceValue("sides"), ReferenceValue("roles"), ReferenceValue("abilities")


@dataclass(frozen=True)
class Key:
    name: str  # As it is written. The attribute ends in "_" where Python reserves the word.
    attribute: str
    value: Value
    default: Any
    required: bool
    rare: bool  # The editor folds it away.
    shown_if: tuple[str, ...] | None  # Another key of the group, then the values for which this one matters.


def declare(
    value: Value, default: Any = MISSING, *, rare: bool = False, shown_if: tuple[str, ...] | None = None
) -> Any:
    """A field of a dataclass that is a key of the format. With no default it is required."""
    return field(default=default, metadata={"value": value, "rare": rare, "shown_if": shown_if})


def one_of(*choices: Setting, least: int | None = None, **showing: Any) -> Any:
    """The default stands first."""
    return declare(ChoiceValue(choices, least), choices[0], **showing)


def number(default: Any = MISSING, least: int = 0, most: int = LARGEST_NUMBER, *, rare: bool = False) -> Any:
    return declare(ChoiceValue((), least, most), default, rare=rare)


def list_of(item: Value, **showing: Any) -> Any:
    return declare(ListValue(item), (), **showing)


@cache
def keys_of(declaring: Any) -> tuple[Key, ...]:
    return tuple(
        Key(
            name=it.name.removesuffix("_"),
            attribute=it.name,
            value=it.metadata["value"],
            default=None if it.default is MISSING else it.default,
            required=it.default is MISSING,
            rare=it.metadata["rare"],
            shown_if=it.metadata["shown_if"],
        )
        for it in fields(declaring)
        if "value" in it.metadata
    )
