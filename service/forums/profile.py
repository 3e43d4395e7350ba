"""What a profile says about an engine. The profiles themselves are the files in profiles/."""

import re
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

import yaml
from pydantic import BaseModel, BeforeValidator, ConfigDict

PROFILES = Path(__file__).parent / "profiles"


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Pick(Section):
    """Where a value is: the text or an attribute of an element, or the first group of a pattern in it."""

    css: str | None = None  # None: the element in hand.
    attribute: str | None = None
    pattern: re.Pattern[str] | None = None
    without: str | None = None  # Elements whose text is left out.


def _spell_out(picks: Any) -> Any:
    listed = picks if isinstance(picks, list) else [picks]
    return [{"css": pick} if isinstance(pick, str) else pick for pick in listed]


# Tried in turn, so that one profile covers several versions and themes. A bare string is a selector.
Picks = Annotated[tuple[Pick, ...], BeforeValidator(_spell_out)]


class PostLayout(Section):
    each: str
    body: str
    id: Picks
    author: Picks
    author_id: Picks
    time: Picks
    link: Picks = ()
    address: str  # The post's address relative to the page, where `link` finds none.
    member: str | None = None  # Proves that an author whose id is not shown is no guest.
    guest_id: str | None = None
    withheld: str | None = None  # Marks a deleted or unapproved post, which the public does not see.
    edit_notice: str | None = None
    edit_time: Picks = ()


class BodyLayout(Section):
    drop: str | None = None
    merge_mark: str | None = None  # Stands between merged posts, where wording.yaml does not cover it.
    rename: dict[Literal["blockquote", "s", "code", "div"], str] = {}


class PagerLayout(Section):
    box: str
    current: str
    last: str | None = None


class FormLayout(Section):
    form: str
    link: Picks = ()  # Leads from the thread to the form, unless the form is on the thread's page.
    address: str | None = None  # The same, relative to the thread, where no link is shown.
    button: str | None = None
    tick: tuple[str, ...] = ()
    omit: re.Pattern[str] | None = None
    set: dict[str, str] = {}
    pause: float = 0  # Seconds between receiving the form and sending it.


class LoginLayout(FormLayout):
    username: str
    password: str
    signed_in: str
    demanded: str | None = None  # Marks a page that is shown in place of the thread.


class ReplyLayout(FormLayout):
    message: Picks  # The field's name.
    flood_seconds: int = 30


Dialect = Literal["bbcode", "xenforo", "markdown", "html", "plain"]


class Profile(Section):
    title: str
    detect: str
    detect_address: re.Pattern[str] | None = None  # For an engine whose login page bears no mark of it.
    api: Literal["mybb", "xenforo"] | None = None
    tidy: tuple[tuple[re.Pattern[str], str], ...] = ()  # Turns any address of the thread into its usual view.
    home: Picks = ()  # An address of the thread that outlives any one post.
    zone: Picks = ()  # Where the board names the zone of its local times.
    notices: str
    post: PostLayout
    body: BodyLayout = BodyLayout()
    pager: PagerLayout
    dialect: Dialect
    paste_dialect: Dialect | None = None  # If the editor that people see takes something else.
    login: LoginLayout | None = None
    reply: ReplyLayout | None = None
    bars_robots: bool = False  # Its forms for writing must be filled in by an anti-bot script.


@cache
def profiles() -> dict[str, Profile]:
    return {
        path.stem: Profile.model_validate(yaml.safe_load(path.read_text(encoding="utf-8")))
        for path in sorted(PROFILES.glob("*.yaml"))
    }
