"""The master's choices that are neither rules nor calendar. He may change them during a game."""

from datetime import timedelta
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from parsers.document import Colour
from service.play.core.calendar import Duration

Place = Literal["talk", "votes", "private"]


class Options(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    autopilot: bool = False
    post_votes: bool = True  # At the deadline.
    post_votes_every: Duration | None = None
    # Where votes count, and any other orders that may be given in the open.
    votes_in: tuple[Place, ...] = Field(default=("talk", "votes", "private"), min_length=1)
    bold_votes: bool = False
    vote_colour: Colour | None = None  # The name in a posted vote must be in it, and a name in it is a vote.
    close_on_majority: bool = False
    close_when_all_moved: bool = False
    closing_notice: Duration = timedelta(minutes=10)  # From either of those to the new deadline.
    posts_per_day: int | None = Field(default=None, ge=1, le=1000)  # The least that a player should post.
    silent_nights: bool = False
    dead_may_post: bool = False
    reveal_clones: bool = False  # In the chronicle, after the end.
    clones: bool = False  # A seat's note names the person behind it.
    open_lineup: bool = True  # The rules post lists the roles in play.
    rules_text: str = ""  # The master's own, in place of the generated rules.
    role_names: dict[str, str] = {}
    role_descriptions: dict[str, str] = {}
    greeting: str = ""
    farewell: str = ""
