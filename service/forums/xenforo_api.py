"""XenForo's API, for a master whom the board's admin has given a key."""

import json
import re
from datetime import timedelta
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from service.forums.client import HttpReply
from service.forums.ports import ForumError, ForumFault, Member, ThreadAddress
from service.forums.refusals import MAX_DETAIL, diagnose_foreign
from service.forums.visit import Visit

KEY_HEADER = "XF-Api-Key"
USER_HEADER = "XF-Api-User"
DEFAULT_FLOOD_SECONDS = 30
_ROUTE = re.compile(
    r"index\.php|(?<=/)(?:threads|posts|goto|forums|members|conversations|direct-messages|whats-new)/|[?#]|$"
)
# Parts of the errors' codes. Their messages are translated, and are only quoted.
_FAULTS = {
    "api_key": ForumFault.PASSWORD,
    "scope": ForumFault.API_SCOPE,
    "must_wait": ForumFault.FLOOD,
    "is_closed": ForumFault.LOCKED,
    "recipient": ForumFault.RECIPIENT_CLOSED,
    "invalid_page": ForumFault.NO_THREAD,
}


class XenForoApi:
    def __init__(self, visit: Visit, address: ThreadAddress) -> None:
        self._visit = visit
        self._login = (address.login or "").strip()
        self._key = (address.api_key or "").strip()
        url = address.url.strip()
        self._root = _ROUTE.split(url, maxsplit=1)[0].rstrip("/") + "/"
        # A board without friendly addresses serves everything through its script, the API too.
        self.site = self._root + ("index.php?" if "index.php?" in url else "")

    def get(self, path: str, **query: str | int) -> dict[str, Any]:
        return self._get(path, query, self._headers)

    def post(self, path: str, fields: dict[str, str]) -> dict[str, Any] | ForumError:
        """The answer, or the board's refusal. Raises only if nothing was written, or UNCLEAR_WRITE."""
        self.require_member()
        body = urlencode(fields).encode()
        reply = self._visit.client.post(self._address(path, {}), body, self._root, self._headers)
        try:
            return self._understand(reply)
        except ForumError as error:
            return error if reply.status >= 400 else {}

    def require_member(self) -> None:
        if self._key_type == "guest" or (self._key_type == "super" and not self._login):
            raise ForumError(ForumFault.API_GUEST)

    def find_member(self, name: str) -> Member | None:
        found = self._get("users/find-name", {"username": name}, {KEY_HEADER: self._key}).get("exact")
        return Member(str(found["user_id"]), found["username"]) if found else None

    @cached_property
    def _key_type(self) -> str:
        try:
            return str(self._get("index/", {}, {KEY_HEADER: self._key}).get("key", {}).get("type"))
        except ForumError as error:
            if error.fault != ForumFault.NO_THREAD:
                raise
            return "user"

    @cached_property
    def _headers(self) -> dict[str, str]:
        """A super-user key acts as a guest unless it is told whom to act as: the login, or its number."""
        if not self._login or self._key_type != "super":
            return {KEY_HEADER: self._key}
        if self._login.isascii() and self._login.isdigit():
            return {KEY_HEADER: self._key, USER_HEADER: self._login}
        if member := self.find_member(self._login):
            return {KEY_HEADER: self._key, USER_HEADER: member.id}
        raise ForumError(ForumFault.API_GUEST, self._login)

    def _get(self, path: str, query: dict[str, str | int], headers: dict[str, str]) -> dict[str, Any]:
        if not (self._key.isascii() and self._key.isprintable()):
            raise ForumError(ForumFault.PASSWORD)
        self._visit.require_login_allowed()
        return self._understand(self._visit.client.get(self._address(path, query), headers))

    def _address(self, path: str, query: dict[str, str | int]) -> str:
        joint = "&" if "?" in self.site else "?"
        return f"{self.site}api/{path}{joint if query else ''}{urlencode(query)}"

    def _understand(self, reply: HttpReply) -> dict[str, Any]:
        try:
            answer: dict[str, Any] = json.loads(reply.text)
        except ValueError:
            raise diagnose_foreign(reply, ForumFault.LAYOUT) from None
        if not answer.get("errors"):
            return answer
        error = _refusal(reply.status, answer["errors"][0])
        if error.fault == ForumFault.PASSWORD:
            self._visit.note_failed_login(error)
        raise error


def _refusal(status: int, error: dict[str, Any]) -> ForumError:
    by_status = {401: ForumFault.PASSWORD, 404: ForumFault.NO_THREAD}.get(status, ForumFault.REFUSED)
    fault = next((fault for part, fault in _FAULTS.items() if part in error["code"]), by_status)
    said = error.get("message", "")[:MAX_DETAIL]
    if fault != ForumFault.FLOOD:
        return ForumError(fault, said)
    seconds = dict(error.get("params") or {}).get("count", DEFAULT_FLOOD_SECONDS)
    return ForumError(fault, said, timedelta(seconds=int(seconds)))
