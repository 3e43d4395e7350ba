"""A forum's failure in words for the master."""

from math import ceil

from service.forums.ports import ForumError
from service.texts.render import entries, phrase

OF_THREADS, OF_MESSAGES = "forum/faults", "forum/message_faults"


def explain(error: ForumError) -> str:
    """The cause and the remedy, in plain text. It quotes the board, so escape it in HTML."""
    return _words(error, OF_THREADS, OF_MESSAGES)


def explain_for_messages(error: ForumError) -> str:
    return _words(error, OF_MESSAGES, OF_THREADS)


def _words(error: ForumError, catalogue: str, fallback: str) -> str:
    seconds = ceil(error.retry_after.total_seconds()) if error.retry_after else 0
    chosen = catalogue if error.fault in entries(catalogue) else fallback
    return phrase(chosen, error.fault, detail=error.detail, seconds=seconds)
