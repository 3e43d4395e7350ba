"""A thread read and written through XenForo's API."""

import re
from datetime import UTC, datetime
from typing import Any

from parsers.markup import read_markup
from service.forums.ports import ForumError, ForumFault, ForumPost
from service.forums.thread_pages import ThreadPage
from service.forums.wording import wording
from service.forums.xenforo_api import XenForoApi

_ADDRESS = re.compile(
    r"[/?](?:threads/(?:[^/]*\.)?(?P<thread>\d+)|(?:posts/|goto/post[?&]id=)(?P<post>\d+))(?:[/?&#]|$)"
)
_MERGE_TAG = re.compile(r"\[(?:automerge|doublepost)\b", re.I)


def is_xenforo_address(url: str) -> bool:
    return _ADDRESS.search(url.strip()) is not None


class XenForoThread:
    def __init__(self, api: XenForoApi, url: str) -> None:
        self._api = api
        match = _ADDRESS.search(url.strip())
        self._thread: str | None = match["thread"] if match else None
        self._pasted_post: str | None = match["post"] if match else None

    def open(self, place: str | None) -> ThreadPage:
        thread, _, page = (place or "").partition("/")
        self._thread = self._thread or thread or self._thread_of_pasted_post()
        answer = self._api.get(f"threads/{self._thread}/posts", page=page or 1)
        rows, pagination = answer["posts"], answer["pagination"]
        if not rows:
            raise ForumError(ForumFault.NO_THREAD)
        current, last = int(pagination["current_page"]), int(pagination["last_page"])
        return ThreadPage(
            posts=tuple(self._post(row) for row in rows if _is_public(row)),
            earlier=f"{self._thread}/{current - 1}" if current > 1 else None,
            later=f"{self._thread}/{last}" if last > current else None,
            bookmarks=(f"{self._thread}/{current}", self._thread),
            withheld=tuple(row.get("message", "") for row in rows if not _is_public(row)),
            home=f"{self._api.site}threads/{self._thread}/",
        )

    def require_writable(self) -> None:
        self._api.require_member()

    def send(self, text: str) -> ForumError | None:
        answer = self._api.post("posts/", {"thread_id": self._thread or "", "message": text})
        if isinstance(answer, ForumError):
            return answer
        return None if _is_public(answer.get("post", {})) else ForumError(ForumFault.AWAITS_APPROVAL)

    def _thread_of_pasted_post(self) -> str:
        if not self._pasted_post:
            raise ForumError(ForumFault.NO_THREAD)
        return str(self._api.get(f"posts/{self._pasted_post}/")["post"]["thread_id"])

    def _post(self, row: dict[str, Any]) -> ForumPost:
        edited_at = datetime.fromtimestamp(row["last_edit_date"], UTC) if row.get("last_edit_date") else None
        return ForumPost(
            id=str(row["post_id"]),
            author_id=str(row["user_id"] or ""),
            author=row["username"],
            posted_at=datetime.fromtimestamp(row["post_date"], UTC),
            body=row["message"],
            markup="bbcode",
            url=f"{self._api.site}posts/{row['post_id']}/",
            edited=bool(edited_at) or _is_merged(row["message"]),
            edited_at=edited_at,
        )


def _is_merged(message: str) -> bool:
    def bears_the_mark(text: str) -> bool:
        return bool(_MERGE_TAG.search(text) or wording().merged.search(text))

    # A quoted post may bear it too. Few posts get as far as having their quotes taken out.
    return bears_the_mark(message) and bears_the_mark(read_markup(message, "bbcode").text)


def _is_public(row: dict[str, Any]) -> bool:
    return bool(row.get("message_state", "visible") == "visible")
