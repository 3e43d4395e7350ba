"""What players and the master can ask of the rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Self

PhaseKind = Literal["day", "night"]


@dataclass(frozen=True, slots=True)
class Order:
    action: str
    args: tuple[str, ...] = ()

    @classmethod
    def from_list(cls, parts: Sequence[str]) -> Self:
        return cls(parts[0], tuple(parts[1:]))

    def as_list(self) -> list[str]:
        return [self.action, *self.args]


@dataclass(frozen=True, slots=True)
class Sent:
    """An order with the seat that gave it."""

    sender: str
    order: Order


@dataclass(frozen=True, slots=True)
class Slot:
    """A place for one standing order: a later accepted order in it replaces the earlier."""

    key: str
    shared: bool = False  # One for the sender's whole team.
    ballot: bool = False  # Counted in public; the order's first argument, if any, is the candidate.
    collects: bool = False  # A later order joins the earlier ones, until a withdrawal.


@dataclass(frozen=True, slots=True)
class Param:
    key: str
    choices: tuple[str, ...] | None = None  # None: the name of a seat.
    optional: bool = False
    many: bool = False  # Takes all the remaining arguments.
    text: bool = False  # The player's whole message, unread.


@dataclass(frozen=True, slots=True)
class Action:
    key: str
    slot: Slot
    phases: tuple[PhaseKind, ...]
    params: tuple[Param, ...] = ()
    withdraws: bool = False  # Empties its slot, as `pass` does. A slot has one such action.
    in_thread: bool = False  # May be given in the public thread by day.
    effect: str | None = None  # For a profession: the built-in effect whose verbs also name it.
    words: tuple[str, ...] = ()  # What players may call it; its name first.
    # For a rulebook's ability:
    effects: tuple[str, ...] = ()  # Each with its variant, if any: "kill", "learn visitors". `do` first.
    holders: tuple[str, ...] = ()  # The names of the roles that have it.
    team: tuple[str, ...] = ()  # If it is a team's, what players may call that side; its name first.

    @property
    def abstains(self) -> bool:
        return self.slot.ballot and not (self.params or self.withdraws)

    @property
    def free_text(self) -> bool:
        """Its one argument is the message as it came."""
        return any(param.text for param in self.params)


@dataclass(frozen=True, slots=True)
class Refusal:
    """Why an order is not accepted. Templates put the code into words."""

    code: str
    names: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Debt:
    """A slot that a seat has not filled yet."""

    slot: Slot
    mandatory: bool


@dataclass(frozen=True, slots=True)
class Act:
    """The master's ruling. The kinds named below mean the same everywhere, and a ruleset may have more."""

    kind: str
    seat: str | None = None
    value: str | None = None
    about: str | None = None  # For DECIDE, the question that it answers.


REMOVE = "remove"  # The seat leaves the game.
REVIVE = "revive"  # The seat stays in the game, or returns to it.
EXCUSE = "excuse"  # No penalty this round for leaving the slot `value` empty.
NAME_WINNER = "name_winner"  # `value` is a side or "draw".
GIVE_RESULT = "give_result"  # The seat is told `value` in private.
REPLACE_RESULT = "replace_result"  # The same, in place of the seat's results of this phase.
DECIDE = "decide"  # Answers a DecisionWanted. The seat is told `value` in private, if there is one.


@dataclass(frozen=True, slots=True)
class ActKind:
    """Describes a kind of Act well enough to draw a form for it."""

    key: str
    needs_seat: bool = True
    value: Literal["none", "number", "text", "choice"] = "none"
    choices: tuple[str, ...] = ()
    at_once: bool = True  # May be passed to `intervene`; every kind may be passed to `resolve`.


OWN = Slot("own")
BALLOT = Slot("vote", ballot=True)

# The places of names in an order, in the sequence in which they stand.
PERFORMER = Param("performer")
TARGET = Param("target")
SECOND = Param("second")
RECIPIENT = Param("recipient")

VOTE = Action("vote", BALLOT, ("day",), (TARGET,), in_thread=True)
ABSTAIN = Action("abstain", BALLOT, ("day",), in_thread=True)
UNVOTE = Action("unvote", BALLOT, ("day",), withdraws=True, in_thread=True)
