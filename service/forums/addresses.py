"""What an address tells about a board and a thread, with no request made."""

import re
from urllib.parse import urlsplit

# A title may begin or end with a number too, so each engine's place for the thread's own is tried in turn.
_THREAD_NUMBERS = [
    re.compile(pattern)
    for pattern in (
        r"[?&](?:t|id)=(\d+)",
        r"threads/(?:[^/]*\.)?(\d+)(?:[/&#]|$)",
        r"-\d+/topic/[^/]*-(\d+)/",
        r"(?:topic/|threads/|showthread\.php[?/])(\d+)(?:[-/&#]|$)",
    )
]
_PROFILE = re.compile(
    r"(?:[?&]u=|profile\.php\?(?:section=\w+&)?id=|member\.php[?/]|(?:members|profile)/(?:[^/]*\.)?)(\d{1,12})\b"
)


def board_of(url: str) -> str:
    """An account's id means the same member wherever this is the same."""
    return urlsplit(url).netloc.lower().removeprefix("www.")


def thread_number(url: str) -> str | None:
    """None for an address that names only a post."""
    return next((found[1] for pattern in _THREAD_NUMBERS if (found := pattern.search(url))), None)


def is_same_thread(first: str, second: str) -> bool:
    """Whichever of its pages each address leads to."""
    number = thread_number(first)
    return first == second or (
        board_of(first) == board_of(second) and number is not None and number == thread_number(second)
    )


def member_id(url: str) -> str | None:
    """From the address of a member's profile."""
    found = _PROFILE.search(url)
    return found[1] if found else None
