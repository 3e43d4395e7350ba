"""Fetches a mailbox. Letters are stored with the cursor first, and read afterwards."""

import hashlib
import logging
from datetime import timedelta

from sqlalchemy import select

from service.mail.check import explain
from service.mail.ports import MailBatch, MailError, MailFault
from service.play.core.world import World
from service.play.flow import source_health
from service.play.intake.letters import read_stored_letter
from service.play.intake.unreadable import held_if_it_fails
from service.play.outgoing.alarms import clear_alarm, raise_alarm
from service.store.models import Channel, Mailbox, Message, Status

log = logging.getLogger(__name__)

POLL = timedelta(seconds=30)  # IDLE watches only the inbox; this finds what went to spam.
NEEDS_THE_MASTER = (MailFault.PASSWORD, MailFault.PASSWORD_NOT_ASCII, MailFault.INSECURE)


def mail_source(mailbox_id: int) -> str:
    return f"mailbox-{mailbox_id}"


def fetch_mail(world: World, mailbox_id: int) -> None:
    """Call it under the claim of `mail_source(mailbox_id)`."""
    with world.db.write(durable=False) as session:
        mailbox = session.get_one(Mailbox, mailbox_id)
        began = world.now()
        mailbox.poll_at = began + POLL  # Now, so that a request made during the fetch is not overwritten.
    inbox = world.connections.inbox(mailbox)
    batch = MailBatch((), mailbox.cursor, complete=False)
    try:
        while not batch.complete:
            batch = inbox.fetch(batch.cursor, mailbox.connected_at)
            if batch.arrivals or batch.cursor != mailbox.cursor:
                _store(world, mailbox_id, batch)
    except MailError as error:
        note_mail_failure(world, mailbox_id, error)
        return
    source_health.note_recovery(world, mailbox)
    _read_new(world, mailbox_id)
    with world.db.write(durable=False) as session:
        mailbox = session.get_one(Mailbox, mailbox_id)
        if mailbox.failures:
            clear_alarm(session, world.now(), mailbox.master, "imap")
        mailbox.read_through, mailbox.failing_since, mailbox.failures = began, None, 0
    source_health.wake_overdue(world, mailbox)


def note_mail_failure(world: World, mailbox_id: int, error: MailError) -> None:
    log.warning("mailbox %d: %s", mailbox_id, error)
    with world.db.write() as session:
        mailbox, now = session.get_one(Mailbox, mailbox_id), world.now()
        hopeless = error.fault in NEEDS_THE_MASTER
        source_health.note_failure(
            mailbox, now, source_health.LONGEST_PAUSE if hopeless else error.retry_after
        )
        if hopeless or mailbox.failures >= source_health.FAILURES_BEFORE_ALARM:
            why = explain(error, world.connections.account(mailbox))
            raise_alarm(session, now, mailbox.master, "imap", "imap", why=why)


def _store(world: World, mailbox_id: int, batch: MailBatch) -> None:
    source = mail_source(mailbox_id)
    arrivals = {
        f"{hashlib.sha256(arrival.raw).hexdigest()[:40]}-{arrival.stamp.timestamp():.0f}": arrival
        for arrival in batch.arrivals
    }
    with world.db.write() as session:
        known = set(
            session.scalars(select(Message.key).where(Message.source == source, Message.key.in_(arrivals)))
        )
        session.add_all(
            Message(
                source=source,
                key=key,
                channel=Channel.MAIL,
                stamp=new.stamp,
                seen_at=world.now(),
                raw=new.raw,
            )
            for key, new in arrivals.items()
            if key not in known
        )
        session.get_one(Mailbox, mailbox_id).cursor = batch.cursor


def _read_new(world: World, mailbox_id: int) -> None:
    new = select(Message.id).where(Message.source == mail_source(mailbox_id), Message.status == Status.NEW)
    with world.db.read() as session:
        message_ids = session.scalars(new.order_by(Message.stamp, Message.id)).all()
    for message_id in message_ids:
        with held_if_it_fails(world, message_id):
            read_stored_letter(world, mailbox_id, message_id)
