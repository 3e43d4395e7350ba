"""A thread reached through the pages and forms that people use."""

from service.forums import dom
from service.forums.client import without_session
from service.forums.forms import form_address, submit
from service.forums.page import ForumPage
from service.forums.pager import neighbours
from service.forums.ports import ForumError, ForumFault, ForumPost
from service.forums.refusals import MAX_DETAIL, diagnose, notice, stated_refusal
from service.forums.session import ForumSession
from service.forums.thread_pages import ThreadPage


class SiteThread:
    def __init__(self, session: ForumSession, url: str) -> None:
        self._session = session
        self._home = without_session(url.strip())
        for pattern, replacement in session.profile.tidy:
            self._home = pattern.sub(replacement, self._home)

    def open(self, place: str | None) -> ThreadPage:
        page = self._session.thread(place or self._home)
        if _runs_backwards(page.posts):
            raise ForumError(ForumFault.LAYOUT)
        home = page.link(dom.pick(page.frame, page.profile.home))
        if self._session.client.owns(home):
            self._home = home
        earlier, later = neighbours(page)
        bookmarks = (without_session(page.reply.url), self._home)
        return ThreadPage(page.posts, earlier, later, bookmarks, page.withheld, self._home)

    def require_writable(self) -> None:
        if self._session.profile.bars_robots:
            raise ForumError(ForumFault.BARS_ROBOTS)
        if not (self._session.has_account and self._session.profile.reply):
            raise ForumError(ForumFault.CANNOT_POST)

    def send(self, text: str) -> ForumError | None:
        layout = self._session.profile.reply
        assert layout is not None
        page = self._session.thread(self._home, as_member=True)
        if not page.has(layout.form) and (address := form_address(page, layout)):
            page = self._session.open(address)
        form = dom.first(page.frame, layout.form)
        if form is None or not (field := dom.pick(form, layout.message)):
            # A thread that offers a member no way to reply is closed to him.
            raise (
                (stated_refusal(page) or ForumError(ForumFault.LOCKED)) if page.is_thread else diagnose(page)
            )
        reply = submit(self._session.client, page, layout, {field: text})
        try:
            return refusal_to_post(self._session.read(reply))
        except ForumError:
            return None


def refusal_to_post(answer: ForumPage) -> ForumError | None:
    """Only an answer that shows that the post is not in the thread counts; any other pages it open."""
    profile = answer.profile
    if answer.is_thread:
        # The page's notices may be about anything, so only one about the post's fate is believed.
        stated = stated_refusal(answer)
        return stated if stated and stated.fault in (ForumFault.AWAITS_APPROVAL, ForumFault.FLOOD) else None
    error = diagnose(answer)
    if error.fault == ForumFault.LOGIN_NEEDED:
        return ForumError(ForumFault.REFUSED, error.detail)  # The session ended; the next try renews it.
    if error.fault not in (ForumFault.LAYOUT, ForumFault.SERVER, ForumFault.NO_THREAD):
        return error
    if profile.reply and answer.has(profile.reply.form):
        return ForumError(ForumFault.REFUSED, notice(answer)[:MAX_DETAIL])
    return None


def _runs_backwards(posts: tuple[ForumPost, ...]) -> bool:
    """A board set to show the newest first keeps new posts on the page that we read least."""
    if len(posts) < 3:
        return False
    early, late = posts[1], posts[-1]
    return early.posted_at > late.posted_at and int(early.id) > int(late.id)
