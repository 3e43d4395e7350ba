"""Anyone can write any From line, so our letters carry a seat's code, and a plain Reply brings it back."""

import re
from collections.abc import Iterable

ALPHABET = "23456789BCDFGHJKLMNPQRSTVWXZ"  # No look-alikes, and no vowels to spell a word.
LENGTH = 10
CODE = f"[{ALPHABET}]{{{LENGTH}}}"
SUBJECT_CODE = re.compile(rf"#?\b({CODE})\b")
MESSAGE_ID = re.compile(rf"<([0-9a-f]{{24}})\.({CODE})@")


def message_id(letter_token: str, code: str | None, address: str) -> str:
    domain = address.rpartition("@")[2].encode("idna").decode()
    return f"<{letter_token}.{code or 'host'}@{domain}>"


def our_letters(references: Iterable[str]) -> list[tuple[str, str]]:
    """The token and code of each letter of ours that a reply refers to, the nearest first."""
    return MESSAGE_ID.findall(" ".join(references))[::-1]
