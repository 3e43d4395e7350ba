"""What counts as a mail address, wherever one is typed, received or written to."""

from functools import lru_cache

from email_validator import EmailNotValidError, validate_email

_LONGEST_ADDRESS = 254


def normal_address(text: str) -> str | None:
    """In lower case and in ASCII, with a Cyrillic domain in Punycode. None if it is not one address."""
    return _validated(text.lower()) if len(text) <= _LONGEST_ADDRESS else None


@lru_cache(maxsize=1024)
def _validated(text: str) -> str | None:
    try:
        # The demo's players live under the reserved domain .test.
        found = validate_email(text, allow_smtputf8=False, check_deliverability=False, test_environment=True)
    except EmailNotValidError:
        return None
    return found.ascii_email
