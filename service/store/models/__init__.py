"""The tables. Enums are stored by name, so a name is never changed without a migration."""

from service.store.models.base import Base, Source
from service.store.models.channels import Account, Channel, Contact
from service.store.models.community import Admission, Applicant, EndedLogin, Invitation, Series, Signup
from service.store.models.games import (
    Game,
    GameStatus,
    LogEntry,
    Outcome,
    Phase,
    PhaseStatus,
    Purpose,
    Seat,
    Thread,
)
from service.store.models.hosts import Alarm, Claim, Installation, Master
from service.store.models.messages import (
    BoardPost,
    Message,
    PostVersion,
    Proof,
    Reason,
    Status,
    StoredOrder,
)
from service.store.models.outbox import Delivery, Letter, LetterKind, Post
from service.store.models.rulebooks import OwnRulebook

__all__ = [
    "Account",
    "Admission",
    "Alarm",
    "Applicant",
    "Base",
    "BoardPost",
    "Channel",
    "Claim",
    "Contact",
    "Delivery",
    "EndedLogin",
    "Game",
    "GameStatus",
    "Installation",
    "Invitation",
    "Letter",
    "LetterKind",
    "LogEntry",
    "Master",
    "Message",
    "Outcome",
    "OwnRulebook",
    "Phase",
    "PhaseStatus",
    "Post",
    "PostVersion",
    "Proof",
    "Purpose",
    "Reason",
    "Seat",
    "Series",
    "Signup",
    "Source",
    "Status",
    "StoredOrder",
    "Thread",
]
