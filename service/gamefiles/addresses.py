"""Finds where an address stands in a typed line. Whether it is a good one is for `clean_address` to say."""

import re

_PART = r'[^\s<>()\[\],;"@]'
_LATIN = r"[a-z0-9._+-]"
_ADDRESS = rf"{_PART}++@(?={_PART}+?\.\w){_PART}*\w"

ADDRESS = re.compile(rf"(?<!{_PART}){_ADDRESS}")
# Taken for an address only after a name, so that it is refused aloud and «M@x» stays a nick.
BROKEN_ADDRESS = re.compile(rf"(?<!{_PART})({_PART}++@++{_PART}*|{_PART}+\.(ru|com|org|net)\b)")
LATIN_WORD = re.compile(rf"(?={_LATIN}*?[a-z]){_LATIN}++")

# A phone puts a space after each dot: «olga. petrova@mail.co. uk».
_WITH_SPACES = re.compile(
    rf"""(?<!{_PART})(?:(?=(?i:{_LATIN}*?[a-z]))(?i:{_LATIN}++)(?<=[._+-])\ ){{0,3}}
    {_ADDRESS}(?:\.\ [a-z]{{2,3}}\b)?""",
    re.VERBOSE,
)
_WITH_WORD_BEFORE = re.compile(rf"(?<!{_PART}){LATIN_WORD.pattern} {_ADDRESS}")
_CYRILLIC = re.compile("[А-я]")


def find_address(text: str, *, named: bool = False) -> re.Match[str] | None:
    """With all that may be its beginning, so that a stray space gets it refused and not cut short.

    `named` says that the player's name has come already, so a Latin word before the address is not his nick.
    """
    found = _WITH_SPACES.search(text)
    wider = _WITH_WORD_BEFORE.search(text)
    if (
        found
        and wider
        and wider.start() < found.start()
        and (named or _CYRILLIC.search(text, 0, wider.start()))
    ):
        return wider
    return found
