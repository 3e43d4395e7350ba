"""Logs a failure that the work goes on after."""

import logging
import traceback

log = logging.getLogger(__name__)


def log_failure(what: str, error: BaseException) -> None:
    """Without the error's text, which may quote an order or a role."""
    where = "".join(traceback.format_tb(error.__traceback__))
    log.error("%s failed with %s\n%s", what, type(error).__name__, where)
