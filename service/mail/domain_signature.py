"""Whether a letter's own DKIM signature proves its From address.

We check the signature ourselves. A provider's Authentication-Results header proves nothing:
Yandex and Mail.ru do not always add one, and then the topmost is whatever the sender wrote.
"""

import logging
import re
from collections import Counter
from collections.abc import Callable
from email.utils import getaddresses

import dkim
from dkim.dnsplug import get_txt
from dkim.util import parse_tag_value

from parsers.letters import read_headers
from parsers.letters.addresses import normal_address

log = logging.getLogger(__name__)

Lookup = Callable[..., bytes | None]  # The TXT record of a name; it is also given `timeout`.

_DNS_SECONDS = 3
_MOST_TRIES = 2
# The library's patterns are slow on long signatures and long runs of blanks. No honest order has them.
_LARGEST_LETTER = 512 * 1024
_LONGEST_SIGNATURE = 3000
_MANY_BLANKS = re.compile(rb"(?<![ \t])[ \t]{150}")
# These decide who wrote what to whom, so a second one, added above the signed, must not pass.
_SINGLE = (b"from", b"to", b"cc", b"subject", b"content-type", b"content-transfer-encoding")


def signed_by_sender(raw: bytes, to: str, lookup: Lookup = get_txt) -> bool:
    """True if the From domain signed the whole letter as addressed to `to`. It asks DNS, so hold no lock.

    Without `to`, any letter that a player once wrote to a rival could be sent on to the host as his order.
    """
    domain = read_headers(raw).sender.rpartition("@")[2].encode()
    if not domain or len(raw) > _LARGEST_LETTER or _MANY_BLANKS.search(raw):
        return False
    try:
        letter = dkim.DKIM(raw, timeout=_DNS_SECONDS)
        headers = [(name.lower(), value) for name, value in letter.headers]
        counts = Counter(name for name, _ in headers)
        naming = {name for name, value in headers if name in (b"to", b"cc") and _names(value, to)}
        if not naming or any(counts[name] > 1 for name in _SINGLE):
            return False
        needed = {b"from", b"subject"} & counts.keys()
        signatures = [value for name, value in headers if name == b"dkim-signature"]
        fitting = [index for index, each in enumerate(signatures) if _fits(each, domain, needed, naming)]
        return any(letter.verify(index, dnsfunc=lookup) for index in fitting[:_MOST_TRIES])
    except Exception as error:  # A malformed letter, key or DNS answer can raise anything.
        log.info("a signature could not be checked: %s", type(error).__name__)
        return False


def _names(field: bytes, address: str) -> bool:
    listed = getaddresses([field[:_LONGEST_SIGNATURE].decode("utf-8", "replace")])
    return any(normal_address(each) == address for _, each in listed)


def _fits(signature: bytes, domain: bytes, needed: set[bytes], naming: set[bytes]) -> bool:
    if len(signature) > _LONGEST_SIGNATURE:
        return False
    tags = parse_tag_value(signature)
    covered = {name.strip() for name in tags.get(b"h", b"").lower().split(b":")}
    return (
        tags.get(b"d", b"").lower() == domain
        and tags.get(b"a") == b"rsa-sha256"
        and b"l" not in tags  # It would leave the end of the body unsigned.
        and needed <= covered
        and bool(naming & covered)
    )
