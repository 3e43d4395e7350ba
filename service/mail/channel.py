"""A mailbox as a private channel."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, replace
from datetime import datetime
from functools import partial
from typing import Any

from parsers.letters import CLOSING_MARK, OPENING_MARK, read_letter
from service.mail import seat_codes
from service.mail.check import explain
from service.mail.domain_signature import signed_by_sender
from service.mail.ports import Inbox, MailAccount, MailError, MailFault, Outgoing, Sender, Server
from service.private_channel import Batch, ChannelError, ChannelFault, Credentials, Opened, Parcel
from service.texts.render import phrase, render

MOST_CODES = 50
FAULTS = {
    MailFault.PASSWORD: ChannelFault.NEEDS_MASTER,
    MailFault.PASSWORD_NOT_ASCII: ChannelFault.NEEDS_MASTER,
    MailFault.INSECURE: ChannelFault.NEEDS_MASTER,
    MailFault.DAILY_LIMIT: ChannelFault.NEEDS_MASTER,
    MailFault.LETTER_DEFERRED: ChannelFault.DEFERRED,
    MailFault.LETTER_REFUSED: ChannelFault.REFUSED,
    MailFault.LETTER_SPAM: ChannelFault.SUSPECTED,
    MailFault.LETTER_UNCONFIRMED: ChannelFault.UNCLEAR,
}


def credentials_of(account: MailAccount) -> Credentials:
    settings = {key: value for key, value in asdict(account).items() if key not in ("address", "password")}
    return Credentials(account.address, settings, account.password)


def mail_account(credentials: Credentials) -> MailAccount:
    settings = credentials.settings
    return MailAccount(
        address=credentials.address,
        login=settings["login"],
        password=credentials.password or "",
        imap=Server(**settings["imap"]),
        smtp=Server(**settings["smtp"]),
        ca_file=settings["ca_file"],
    )


class MailChannel:
    def __init__(
        self,
        credentials: Credentials,
        open_inbox: Callable[[MailAccount], Inbox],
        open_sender: Callable[[MailAccount], Sender],
    ) -> None:
        self._account = mail_account(credentials)
        self._inbox, self._sender = open_inbox(self._account), open_sender(self._account)

    def fetch(self, cursor: dict[str, Any], since: datetime, senders: Collection[str]) -> Batch:
        with self._in_words():
            batch = self._inbox.fetch(cursor, since)
        withheld = tuple(letter.stamp for letter in batch.withheld)
        return Batch(batch.arrivals, batch.cursor, batch.complete, withheld=withheld)

    def wait(self, seconds: float) -> bool:
        with self._in_words():
            return self._inbox.wait(seconds)

    def open(self, raw: bytes, ours: Sequence[str] = ()) -> Opened:
        letter = read_letter(raw, ours)
        bounced = letter.automatic == "bounce"
        referred = seat_codes.our_letters(letter.returned_ids if bounced else letter.references)[:MOST_CODES]
        codes = [*(code for _, code in referred), *seat_codes.SUBJECT_CODE.findall(letter.subject.upper())]
        subject = seat_codes.SUBJECT_CODE.sub("", letter.document.subject).strip()
        return Opened(
            sender=letter.sender,
            document=replace(letter.document, subject=subject),
            author=letter.sender_name,
            vouched=False,
            codes=tuple(codes[:MOST_CODES]),
            is_signed=partial(signed_by_sender, raw, self._account.address),
            subject=letter.subject,
            id=letter.message_id,
            replies_to=tuple(token for token, _ in referred),
            automatic=letter.automatic,
            is_away_notice=letter.is_away_notice if letter.sounds_automatic else None,
            failed_recipients=tuple(address.lower() for address in letter.failed_recipients),
        )

    def send(self, parcel: Parcel) -> tuple[str, ...]:
        marks = {"opening": OPENING_MARK, "closing": CLOSING_MARK}
        letter = Outgoing(
            message_id=seat_codes.message_id(parcel.token, parcel.code, self._account.address),
            to=parcel.to,
            sender_name=phrase("common", "host"),
            subject=phrase("mail/topics", "mailed_subject", parcel=parcel),
            text=f"{OPENING_MARK}\n\n{parcel.text}\n\n{CLOSING_MARK}\n",
            html=render("mail/envelope.html", parcel=parcel, **marks),
            date=parcel.date,
            references=(parcel.in_reply_to,) if parcel.in_reply_to else (),
        )
        with self._in_words():
            self._sender.send(letter)
        return ()  # A reply carries the token itself.

    def close(self) -> None:
        self._inbox.close()
        self._sender.close()

    @contextmanager
    def _in_words(self) -> Iterator[None]:
        try:
            yield
        except MailError as error:
            fault = FAULTS.get(error.fault, ChannelFault.OUTAGE)
            raise ChannelError(fault, explain(error, self._account), error.retry_after) from error
