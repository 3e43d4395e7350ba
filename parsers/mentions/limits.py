"""What keeps any text of the allowed length within a second. No real message comes near these."""

MOST_TOKENS = 5500
MOST_PLAYERS_NAMED = 1500
MOST_ACTION_WORDS = 600
MOST_UNKNOWN_WORDS = 600
MOST_RESPELT_WORDS = 150  # Looking for slips is slow, so later unknown words are left as they are.


class TangledError(Exception):
    """The text is past a limit, and goes to the master unread."""


def check(count: int, limit: int) -> None:
    if count > limit:
        raise TangledError
