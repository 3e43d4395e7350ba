"""A game that fails is reported to its master, and holds up no other."""

from datetime import datetime

from sqlalchemy.orm import Session, load_only

from service.failures import log_failure
from service.play.outgoing.alarms import raise_alarm
from service.store.models import Game


def report_broken(
    session: Session, now: datetime, game_id: int, error: Exception, topic: str, code: str
) -> None:
    """Reads no more of the game than an alarm needs, since it may be its own row that cannot be read."""
    log_failure(f"game {game_id}", error)
    game = session.get_one(Game, game_id, options=[load_only(Game.master_id)])
    raise_alarm(session, now, game, topic, code)
