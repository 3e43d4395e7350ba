"""Gives a master his mailbox, or new settings for it."""

from contextlib import nullcontext
from dataclasses import replace

from service.mail.channel import credentials_of
from service.mail.ports import MailAccount
from service.play.core.errors import PlayError
from service.play.core.world import World
from service.play.setup.accounts import Consent, connect_account
from service.play.setup.addresses import clean_address
from service.store.models import Channel


def connect_mailbox(
    world: World,
    master_id: int,
    account: MailAccount,
    daily_limit: int | None = None,
    consent: Consent = nullcontext,
) -> int:
    """It does not try the account: `service.mail.check` does that."""
    address = clean_address(account.address)
    if address is None:
        raise PlayError("bad_email", email="")
    credentials = credentials_of(replace(account, address=address))
    return connect_account(
        world, master_id, Channel.MAIL, credentials, daily_limit=daily_limit, consent=consent
    )
