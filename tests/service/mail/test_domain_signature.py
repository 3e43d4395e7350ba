import pytest

from service.mail.domain_signature import signed_by_sender
from tests.support.signing import lookup, signed

HOST = "host@example.org"
LETTER = f"From: Inna <inna@example.com>\r\nTo: Host <{HOST}>\r\nSubject: Night\r\n\r\nOrder\r\n".encode()
GOOD = signed(LETTER, "example.com")
VERDICT = b"Authentication-Results: mxs.mail.ru; dkim=pass; dmarc=pass header.from=example.com\r\n"


@pytest.mark.parametrize(
    "raw", [GOOD, b"Received: by mx\r\n" + GOOD, signed(GOOD, "relay.example"), GOOD.replace(b"\r\n", b"\n")]
)
def test_a_signature_of_the_from_domain_proves_the_sender(raw):
    assert signed_by_sender(raw, HOST, lookup)


UNPROVED = {
    "a verdict that anybody can write": VERDICT + LETTER,
    "another domain": signed(LETTER, "rival.example"),
    "another key": signed(LETTER, "example.com", owner="a forger"),
    "a changed body": GOOD.replace(b"Order", b"Other"),
    "a changed sender": GOOD.replace(b"inna@", b"oleg@"),
    "a second subject": b"Subject: Other\r\n" + GOOD,
    "a second sender": b"From: oleg@example.com\r\n" + GOOD,
    "an unsigned subject": signed(LETTER, "example.com", include_headers=[b"from", b"to"]),
    "an unsigned end": signed(LETTER, "example.com", length=True) + b"Other\r\n",
    "written to a rival": signed(LETTER.replace(b"host@", b"rival@"), "example.com"),
    "readdressed": f"Cc: {HOST}\r\n".encode() + signed(LETTER.replace(b"host@", b"rival@"), "example.com"),
    "a broken signature": b"DKIM-Signature: ;;=\r\n" + LETTER,
}


@pytest.mark.parametrize("kind", UNPROVED)
def test_nothing_else_does(kind):
    assert not signed_by_sender(UNPROVED[kind], HOST, lookup)


def test_a_key_that_cannot_be_had_proves_nothing():
    def unreachable(name, timeout):
        raise TimeoutError

    assert not signed_by_sender(GOOD, HOST, unreachable)
    assert not signed_by_sender(GOOD, HOST, lambda name, timeout: None)


def test_only_the_senders_domain_is_ever_looked_up():
    asked = []
    for raw in (LETTER, signed(GOOD, "rival.example")):
        signed_by_sender(raw, HOST, lambda name, timeout: asked.append(name))
    assert asked == [b"mail._domainkey.example.com."]
