"""The events of the master's step-by-step account. `action` is always an ability's key."""

from dataclasses import dataclass
from typing import Literal

from engine.events import Event


@dataclass(slots=True)
class OrderWorked(Event):
    """One effect of an order: an ability with several has a line for each."""

    kind = "order_worked"

    actor: str
    action: str
    args: tuple[str, ...]
    effect: str
    moved_to: str | None  # Where it landed, if not where it was sent.


Failure = Literal[
    "blocked",
    "actor_out",
    "not_hanged",
    "busy",  # He performs his team's order instead.
    "guarded",  # The target is protected from orders.
    "target_out",
    "target_in",  # There was nobody to bring back.
    "condition",
    "chance",
    "disputed",  # Another order of the kind says otherwise.
    "same_player",  # Its two targets became one.
    "no_ballot",
    "no_tie",
    "not_in_tie",
    "no_dose",
]


@dataclass(slots=True)
class OrderFailed(Event):
    kind = "order_failed"

    actor: str
    action: str
    args: tuple[str, ...]
    effect: str
    moved_to: str | None
    reason: Failure


@dataclass(slots=True)
class TeamDisagreed(Event):
    kind = "team_disagreed"

    side: str


@dataclass(slots=True)
class LetterCollected(Event):
    kind = "letter_collected"

    actor: str
    action: str
    text: str

    @property
    def needs_master(self) -> bool:
        return True


@dataclass(slots=True)
class MorningWanted(Event):
    """The rulebook leaves the morning to the master."""

    kind = "morning_wanted"

    @property
    def needs_master(self) -> bool:
        return True


@dataclass(slots=True)
class OwnGoal(Event):
    kind = "own_goal"

    seat: str
    deliberate: bool


@dataclass(slots=True)
class VoteLapsed(Event):
    """The candidate left the game after the vote was cast."""

    kind = "vote_lapsed"

    seat: str
    candidate: str


@dataclass(slots=True)
class BallotStolen(Event):
    kind = "ballot_stolen"

    seat: str
    thief: str
    transferred: bool


@dataclass(slots=True)
class BallotReweighed(Event):
    kind = "ballot_reweighed"

    seat: str
    author: str
    weight: int


@dataclass(slots=True)
class Counted(Event):
    kind = "counted"

    candidate: str | None  # None for those who abstained.
    ballots: tuple[tuple[str, int], ...]  # Each voter, with his weight.


Verdict = Literal[
    # Nobody is condemned:
    "no_ballots",
    "tie",
    "abstained",
    "no_majority",
    # The seats are:
    "most_votes",
    "picked",
    "lot",
    "first",
    "all",
    # A condemned seat stays:
    "covered",
    "pardoned",
    "stood_in",  # The other seats, his bodyguards, are hanged in his place.
]


@dataclass(slots=True)
class Sentenced(Event):
    kind = "sentence"

    outcome: Verdict
    seats: tuple[str, ...]


@dataclass(slots=True)
class Survived(Event):
    kind = "survived"

    seat: str
    action: str
    how: Literal["protected", "bodyguard", "immune", "luck"]


@dataclass(slots=True)
class ArmourHit(Event):
    kind = "armour_hit"

    seat: str
    held: bool


@dataclass(slots=True)
class Fell(Event):
    kind = "fell"

    seat: str
    cause: str  # The ability that began it.
    how: Literal["kill", "delayed", "bodyguard", "trap", "taken_along", "grief"]


@dataclass(slots=True)
class Penalty(Event):
    kind = "penalty"

    seat: str
    slot: str
    count: int
    removes: bool


@dataclass(slots=True)
class RoleChanged(Event):
    kind = "role_changed"

    seat: str
    before: str | None
    role: str
    how: Literal["converted", "succeeded", "inherited", "became", "master"]
