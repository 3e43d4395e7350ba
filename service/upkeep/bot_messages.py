"""Carries a bot's messages over a restore. A mailbox can be read again, but Telegram keeps no history."""

from sqlalchemy import select
from sqlalchemy.exc import DatabaseError

from service.store.database import Database
from service.store.models import Account, Channel, Message

_AS_IT_CAME = (Message.key, Message.channel, Message.stamp, Message.seen_at, Message.posted_at, Message.raw)


def carry_bot_messages(replaced: Database, restored: Database) -> None:
    """Those that the backup lacks are stored as new, and so are read again."""
    bots = select(Account).where(Account.active, Account.channel == Channel.TELEGRAM)
    try:
        with replaced.read() as old, restored.write() as session:
            for account in session.scalars(bots).all():
                if not (before := old.scalar(bots.where(Account.address == account.address))):
                    continue
                known = set(session.scalars(select(Message.key).where(Message.source == account.source_name)))
                came = old.execute(select(*_AS_IT_CAME).where(Message.source == before.source_name))
                session.add_all(
                    Message(source=account.source_name, **row._mapping)
                    for row in came
                    if row.key not in known and row.stamp >= account.connected_at
                )
                account.cursor = before.cursor
    except DatabaseError:
        return  # It is damaged, or of another release. The gap in the bot's updates will pause the games.
