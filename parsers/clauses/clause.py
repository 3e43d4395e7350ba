"""A clause, and the people that it names."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto

from parsers.lexicon.cues import Cue
from parsers.mentions.mention import Mention, Span, Symbol
from parsers.mentions.people import Person
from parsers.russian.morphology import Cases, VerbForm


class Mood(StrEnum):
    """Why a clause may not be meant as it stands. Each has a veto."""

    QUOTED = auto()
    NEGATED = auto()
    ASKED = auto()
    WISHED = auto()
    POSTPONED = auto()
    PAST = auto()


@dataclass(slots=True, eq=False)
class Argument:
    mention: Mention
    person: Person
    seats: Mapping[str, Cases]  # Whom it may mean; for a pronoun, the likeliest first.
    preposition: str = ""
    owned: Mention | None = None  # The noun that stands between the preposition and the name.
    label: Mention | None = None
    refused: bool = False
    link: Cue | None = None  # AND or OR, to the argument before it.
    headed: bool = False  # It stands after a colon or a dash.
    bold: bool = False

    @property
    def start(self) -> int:
        return self.mention.token.start

    @property
    def is_nominative(self) -> bool:
        return not self.preposition and "nom" in self.person.cases

    @property
    def is_name(self) -> bool:
        """Surely a player, and no pronoun."""
        return bool(self.person.seats) and self.person.sure


@dataclass(slots=True, eq=False)
class Sentence:
    number: int
    line: int
    listed: bool = False  # An item of a list.
    stop: str = ""  # The mark that ends it.
    clauses: list["Clause"] = field(default_factory=list)


@dataclass(slots=True, eq=False)
class Clause:
    sentence: Sentence
    mentions: Sequence[Mention]
    verb: Mention | None
    arguments: Sequence[Argument]
    mark: str  # The punctuation before it, within the sentence: «,» or «:».
    in_quotes: bool
    cues: frozenset[Cue]
    acting: Sequence[Mention]  # Words that may speak of an action.
    strays: Sequence[Mention]  # Words that mean nothing to the parser.
    index: int = 0  # In the message.
    moods: Mapping[Mood, Mention] = field(default_factory=dict)  # Each with the word that shows it.

    @property
    def span(self) -> Span:
        return self.mentions[0].token.start, self.mentions[-1].token.end

    @property
    def names(self) -> list[Argument]:
        return [each for each in self.arguments if each.is_name]

    @property
    def form(self) -> VerbForm | None:
        return self.verb.verb if self.verb else None

    @property
    def third(self) -> bool:
        """Its verb may have a player for its subject."""
        return self.verb is not None and self.verb.symbol is Symbol.THIRD_PERSON

    @property
    def is_fragment(self) -> bool:
        """Names and small words, with no verb or noun of their own: «а лучше к Диме»."""
        return not (self.strays or self.acting or Cue.CHAT in self.cues or any(m.verb for m in self.mentions))

    def having(self, cues: frozenset[Cue] | set[Cue]) -> Mention | None:
        if self.cues.isdisjoint(cues):
            return None
        return next(mention for mention in self.mentions if not mention.cues.isdisjoint(cues))
