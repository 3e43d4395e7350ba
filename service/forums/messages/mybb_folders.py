"""Reading private messages on the mybb.ru hosting through its API. It lets no program send them."""

from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime
from html import unescape
from typing import Any
from urllib.parse import urljoin

from service.forums import dom
from service.forums.messages.folders import MAX_LIST_PAGES, FolderRow, InboxList
from service.forums.mybb_api import ask_api
from service.forums.ports import ForumError, ForumFault, ForumPost, Member
from service.forums.post_bodies import clean_body
from service.forums.session import ForumSession

BATCH = 30
INCOMING = "0"
_FIELDS = "id,subject,message,user_id,username,status,posted"


class MybbFolders:
    """A row is the dialogue with one member. Its `user_id` is his whichever of the two wrote."""

    can_be_edited = False

    def __init__(self, session: ForumSession, url: str) -> None:
        self._session = session
        self._url = urljoin(url, "/")

    def inbox(self, is_old: Callable[[FolderRow], bool]) -> InboxList:
        # This renews the login. To a guest the API may show an empty inbox.
        self._session.member_page(self._url)
        rows = []
        for latest in self._newest_first("message.getRecent"):
            member = str(latest["user_id"])
            rows.append(FolderRow(member, "", (member,), _time(latest), str(latest["id"])))
            if is_old(rows[-1]):
                break
        return InboxList(rows)

    def messages(self, row: FolderRow, since: datetime) -> Sequence[ForumPost]:
        found = []
        for message in self._newest_first("message.get", user_id=row.id):
            if _time(message) < since:
                break
            if str(message["status"]) == INCOMING:
                found.append(self._message(message))
        return found[::-1]

    def sent_subjects(self) -> list[str]:
        return []

    def require_writable(self) -> None:
        raise ForumError(ForumFault.BARS_ROBOTS)

    def send(self, member_id: str, subject: str, text: str) -> ForumError | None:
        raise ForumError(ForumFault.BARS_ROBOTS)

    def delete(self, row_ids: Sequence[str]) -> None:
        """The hosting's quota is not known, so nothing is ever deleted."""

    def find_member(self, name: str) -> Member | None:
        return None

    def profile_address(self, member_id: str) -> str:
        return f"{self._url}profile.php?id={member_id}"

    def _newest_first(self, method: str, **query: str) -> Iterator[dict[str, Any]]:
        for skip in range(0, BATCH * MAX_LIST_PAGES, BATCH):
            paging: dict[str, str | int] = {
                "fields": _FIELDS,
                "sort_dir": "desc",
                "skip": skip,
                "limit": BATCH,
            }
            rows = ask_api(self._session.client, self._url, method, {**paging, **query})
            yield from rows
            if len(rows) < BATCH:
                return

    def _message(self, row: dict[str, Any]) -> ForumPost:
        body = dom.select(dom.parse(f"<body>{row['message']}"), "body")[0]
        return ForumPost(
            id=str(row["id"]),
            author_id=str(row["user_id"]),
            author=unescape(str(row["username"])),
            posted_at=_time(row),
            body=clean_body(body, self._session.profile.body),
            markup="html",
            url=f"{self._url}messages.php?box=0&id={row['id']}",
            subject=unescape(str(row.get("subject") or "")),
        )


def _time(row: dict[str, Any]) -> datetime:
    return datetime.fromtimestamp(int(row["posted"]), UTC)
