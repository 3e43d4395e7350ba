"""Every letter that crossed SMTP, and the replies that players' mail programs make of them."""

from dataclasses import dataclass
from datetime import datetime
from email import message_from_bytes
from email.message import EmailMessage
from email.parser import BytesHeaderParser
from email.policy import SMTP, default
from email.utils import format_datetime, formataddr
from functools import cached_property

from parsers.letters import read_letter
from service.demo.script import FOLDER, Character
from service.texts.render import render


@dataclass(frozen=True)
class LoggedLetter:
    recipient: str
    raw: bytes

    @cached_property
    def letter(self) -> EmailMessage:
        return message_from_bytes(self.raw, policy=default)

    @cached_property
    def sender(self) -> str:
        head = BytesHeaderParser(policy=default).parsebytes(self.raw)
        return str(head["From"].addresses[0].addr_spec)

    @cached_property
    def own_words(self) -> str:
        """Of a player's letter: without the quote and the signature."""
        return read_letter(self.raw).document.text

    def part(self, subtype: str) -> str:
        body = self.letter.get_body((subtype,))
        return str(body.get_content()).replace("\r\n", "\n").strip() if body else ""


class MailLog:
    def __init__(self) -> None:
        self.letters: list[LoggedLetter] = []

    def record(self, recipient: str, raw: bytes) -> None:
        self.letters.append(LoggedLetter(recipient, raw))

    def find(self, address: str, token: str) -> LoggedLetter | None:
        """The letter of ours to this address whose Message-ID holds the token."""
        theirs = (logged for logged in reversed(self.letters) if logged.recipient == address)
        return next((logged for logged in theirs if token.encode() in logged.raw), None)


def reply(character: Character, text: str, to: LoggedLetter, message_id: str, now: datetime) -> bytes:
    """With our letter quoted as the character's mail program does it: as text, as HTML, or as both."""
    ours, letter = to.letter, EmailMessage(policy=SMTP)
    host, subject = ours["From"].addresses[0], str(ours["Subject"])
    letter["From"] = formataddr((character.name.nom, character.email))
    letter["To"], letter["Date"], letter["Message-ID"] = host, format_datetime(now), message_id
    letter["Subject"] = f"Re: {subject.removeprefix('Re: ')}"
    letter["In-Reply-To"] = letter["References"] = ours["Message-ID"]
    facts = {
        "text": text,
        "quoted": to.part("plain").splitlines(),
        "sent": ours["Date"].datetime.astimezone(now.tzinfo),
        "host": host,
        "subject": subject,
        "address": character.email,
    }
    for extension, subtype in (("j2", "plain"), ("html", "html")):
        if (FOLDER / "clients" / f"{character.client}.{extension}").exists():
            add = letter.add_alternative if "Content-Type" in letter else letter.set_content
            add(render(f"demo/clients/{character.client}.{extension}", **facts), subtype=subtype)
    return letter.as_bytes()
