"""The actions that come with a seat rather than with a role."""

from engine.orders import BALLOT as BALLOT
from engine.orders import OWN, PERFORMER, TARGET, Action, Slot
from engine.orders import UNVOTE as UNVOTE
from engine.orders import VOTE as VOTE

TEAM = Slot("team", shared=True)

PASS = Action("pass", OWN, ("night",), withdraws=True)
MAFIA_SHOT = Action("mafia_shot", TEAM, ("night",), (PERFORMER, TARGET))
NO_SHOT = Action("no_shot", TEAM, ("night",), withdraws=True)
