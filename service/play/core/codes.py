"""The secrets that tie letters, posts and links to a seat or a game."""

import hashlib
import hmac
import re
import secrets
from collections.abc import Iterable

ALPHABET = "23456789BCDFGHJKLMNPQRSTVWXZ"  # No look-alikes, and no vowels to spell a word.
CODE = f"[{ALPHABET}]{{10}}"
SUBJECT_CODE = re.compile(rf"#?\b({CODE})\b")
MESSAGE_ID = re.compile(rf"<([0-9a-f]{{24}})\.({CODE})@")
MARK = re.compile(r"№\s*(\d{10})\b")


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(10))


def new_link() -> str:
    return secrets.token_urlsafe(18)


def token(secret: str, cause: str) -> str:
    """The same for the same cause, so that work which is done again makes no second letter."""
    return hmac.new(secret.encode(), cause.encode(), hashlib.sha256).hexdigest()[:24]


def message_id(letter_token: str, code: str | None, address: str) -> str:
    domain = address.rpartition("@")[2].encode("idna").decode()
    return f"<{letter_token}.{code or 'host'}@{domain}>"


def our_letters(references: Iterable[str]) -> list[tuple[str, str]]:
    """The token and code of each letter of ours that a reply refers to, the nearest first."""
    return MESSAGE_ID.findall(" ".join(references))[::-1]


def mark(post_token: str) -> str:
    """Ends a post of ours, so that we know it in the thread whoever pasted it."""
    return f"{int(post_token, 16) % 10**10:010}"
