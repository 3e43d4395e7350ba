"""One page of a board, split into its posts and the frame around them."""

from dataclasses import dataclass, replace

from selectolax.lexbor import LexborNode

from service.forums import dom
from service.forums.client import HttpReply
from service.forums.dates import BoardZone, DateReader, puts_month_first
from service.forums.ports import ForumError, ForumFault, ForumPost
from service.forums.post_bodies import clean_body, is_merged
from service.forums.profile import PostLayout, Profile


@dataclass(frozen=True, slots=True)
class ForumPage:
    reply: HttpReply
    profile: Profile
    base: str
    # Links, forms and notices are looked for only here, where no member can plant them.
    frame: LexborNode
    posts: tuple[ForumPost, ...] = ()
    withheld: tuple[str, ...] = ()  # The bodies of deleted and unapproved posts.

    @property
    def is_thread(self) -> bool:
        return bool(self.posts or self.withheld)

    def has(self, css: str | None) -> bool:
        return dom.first(self.frame, css) is not None

    def link(self, href: str | None) -> str:
        if not href:
            return ""
        return dom.resolve(self.reply.url if href.startswith("#") else self.base, href)


@dataclass(frozen=True, slots=True)
class _CutPost:
    id: str
    heading: LexborNode  # All of the post but its body.
    body: str | None
    edited: bool
    edit_time: str
    withheld: bool


def read_page(reply: HttpReply, profile: Profile, zone: BoardZone) -> ForumPage:
    root = dom.parse(reply.text)
    base_tag = dom.first(root, "base[href]")
    base = dom.resolve(reply.url, (base_tag.attributes["href"] or "") if base_tag else "")
    layout = profile.post
    # The last first: in a page with an unclosed tag, each post holds all the later ones.
    cut = [_cut_out(node, profile) for node in reversed(dom.select(root, layout.each))]
    entries: dict[str, _CutPost] = {}
    for entry in filter(None, reversed(cut)):
        entries.setdefault(entry.id, entry)  # An advertisement may borrow the id of the post above it.

    shown = [entry for entry in entries.values() if not entry.withheld]
    dates = DateReader(
        zone.given(dom.pick(root, profile.zone)),
        reply.sent_at,
        puts_month_first(dom.pick(entry.heading, layout.time) for entry in shown),
    )
    page = ForumPage(reply, profile, base, root)
    return replace(
        page,
        posts=tuple(_post(entry, page, dates) for entry in shown),
        withheld=tuple(entry.body or "" for entry in entries.values() if entry.withheld),
    )


def _cut_out(node: LexborNode, profile: Profile) -> _CutPost | None:
    layout = profile.post
    post_id = dom.pick(node, layout.id)
    if not post_id:
        return None  # An advertisement dressed as a post.
    edit_time = dom.pick(node, layout.edit_time)
    notices = dom.select(node, layout.edit_notice)
    dom.remove(notices)
    body = dom.first(node, layout.body)
    html = None if body is None else clean_body(body, profile.body)
    dom.remove([node] if body is None else [node, body])
    withheld = dom.first(node, layout.withheld) is not None
    return _CutPost(post_id, node, html, bool(notices), edit_time, withheld)


def _post(entry: _CutPost, page: ForumPage, dates: DateReader) -> ForumPost:
    layout = page.profile.post
    author = dom.pick(entry.heading, layout.author)
    time = dom.pick(entry.heading, layout.time)
    stamp = dates.read(time)
    if entry.body is None or stamp is None or not author:
        # Skipping the post could lose a vote.
        raise ForumError(ForumFault.LAYOUT, f"#{entry.id} {time}".strip())
    edit = dates.read(entry.edit_time)
    return ForumPost(
        id=entry.id,
        author_id=_author_id(entry.heading, layout, author),
        author=author,
        posted_at=stamp.moment,
        body=entry.body,
        markup="html",
        url=page.link(dom.pick(entry.heading, layout.link) or layout.address.format(id=entry.id)),
        precision=stamp.precision,
        edited=entry.edited or is_merged(entry.body, page.profile.body),
        edited_at=edit.moment if edit else None,
    )


def _author_id(heading: LexborNode, layout: PostLayout, author: str) -> str:
    if found := dom.pick(heading, layout.author_id):
        return "" if found == layout.guest_id else found
    # Some boards show guests no account ids. A member's name is unique there, and no guest can take it.
    return "" if dom.first(heading, layout.member) is None else f"name:{author}"
