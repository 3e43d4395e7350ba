"""The secrets that tie letters, posts and links to a seat or a game."""

import hashlib
import hmac
import re
import secrets

from service.mail import seat_codes

MARK = re.compile(r"№\s{0,9}(\d{10})\b")


def new_code() -> str:
    return "".join(secrets.choice(seat_codes.ALPHABET) for _ in range(seat_codes.LENGTH))


def new_link() -> str:
    return secrets.token_urlsafe(18)


def token(secret: str, cause: str) -> str:
    """The same for the same cause, so that work which is done again makes no second letter."""
    return hmac.new(secret.encode(), cause.encode(), hashlib.sha256).hexdigest()[:24]


def mark(post_token: str) -> str:
    """Ends a post of ours, so that we know it in the thread whoever pasted it."""
    return f"{int(post_token, 16) % 10**10:010}"
