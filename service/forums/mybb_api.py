"""Reading a thread on the mybb.ru hosting through its API, newest posts first."""

import json
import re
from datetime import UTC, datetime
from html import unescape
from typing import Any
from urllib.parse import urlencode, urljoin

from service.forums import dom
from service.forums.client import HttpClient
from service.forums.ports import ForumError, ForumFault, ForumPost
from service.forums.post_bodies import clean_body, is_merged
from service.forums.refusals import MAX_DETAIL, diagnose_foreign, recognise
from service.forums.session import ForumSession
from service.forums.thread_pages import ThreadPage, ThreadPages

BATCH = 50
# Batches are counted from the end, so a deletion between two requests would otherwise hide a post.
OVERLAP = 5
# The API skips no further, so older posts are read from the pages.
MAX_SKIP = 1000
_FIELDS = "id,user_id,username,message,posted"


def ask_api(client: HttpClient, url: str, method: str, query: dict[str, str | int]) -> list[dict[str, Any]]:
    reply = client.get(urljoin(url, "api.php?" + urlencode({"method": method, **query}, safe=",")))
    try:
        answer = json.loads(reply.text, strict=False)
    except ValueError:
        raise diagnose_foreign(reply, ForumFault.LAYOUT) from None
    if isinstance(rows := answer.get("response"), list):
        return rows
    error = answer.get("error", "")
    said = str(error.get("message", "") if isinstance(error, dict) else error)[:MAX_DETAIL]
    raise recognise(said) or ForumError(ForumFault.REFUSED if error else ForumFault.LAYOUT, said)


class MybbThread:
    def __init__(self, session: ForumSession, pages: ThreadPages, url: str) -> None:
        self._pages = pages
        self._session = session
        self._url = url.strip()
        topic = re.search(r"[?&]t?id=(\d+)", url)
        self._topic = topic[1] if topic else None
        self._has_visited = False

    def open(self, place: str | None) -> ThreadPage:
        if place and place.startswith("http"):
            return self._pages.open(place)
        topic, _, skipped = (place or "").partition("/")
        self._topic = self._topic or topic or self._topic_of_pasted_post()
        skip = int(skipped or 0)
        rows = self._rows(
            topic_id=self._topic, fields=_FIELDS, sort_by="id", sort_dir="desc", skip=skip, limit=BATCH
        )
        if not rows and not skip:
            raise ForumError(ForumFault.NO_THREAD)
        posts = sorted(map(self._post, rows), key=lambda post: int(post.id))
        home = urljoin(self._url, f"viewtopic.php?id={self._topic}")
        return ThreadPage(tuple(posts), self._before(posts, skip), bookmarks=(self._topic,), home=home)

    def _before(self, batch: list[ForumPost], skip: int) -> str | None:
        if len(batch) < BATCH:
            return None
        skip += BATCH - OVERLAP
        return f"{self._topic}/{skip}" if skip <= MAX_SKIP else batch[0].url

    def _topic_of_pasted_post(self) -> str:
        post = re.search(r"[?&]pid=(\d+)", self._url)
        rows = self._rows(post_id=post[1], fields="id,topic_id") if post else []
        if not rows:
            raise ForumError(ForumFault.NO_THREAD)
        return str(rows[0]["topic_id"])

    def _rows(self, **query: str | int) -> list[dict[str, Any]]:
        rows = self._ask(query) if self._has_visited or not self._session.has_account else []
        if not rows and not query.get("skip"):
            # The API gives an empty list for a private topic and a missing one alike.
            # The topic's page tells them apart, and opening it renews the login.
            self._session.thread(
                urljoin(self._url, f"viewtopic.php?id={self._topic}") if self._topic else self._url
            )
            self._has_visited = True
            rows = self._ask(query)
        return rows

    def _ask(self, query: dict[str, str | int]) -> list[dict[str, Any]]:
        return ask_api(self._session.client, self._url, "post.get", query)

    def _post(self, row: dict[str, Any]) -> ForumPost:
        profile = self._session.profile
        root = dom.parse(f"<body>{row['message']}")
        notices = dom.select(root, profile.post.edit_notice)
        dom.remove(notices)
        body = clean_body(dom.select(root, "body")[0], profile.body)
        author_id = str(row["user_id"])
        return ForumPost(
            id=str(row["id"]),
            author_id="" if author_id == profile.post.guest_id else author_id,
            author=unescape(str(row["username"])),
            posted_at=datetime.fromtimestamp(int(row["posted"]), UTC),
            body=body,
            markup="html",
            url=urljoin(self._url, profile.post.address.format(id=row["id"])),
            edited=bool(notices) or is_merged(body, profile.body),
        )
