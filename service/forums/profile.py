"""What a profile says about an engine. The profiles themselves are the files in profiles/."""

import re
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

import yaml
from pydantic import BaseModel, BeforeValidator, ConfigDict, model_validator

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


class RootLayout(Section):
    """The board's root is the address of a link that every member sees, up to these characters."""

    link: Picks
    before: str


class SearchLayout(Section):
    address: str  # Leads to the profile of the member with this {name}.
    id: Picks
    name: Picks


class RowLayout(Section):
    each: str
    id: Picks
    link: Picks
    subject: Picks
    members: str | None = None  # Links to the profiles of the sender, or of all in the conversation.
    time: Picks = ()
    replies: Picks = ()


class ComposeLayout(FormLayout):
    """Its `address` opens the form with the member {id} as the recipient."""

    blank: str  # Opens it with none.
    recipient: str  # Matches if the board has taken him as one.
    recipient_name: str | None = None  # The field to type his name in, where there is no `address`.
    subject: str
    message: str


class DeleteLayout(FormLayout):
    mark: str  # The field for the {index}th message.
    confirmation: FormLayout


class MessagesLayout(Section):
    """Private messages. Its addresses are relative to the board's root."""

    root: RootLayout
    profile: str
    search: SearchLayout | None = None
    name_pages: tuple[str, ...] = ()  # Where `name` finds what member {id} is called now.
    name: str = ""
    conversations: bool = False  # A row of the inbox holds many messages, and they can be edited.
    inbox: str
    sent: tuple[str, ...]
    listing: str  # Matches a folder's page, even an empty one.
    next: Picks
    row: RowLayout
    stored: Picks = ()
    capacity: Picks = ()  # Without it, `stored` is a percentage.
    held: str | None = None  # For a board that holds messages back when the inbox is full.
    message: PostLayout  # Only what differs from `post` is written.
    compose: ComposeLayout
    delete: DeleteLayout | None = None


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
    messages: MessagesLayout | None = None

    @model_validator(mode="before")
    @classmethod
    def _draw_messages_as_posts(cls, given: dict[str, Any]) -> dict[str, Any]:
        if messages := given.get("messages"):
            messages["message"] = given["post"] | messages.get("message", {})
        return given

    @property
    def deletes_messages(self) -> bool:
        return bool(self.messages and self.messages.delete)

    @property
    def has_messages(self) -> bool:
        return self.messages is not None or self.api == "mybb"


@cache
def profiles() -> dict[str, Profile]:
    return {
        path.stem: Profile.model_validate(yaml.safe_load(path.read_text(encoding="utf-8")))
        for path in sorted(PROFILES.glob("*.yaml"))
    }
