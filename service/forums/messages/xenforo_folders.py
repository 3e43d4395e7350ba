"""Conversations through XenForo's API."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from typing import Any

from service.forums.messages.folders import MAX_LIST_PAGES, FolderRow, InboxList
from service.forums.ports import ForumError, ForumFault, ForumPost, Member
from service.forums.xenforo_api import XenForoApi


class XenForoFolders:
    can_be_edited = True

    def __init__(self, api: XenForoApi) -> None:
        self._api = api

    def inbox(self, is_old: Callable[[FolderRow], bool]) -> InboxList:
        self._api.require_member()
        rows: list[FolderRow] = []
        for page in range(1, MAX_LIST_PAGES + 1):
            answer = self._api.get("conversations/", page=page)
            rows += map(_row, answer["conversations"])
            if page >= answer["pagination"]["last_page"] or is_old(rows[-1]):
                break
        return InboxList(rows)

    def messages(self, row: FolderRow, since: datetime) -> Sequence[ForumPost]:
        path = f"conversations/{row.id}/messages"
        first = self._api.get(path, page=1)
        later: list[ForumPost] = []
        for page in range(first["pagination"]["last_page"], 1, -1):
            later[:0] = map(_message, self._api.get(path, page=page)["messages"])
            if later and later[0].posted_at < since:
                break
        return row.titled([*map(_message, first["messages"]), *later])

    def sent_subjects(self) -> list[str]:
        return [row.subject for row in self.inbox(lambda row: True).rows]

    def require_writable(self) -> None:
        self._api.require_member()

    def send(self, member_id: str, subject: str, text: str) -> ForumError | None:
        # Always a new conversation of two: one that the player began may have gained other members.
        fields = {"recipient_ids[]": member_id, "title": subject, "message": text}
        answer = self._api.post("conversations/", fields | {"conversation_open": "1", "open_invite": "0"})
        if not isinstance(answer, ForumError):
            return None
        # A refusal that is not about the recipient or the pace is about the account.
        return (
            ForumError(ForumFault.MESSAGES_BARRED, answer.detail)
            if answer.fault == ForumFault.REFUSED
            else answer
        )

    def delete(self, row_ids: Sequence[str]) -> None:
        """XenForo has no quota."""

    def find_member(self, name: str) -> Member | None:
        try:
            return self._api.find_member(name)
        except ForumError as error:
            if error.fault != ForumFault.API_SCOPE:
                raise
            return None

    def profile_address(self, member_id: str) -> str:
        return f"{self._api.site}members/{member_id}/"


def _row(conversation: dict[str, Any]) -> FolderRow:
    return FolderRow(
        id=str(conversation["conversation_id"]),
        subject=conversation["title"],
        members=(str(conversation["user_id"]), *map(str, conversation["recipients"])),
        latest=datetime.fromtimestamp(conversation["last_message_date"], UTC),
        version=str(conversation["last_message_id"]),
    )


def _message(row: dict[str, Any]) -> ForumPost:
    return ForumPost(
        id=str(row["message_id"]),
        author_id=str(row["user_id"]),
        author=row["username"],
        posted_at=datetime.fromtimestamp(row["message_date"], UTC),
        body=row["message"],
        markup="bbcode",
        url=row.get("view_url", ""),
    )
