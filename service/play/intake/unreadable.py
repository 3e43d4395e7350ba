"""One bad message never holds up another."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.exc import OperationalError

from service.failures import log_failure
from service.play.core.world import World
from service.play.outgoing.alarms import raise_alarm
from service.store.models import Account, Game, Message, Reason, Status

log = logging.getLogger(__name__)


@contextmanager
def held_if_it_fails(world: World, message_id: int) -> Iterator[None]:
    try:
        yield
        log.info("message %d read", message_id)
    except OperationalError:
        raise  # The database is at fault, not the message: it will be read again.
    except Exception as error:
        log_failure(f"reading message {message_id}", error)
        with world.db.write() as session:
            message = session.get_one(Message, message_id)
            message.mark(Status.HELD, Reason.UNREADABLE)
            for version in message.versions:
                version.unread = False
            if message.game_id:
                game = session.get_one(Game, message.game_id)
                message.phase = message.phase or (game.phases[-1] if game.phases else None)
            else:
                account = session.get_one(Account, int(message.source.rpartition("-")[2]))
                raise_alarm(
                    session, world.now(), account.master, "unreadable", "unreadable", sender=message.author
                )
