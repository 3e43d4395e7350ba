"""The log says what happened, by ids. It never holds a role, an order, a password, a code or a link."""

import logging
import re
import sys
import threading
import time
import traceback
from types import TracebackType

from service.mail import seat_codes

# At lower levels these name the URLs that they fetch or serve, or echo the protocol.
TALKATIVE = ("httpx", "httpcore", "imapclient", "sqlalchemy", "alembic", "schedule", "filelock", "pymorphy3")
SECRETS = re.compile(rf"(?<=/l/)[\w-]+|\b{seat_codes.CODE}\b|(?<=://)[^/\s@]+(?=@)|(?<=/bot)\d+:[\w-]+")
HIDDEN = "***"

ExceptionInfo = tuple[type[BaseException], BaseException, TracebackType | None] | tuple[None, None, None]


class DiscreetFormatter(logging.Formatter):
    """Stands between the log and every library, so that none has to be trusted."""

    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s", "%Y-%m-%dT%H:%M:%SZ")
        self.converter = time.gmtime

    def format(self, record: logging.LogRecord) -> str:
        record.exc_text = None  # Another handler may have cached the full text.
        return SECRETS.sub(HIDDEN, super().format(record))

    def formatException(self, ei: ExceptionInfo) -> str:
        """Types and places only: an error's text may quote whatever was being handled."""
        error, chain = ei[1], []
        while error is not None and error not in chain:
            chain.append(error)
            error = error.__cause__ or error.__context__
        return "\nwhile handling:\n".join(
            "".join(traceback.format_tb(link.__traceback__)) + type(link).__name__ for link in chain
        )


def start_logging(level: int = logging.INFO) -> None:
    """For the whole process, to standard error."""
    handler = logging.StreamHandler()
    handler.setFormatter(DiscreetFormatter())
    logging.basicConfig(level=level, handlers=[handler], force=True)
    for name in TALKATIVE:
        logging.getLogger(name).setLevel(logging.WARNING)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # It warns whenever a request waits.
    # On a full disk a failed write of the log would print the record again, unfiltered.
    logging.raiseExceptions = False
    sys.excepthook = lambda _type, error, _traceback: _log_crash(error)
    threading.excepthook = lambda crash: _log_crash(crash.exc_value)


def _log_crash(error: BaseException | None) -> None:
    logging.getLogger(__name__).critical("%s crashed", threading.current_thread().name, exc_info=error)
