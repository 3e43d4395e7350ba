"""Gives a master his mailbox, or new settings for it."""

from dataclasses import astuple

from sqlalchemy import select

from service.mail.ports import MailAccount
from service.play.core.errors import PlayError
from service.play.core.world import World
from service.play.setup.addresses import clean_address, keep_unseated_everywhere
from service.store.models import Mailbox, Master


def connect_mailbox(
    world: World, master_id: int, account: MailAccount, daily_limit: int | None = None
) -> int:
    """It does not try the account: `service.mail.check` does that."""
    address = clean_address(account.address)
    if address is None:
        raise PlayError("bad_email", email="")
    with world.db.write() as session:
        master, now = session.get_one(Master, master_id), world.now()
        if session.scalar(select(Mailbox).where(Mailbox.address == address, Mailbox.master_id != master_id)):
            raise PlayError("mailbox_taken", email=address)
        mailbox = master.mailbox or Mailbox()
        if mailbox.address != address:
            mailbox.cursor, mailbox.connected_at, mailbox.read_through = {}, now.replace(microsecond=0), None
        mailbox.address, mailbox.login = address, account.login
        mailbox.sealed_password = world.vault.seal(account.password)
        mailbox.imap_host, mailbox.imap_port, mailbox.imap_security = astuple(account.imap)
        mailbox.smtp_host, mailbox.smtp_port, mailbox.smtp_security = astuple(account.smtp)
        mailbox.ca_file, mailbox.daily_limit = account.ca_file, daily_limit
        mailbox.poll_at, mailbox.send_at = now, None
        master.mailbox = mailbox
        keep_unseated_everywhere(session, master)
        session.flush()
        return mailbox.id
