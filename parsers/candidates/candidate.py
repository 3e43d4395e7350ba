"""An order that a message could be giving."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum, StrEnum, auto
from itertools import product

from engine.orders import Order
from parsers.clauses.clause import Argument, Clause
from parsers.lexicon.frames import Frame, Place, Strength
from parsers.lexicon.scope import PhaseSlot
from parsers.mentions.mention import Mention

BLANK = ""  # An argument that the message does not give.
_SPEAKER = ("speaker", "me")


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
    def stands(self) -> bool:
        """It reads as an argument of an order, whether or not it is the one chosen."""
        refused = self.argument is not None and self.argument.refused
        placed = self.fit > Fit.NONE and self.tie is not Tie.LOOSE and not self.claimed
        return placed and not (refused or self.clause.moods)


class Candidate:
    def __init__(self, frame: Frame, move: PhaseSlot, head: Head | None, *bindings: Binding) -> None:
        self.frame, self.move, self.head, self.bindings = frame, move, head, bindings
        self.ground = head.ground if head else Ground.NONE
        self.withdraws = frame.action.withdraws
        self.words = {binding.word for binding in bindings}
        filled = [binding.place for binding in bindings]
        # The places that it needs and has no name for.
        self.gaps = [place for place in frame.places if place not in filled and not place.param.optional]
        # The clauses that give the order. In «вчера лечил Юлю, сегодня Олега» the first only lends its verb.
        clauses = {binding.clause for binding in bindings}
        tied = head and bindings and all(each.tie is not Tie.LOOSE for each in bindings)
        aimed = head and any(a.seats and a.person.pronoun not in _SPEAKER for a in head.clause.arguments)
        clauses |= {head.clause} if head and not (tied and aimed) else set()
        self.clauses = sorted(clauses, key=lambda each: each.index)
        self.order = next(self.sketches())

    def sketches(self) -> Iterator[Order]:
        """One order for each player that its names may mean."""
        choices: list[tuple[str, ...]] = []
        for place in self.frame.places:
            given = [binding.seats or (BLANK,) for binding in self.bindings if binding.place is place]
            choices += given or ([] if place.param.optional else [(BLANK,)])
        return (Order(self.frame.key, args) for args in product(*choices))
