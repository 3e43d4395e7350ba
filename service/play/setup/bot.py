"""Connects a master's Telegram bot, and lets him have his alarms in it."""

from contextlib import nullcontext

from service.play.core.world import World
from service.play.outgoing.contacts import alarm_contact, link_of, new_invitation
from service.play.setup.accounts import Consent, connect_account
from service.store.models import Account, Channel, Master
from service.telegram.bot_api import Bot
from service.telegram.check import check_bot, set_menu


def connect_bot(
    world: World, master_id: int, bot: Bot, consent: Consent = nullcontext
) -> tuple[str, str | None]:
    """Only a bot that works is stored. Raises ChannelError or PlayError.

    Returns its name, and the link by which the master gets his alarms there, unless he already does.
    """
    credentials = check_bot(bot)
    account_id = connect_account(world, master_id, Channel.TELEGRAM, credentials, consent=consent)
    set_menu(bot)
    with world.db.write() as session:
        account = session.get_one(Account, account_id)
        return credentials.address, link_of(alarm_contact(session, account.master, account))


def stored_bot(world: World, master_id: int) -> Bot | None:
    with world.db.read() as session:
        account = session.get_one(Master, master_id).account_on(Channel.TELEGRAM)
        return Bot.of(world.connections.credentials(account)) if account else None


def stop_alarms(world: World, master_id: int) -> None:
    """His chat is forgotten, and he has a new link to follow."""
    with world.db.write() as session:
        master = session.get_one(Master, master_id)
        if account := master.account_on(Channel.TELEGRAM):
            contact = alarm_contact(session, master, account)
            contact.address, contact.name, contact.invitation = None, "", new_invitation()
