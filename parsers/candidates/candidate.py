"""An order that a message could be giving."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum, auto
from itertools import product

from engine.orders import Order
from parsers.clauses.clause import Argument, Clause
from parsers.lexicon.cues import Cue
from parsers.lexicon.frames import Frame, Place, Strength
from parsers.lexicon.scope import PhaseSlot
from parsers.mentions.mention import Mention, Symbol
from parsers.russian.morphology import VerbForm

BLANK = ""  # An argument that the message does not give.


class Ground(IntEnum):
    """Why a clause is taken to speak of an action, the weakest first."""

    NONE = 0
    BARE = auto()  # The message is nothing but names.
    BOLD = auto()
    PHRASE = auto()  # «За Юлю»
    LABEL = auto()  # «Стрелок: Паша»
    GENERAL = auto()  # «Иду к Олегу», or the role's name.
    HINT = auto()
    WORD = auto()


class Tie(StrEnum):
    """How a name is joined to the action."""

    CLAUSE = auto()  # It is in the clause that speaks of it.
    FRAGMENT = auto()  # Its clause has nothing else to be about: «нет, лучше Диму».
    LOOSE = auto()


class Fit(IntEnum):
    NONE = 0
    RARE = 1
    USUAL = 2  # Its case and preposition are the place's own.
    STATED = 3  # A label, or the verb whose subject it is, puts it there.


@dataclass(frozen=True, slots=True, eq=False)
class Head:
    """The clause that speaks of an action, and the word by which it does."""

    clause: Clause
    word: Mention
    ground: Ground
    strength: Strength = Strength.NONE


@dataclass(frozen=True, slots=True, eq=False)
class Binding:
    """A name in one of the action's places."""

    place: Place
    clause: Clause
    word: Mention
    argument: Argument | None  # None for the sender of «стреляю», and for a choice.
    seats: tuple[str, ...]
    head: Head | None
    tie: Tie
    fit: Fit
    by_form: Fit = Fit.NONE  # What its case and preposition alone say.
    claimed: bool = False  # A label gives it to another place.

    @property
    def start(self) -> int:
        return self.word.token.start

    @property
    def is_object(self) -> bool:
        """Somebody does something to a player in the first person, and the parser has no word for it."""
        clause, argument = self.clause, self.argument
        acts = clause.form in (VerbForm.MINE, VerbForm.OURS) and Cue.CHAT not in clause.cues
        named = argument is not None and argument.is_name and not argument.refused and self.fit >= Fit.USUAL
        return acts and named and not clause.moods and self.word.symbol is Symbol.PERSON

    @property
    def stands(self) -> bool:
        """It reads as an argument of an order, whether or not it is the one chosen."""
        refused = self.argument is not None and self.argument.refused
        placed = self.fit > Fit.NONE and self.tie is not Tie.LOOSE and not self.claimed
        return placed and not (refused or self.clause.moods)


@dataclass(slots=True, eq=False)
class Candidate:
    frame: Frame
    move: PhaseSlot
    head: Head | None
    bindings: tuple[Binding, ...] = ()
    ground: Ground = field(init=False)
    clauses: list[Clause] = field(init=False)  # Those that give the order.
    gaps: list[Place] = field(init=False)  # The places that it needs and has no name for.

    def __post_init__(self) -> None:
        filled = [binding.place for binding in self.bindings]
        self.ground = self.head.ground if self.head else Ground.NONE
        self.clauses = self._own_clauses()
        self.gaps = [place for place in self.frame.places if place not in filled and not place.param.optional]

    def _own_clauses(self) -> list[Clause]:
        """In «вчера лечил Юлю, сегодня Олега» the first clause only lends its verb."""
        named = [binding.clause for binding in self.bindings]
        if self.head and all(clause is self.head.clause for clause in named):
            return [self.head.clause]
        arguments = self.head.clause.arguments if self.head else ()
        aimed = any(each.seats and each.person.pronoun not in ("speaker", "me") for each in arguments)
        lends = named and aimed and all(binding.tie is not Tie.LOOSE for binding in self.bindings)
        own = [self.head.clause] if self.head and not lends else []
        return sorted({*own, *named}, key=lambda clause: clause.index)

    @property
    def order(self) -> Order:
        return next(self.sketches())

    def sketches(self) -> Iterator[Order]:
        """One order for each player that its names may mean."""
        choices: list[tuple[str, ...]] = []
        for place in self.frame.places:
            given = [binding.seats or (BLANK,) for binding in self.bindings if binding.place is place]
            choices += given or ([] if place.param.optional else [(BLANK,)])
        return (Order(self.frame.key, args) for args in product(*choices))
