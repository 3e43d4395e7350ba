"""Reports from mail servers on letters that did not arrive."""

import logging
import re
from email.message import Message

from flufl.bounce import all_failures

from parsers.letters.addresses import normal_address
from parsers.letters.headers import Headers, message_ids, value
from parsers.letters.mime import text_of

# The library logs each detector that it tries.
logging.getLogger("flufl.bounce").setLevel(logging.CRITICAL)

_LARGEST_BOUNCE = 256 * 1024  # Our letters are far smaller, so a larger report returns somebody else's.
_LONGEST_LINE = 1000

_DAEMON = re.compile(r"(?:mailer-?daemon|mail-daemon|postmaster)(?:@|$)")
_SUBJECT = re.compile(
    r"""undeliver|undelivered\ mail|returned\ mail|failure\ notice|delivery\ (?:status|fail|has\ failed)
      | mail\ delivery\ (?:failed|failure|system) | недоставленное\ сообщение | не\ удается\ доставить
      | (?:ваше\ )?(?:сообщение|письмо)\ не\ (?:может\ быть\ )?доставлено""",
    re.IGNORECASE | re.VERBOSE,
)
_DELAY = re.compile(r"delay|warning|still being retried|задерж|отложен|пока не доставлен", re.IGNORECASE)
_ID_LINE = re.compile(r"^message-id:\s{0,20}(<[^<>\s]{1,500}>)", re.IGNORECASE | re.MULTILINE)


def is_bounce(message: Message, headers: Headers) -> bool:
    sender = headers.sender or value(message, "From").lower().strip("<> ")
    by_machine = value(message, "Return-Path") == "<>" or value(message, "Auto-Submitted").startswith("auto")
    content_type = value(message, "Content-Type").lower()
    return bool(
        ("multipart/report" in content_type and "delivery-status" in content_type)
        or value(message, "X-Failed-Recipients")
        or _DAEMON.match(sender)
        or (by_machine and _SUBJECT.match(headers.subject))
    )


def shortened(raw: bytes) -> bytes:
    """The library's patterns are slow on lines longer than SMTP allows."""
    return b"\n".join(line[:_LONGEST_LINE] for line in raw[:_LARGEST_BOUNCE].splitlines())


def failed_recipients(message: Message, headers: Headers) -> tuple[str, ...]:
    """Empty for a warning of delay: that letter may still arrive."""
    if _DELAY.search(headers.subject):
        return ()
    _, permanent = all_failures(message)
    addresses = (normal_address(address.decode()) for address in permanent)
    return tuple(sorted(filter(None, addresses)))


def returned_ids(message: Message, headers: Headers) -> tuple[str, ...]:
    texts = (text_of(part).text for part in message.walk() if part.get_content_maintype() == "text")
    ids = [each for part in message.walk() for each in message_ids(value(part, "Message-ID"))]
    ids += [each for text in texts for each in _ID_LINE.findall(text)]
    returned = tuple(each for each in dict.fromkeys(ids) if each != headers.message_id)
    return returned or headers.references[-1:]
