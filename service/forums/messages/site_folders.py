"""Private messages through the pages and forms that people use."""

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from functools import cached_property
from itertools import islice
from urllib.parse import quote

from selectolax.lexbor import LexborNode

from service.forums import dom
from service.forums.addresses import member_id
from service.forums.dates import DateReader, puts_month_first
from service.forums.forms import submit
from service.forums.messages.folders import MAX_LIST_PAGES, FolderRow, InboxList
from service.forums.page import ForumPage
from service.forums.pager import neighbours
from service.forums.ports import ForumError, ForumFault, ForumPost, Member
from service.forums.profile import MessagesLayout
from service.forums.refusals import MAX_DETAIL, diagnose, notice, refusal_to_deliver
from service.forums.session import ForumSession
from service.forums.thread_pages import ThreadPage, walk_back

SENT_PAGES = 2


class SiteFolders:
    def __init__(self, session: ForumSession, layout: MessagesLayout, url: str) -> None:
        self._session = session
        self._layout = layout
        self._url = url
        self._reader = session.reading_as(layout.message)

    @property
    def can_be_edited(self) -> bool:
        return self._layout.conversations

    def inbox(self, is_old: Callable[[FolderRow], bool]) -> InboxList:
        pages, rows = [], []
        for page in self._list(self._layout.inbox):
            pages.append(page)
            rows += self._rows(page)
            if not rows or is_old(rows[-1]):
                break
        layout, first = self._layout, pages[0]
        stored = int(dom.pick(first.frame, layout.stored) or 0)
        filled = stored / (int(dom.pick(first.frame, layout.capacity) or 0) or 100)
        return InboxList(rows, filled, first.has(layout.held) if layout.held else filled >= 1)

    def messages(self, row: FolderRow, since: datetime) -> Sequence[ForumPost]:
        if not self._layout.conversations:
            return row.titled(self._opened(row.place).posts[:1])
        end = walk_back(self, [row.place], lambda post: post.posted_at < since)
        return end.posts if end.earlier else row.titled(end.posts)

    def open(self, place: str | None) -> ThreadPage:
        """A conversation is paged as a thread is."""
        if place is None:
            raise ForumError(ForumFault.NO_THREAD)
        page = self._opened(place)
        return ThreadPage(page.posts, *neighbours(page))

    def sent_subjects(self) -> list[str]:
        pages = (page for folder in self._layout.sent for page in islice(self._list(folder), SENT_PAGES))
        return [row.subject for page in pages for row in self._rows(page)]

    def require_writable(self) -> None:
        page = self._session.member_page(self._address(self._layout.compose.blank))
        if not page.has(self._layout.compose.form):
            # In place of the form phpBB shows a newcomer an empty folder.
            raise ForumError(ForumFault.MESSAGES_BARRED) if page.has(self._layout.listing) else _barred(page)

    def send(self, member_id: str, subject: str, text: str) -> ForumError | None:
        layout = self._layout.compose
        typed = {layout.subject: subject, layout.message: text}
        if layout.recipient_name:
            typed[layout.recipient_name] = self._present_name(member_id)
        page = self._session.member_page(self._address((layout.address or layout.blank).format(id=member_id)))
        if not page.has(layout.form):
            self.require_writable()
        if not page.has(layout.recipient.format(id=member_id)):
            raise refusal_to_deliver(page) or ForumError(
                ForumFault.RECIPIENT_CLOSED, notice(page)[:MAX_DETAIL]
            )
        try:
            answer = self._reader.read(submit(self._session.client, page, layout, typed))
        except ForumError as error:
            if error.fault != ForumFault.LAYOUT:
                raise
            return None
        if answer.is_thread:
            return None
        refused = ForumError(ForumFault.REFUSED, notice(answer)[:MAX_DETAIL])
        return refusal_to_deliver(answer) or (refused if answer.has(layout.form) else None)

    def delete(self, row_ids: Sequence[str]) -> None:
        if layout := self._layout.delete:
            page = next(self._list(self._layout.inbox))
            marked = {layout.mark.format(index=index): row for index, row in enumerate(row_ids)}
            asked = self._session.read(submit(self._session.client, page, layout, marked))
            submit(self._session.client, asked, layout.confirmation, {})

    def find_member(self, name: str) -> Member | None:
        if not (layout := self._layout.search):
            return None
        encoded = quote(name, safe="", encoding=self._home.reply.encoding, errors="xmlcharrefreplace")
        page = self._session.member_page(self._address(layout.address.format(name=encoded)))
        found = Member(dom.pick(page.frame, layout.id), dom.pick(page.frame, layout.name))
        # Anything but that very name may be a list of other members.
        return found if found.id and found.name.casefold() == name.casefold() else None

    def profile_address(self, member_id: str) -> str:
        return self._address(self._layout.profile.format(id=member_id))

    @cached_property
    def _home(self) -> ForumPage:
        return self._session.member_page(self._url)

    def _address(self, path: str) -> str:
        """The master may have given any page of the board, so its root is taken from a member's menu."""
        layout = self._layout.root
        root, found, _ = self._home.link(dom.pick(self._home.frame, layout.link)).rpartition(layout.before)
        if not found:
            raise ForumError(ForumFault.LAYOUT)
        return root + (path.replace("?", "&") if "?" in root else path)

    def _list(self, folder: str) -> Iterator[ForumPage]:
        address = self._address(folder)
        for _ in range(MAX_LIST_PAGES):
            page = self._session.member_page(address)
            if not page.has(self._layout.listing):
                raise _barred(page)  # Never "no messages".
            yield page
            if not (address := page.link(dom.pick(page.frame, self._layout.next))):
                return

    def _rows(self, page: ForumPage) -> list[FolderRow]:
        layout = self._layout.row
        # A row with no link is a message that its sender took back.
        nodes = [node for node in dom.select(page.frame, layout.each) if dom.pick(node, layout.link)]
        times = [dom.pick(node, layout.time) for node in nodes]
        dates = DateReader(self._session.zone_of(page), page.reply.sent_at, puts_month_first(times))
        return [
            FolderRow(
                id=dom.pick(node, layout.id) or dom.pick(node, layout.link),
                subject=dom.pick(node, layout.subject),
                members=tuple(filter(None, map(_member_of, dom.select(node, layout.members)))),
                latest=stamp.moment if (stamp := dates.read(time)) else None,
                version=f"{time} {dom.pick(node, layout.replies)}" if self._layout.conversations else "",
                place=page.link(dom.pick(node, layout.link)).partition("#")[0],
            )
            for node, time in zip(nodes, times, strict=True)
        ]

    def _opened(self, address: str) -> ForumPage:
        page = self._reader.member_page(address)
        if not page.posts:
            raise diagnose(page)
        return page

    def _present_name(self, member_id: str) -> str:
        """A name that was stored may since have passed to another member."""
        for address in self._layout.name_pages:
            page = self._session.member_page(self._address(address.format(id=member_id)))
            if (name := dom.first(page.frame, self._layout.name.format(id=member_id))) is not None:
                return dom.text_of(name)
        raise ForumError(ForumFault.RECIPIENT_CLOSED, notice(page)[:MAX_DETAIL])


def _member_of(link: LexborNode) -> str | None:
    given = link.attributes
    return given.get("data-user-id") or member_id(given.get("href") or given.get("onclick") or "")


def _barred(page: ForumPage) -> ForumError:
    """For a member's page that should have been a folder or a form."""
    error = refusal_to_deliver(page) or diagnose(page)
    if error.fault == ForumFault.REFUSED or (error.fault == ForumFault.LAYOUT and error.detail):
        return ForumError(ForumFault.MESSAGES_BARRED, error.detail)
    return error
