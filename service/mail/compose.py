"""An outgoing letter as the bytes that cross SMTP."""

import re
from email.header import Header
from email.message import EmailMessage
from email.policy import SMTP

from parsers.letters.addresses import normal_address
from service.mail.ports import Outgoing
from service.texts.cleaning import one_line

_POLICY = SMTP.clone(refold_source="none")
_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,900}>")
_MOST_REFERENCES = 20
_FOLD = "\r\n "


def wire_address(address: str) -> str:
    """The address as SMTP needs it; ValueError if it is not one address."""
    if normal := normal_address(address):
        return normal
    raise ValueError("not a mail address")


def compose(letter: Outgoing, sender: str) -> bytes:
    """Raises ValueError for an address or a Message-ID that could not stand in a header."""
    if not _MESSAGE_ID.fullmatch(letter.message_id):
        raise ValueError("not a Message-ID")
    # These come from players' letters, and may be anything.
    references = [each for each in letter.references if _MESSAGE_ID.fullmatch(each)][-_MOST_REFERENCES:]
    message = EmailMessage(_POLICY)
    # Set raw: the policy would decode «=?…?=» in a game's title, and encode a long Message-ID.
    message.set_raw("From", f"{_encoded(letter.sender_name, 'From')} <{wire_address(sender)}>".lstrip())
    message.set_raw("To", wire_address(letter.to))
    message.set_raw("Subject", _encoded(letter.subject, "Subject"))
    message.set_raw("Message-ID", letter.message_id)
    if references:
        message.set_raw("In-Reply-To", references[-1])
        message.set_raw("References", _FOLD.join(references))
    message["Date"] = letter.date
    message.set_raw("Auto-Submitted", "auto-replied" if references else "auto-generated")
    message.set_raw("X-Auto-Response-Suppress", "OOF, AutoReply, RN, NRN")
    utf8 = {"charset": "utf-8"}
    message.set_content(letter.text.encode(errors="replace"), "text", "plain", params=utf8)
    if letter.html:
        message.add_alternative(letter.html.encode(errors="replace"), "text", "html", params=utf8)
    return message.as_bytes()


def _encoded(text: str, header: str) -> str:
    """Free text for a header: on one line and always encoded, so that nothing in it is syntax."""
    line = one_line(text)
    return Header(line, "utf-8", maxlinelen=76, header_name=header).encode() if line else ""
